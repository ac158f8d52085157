// Package decoder is the client's end of a guest that decodes files with a library in C or
// C++. The guest gives each request one answer, which is trusted no more than the file.
package decoder

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"time"
)

// Order is the byte order of everything on the pipe.
var Order = binary.LittleEndian

// Guest is a process that decodes.
type Guest interface {
	io.ReadWriter
	// Kill ends it, and any Read or Write in progress.
	Kill()
	// Wait waits for its end and returns the cause, which is nil if that was Kill.
	Wait() error
}

// GuestError holds a guest's own words, which could be any bytes that it has seen.
type GuestError struct{ error }

// Unwrap returns the cause.
func (e GuestError) Unwrap() error { return e.error }

// ErrDied marks the end of a guest that nobody asked for.
var ErrDied = errors.New("the decoder failed")

// Session talks to a guest, for one goroutine at a time.
type Session struct {
	Guest Guest
	// Patience is how long an answer may take.
	Patience time.Duration
	// Broken is true once the guest has been ended.
	Broken bool
}

// Ask sends a request of fixed size and then data, and returns the answer, of most bytes
// or fewer. Unless the error is a refusal, it ends the guest.
func (s *Session) Ask(ctx context.Context, request any, data []byte, most int) (answer []byte, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, s.Patience, fmt.Errorf("the decoder took more than the limit of %v", s.Patience))
	defer cancel()
	spare := context.AfterFunc(ctx, s.Guest.Kill)
	err = binary.Write(s.Guest, Order, request)
	if err == nil && len(data) > 0 {
		_, err = s.Guest.Write(data)
	}
	if err == nil {
		answer, err = readAnswer(s.Guest, most)
	}
	if _, refused := errors.AsType[refusal](err); err != nil && !refused {
		if !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) && !errors.Is(err, io.ErrClosedPipe) {
			s.Guest.Kill()
		}
		if cause := s.Guest.Wait(); cause != nil {
			err = cause
		}
		err = s.Fail(err)
	} else if refused {
		err = GuestError{err}
	}
	if !spare() {
		s.Broken = true
		return nil, context.Cause(ctx)
	}
	return answer, err
}

// Fail ends a guest that cannot be trusted to go on, and returns the error for that.
func (s *Session) Fail(cause error) error {
	s.Broken = true
	s.Guest.Kill()
	return GuestError{fmt.Errorf("%w: %w", ErrDied, cause)}
}
