package audio

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"time"

	"github.com/zstar-go/zstar/runtime/audio/pipe"
)

// What a file may claim.
const (
	minRate, maxRate = 1000, 768000
	maxHours         = 24
	// loudest bounds a sample. Floating-point files may pass full scale, which is 1.
	loudest = 16
)

// Guest is a process that runs codec.Serve.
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

// session is the client's end of a guest's pipe, for one goroutine at a time.
type session struct {
	guest    Guest
	patience time.Duration
	broken   bool
	expiry   *time.Timer
}

// errDied marks the end of a guest that nobody asked for.
var errDied = errors.New("the decoder failed")

// ask sends a request and returns its answer, of most bytes or fewer. Unless the
// error is a refusal, it ends the guest.
func (s *session) ask(ctx context.Context, request pipe.Request, data []byte, most int) (answer []byte, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, s.patience, fmt.Errorf("the decoder took more than the limit of %v", s.patience))
	defer cancel()
	spare := context.AfterFunc(ctx, s.guest.Kill)
	err = binary.Write(s.guest, pipe.Order, request)
	if err == nil && len(data) > 0 {
		_, err = s.guest.Write(data)
	}
	if err == nil {
		answer, err = pipe.ReadAnswer(s.guest, most)
	}
	if _, refused := errors.AsType[pipe.Refusal](err); err != nil && !refused {
		if !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) && !errors.Is(err, io.ErrClosedPipe) {
			s.guest.Kill()
		}
		if cause := s.guest.Wait(); cause != nil {
			err = cause
		}
		err = s.fail(err)
	} else if refused {
		err = GuestError{err}
	}
	if !spare() {
		s.broken = true
		return nil, context.Cause(ctx)
	}
	return answer, err
}

func (s *session) fail(cause error) error {
	s.broken = true
	s.guest.Kill()
	return GuestError{fmt.Errorf("%w: %w", errDied, cause)}
}

// open has the guest open a file, and checks what it says of it.
func (s *session) open(ctx context.Context, file File, request pipe.Request) (info pipe.Info, err error) {
	request.Open, request.Song, request.Size = true, file.Song, int64(len(file.Data))
	answer, err := s.ask(ctx, request, file.Data, binary.Size(info))
	if err != nil {
		return info, err
	}
	_, err = binary.Decode(answer, pipe.Order, &info)
	switch {
	case err != nil || info.Channels < 1 || info.Channels > 2 || info.Frames < 0:
		return info, s.fail(errors.New("its answer makes no sense"))
	case info.Rate < minRate || info.Rate > maxRate:
		return info, fmt.Errorf("the sample rate is outside the limits of %d to %d Hz", minRate, maxRate)
	case info.Frames > int64(info.Rate)*maxHours*3600:
		return info, fmt.Errorf("the sound is longer than the limit of %d hours", maxHours)
	}
	return info, nil
}

// read returns the next frames of the open file, or fewer at its end.
func (s *session) read(ctx context.Context, frames, channels int) ([]float32, error) {
	answer, err := s.ask(ctx, pipe.Request{Size: int64(frames)}, nil, 4*frames*channels)
	if err != nil {
		return nil, err
	}
	if len(answer)%(4*channels) != 0 {
		return nil, s.fail(errors.New("its answer ends inside a frame"))
	}
	samples := make([]float32, len(answer)/4)
	for i := range samples {
		// One NaN would silence the whole mix.
		if v := math.Float32frombits(pipe.Order.Uint32(answer[4*i:])); !math.IsNaN(float64(v)) {
			samples[i] = max(-loudest, min(v, loudest))
		}
	}
	return samples, nil
}
