package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

const (
	// failurePrefix starts the line on which a guest gives its error, quoted.
	failurePrefix = guestName + ": "
	// maxCause is the most characters kept of a cause, and maxLine has room
	// for that many once they are quoted.
	maxCause = 1000
	maxLine  = 10*maxCause + 100
)

// ErrMemory is wrapped by the error of a guest that ran out of memory.
var ErrMemory = errors.New("it ran out of memory")

// memorySigns are how Go, C++ and the race detector say that memory was refused.
var memorySigns = []string{
	"out of memory", "cannot allocate memory", "std::bad_alloc", "failed to allocate", "address space collisions",
}

// ErrRecursion is the error of a guest whose stack is full.
var ErrRecursion = errors.New("runaway recursion overflowed its stack")

// MemoryError returns the error of a guest that has passed a limit on its memory.
func MemoryError(limit int64) error {
	return fmt.Errorf("%w (the limit is %d MiB)", ErrMemory, limit>>20)
}

// crashReport takes a guest's standard error and keeps only the line that says
// why the guest died.
type crashReport struct {
	stop    func()
	line    []byte
	cause   string
	crashed bool // a traceback has followed the cause
}

func (r *crashReport) Write(data []byte) (int, error) {
	for part := range bytes.Lines(data) {
		if r.crashed {
			break
		}
		r.line = append(r.line, part[:min(len(part), maxLine-len(r.line))]...)
		if bytes.HasSuffix(part, []byte("\n")) {
			r.take(string(bytes.TrimRight(r.line, "\r\n")))
			r.line = r.line[:0]
		}
	}
	return len(data), nil
}

func (r *crashReport) take(line string) {
	switch {
	case startsWithAny(line, "panic: ", "fatal error: ", failurePrefix, "terminate called ", "runtime/cgo: "),
		strings.Contains(line, "ERROR: ThreadSanitizer"):
		r.cause = line
	case startsWithAny(line, "SIG", "Exception 0x") && !startsWithAny(r.cause, "terminate called ", "runtime/cgo: "):
		r.cause = "it crashed: " + line
	case r.cause != "" && startsWithAny(line, "goroutine ", "runtime stack:"):
		// Nobody reads the traceback, and a million goroutines take long to print.
		r.crashed = true
		r.stop()
	}
}

func (r *crashReport) explain(limit int64) error {
	cause := r.cause
	if quoted, ok := strings.CutPrefix(cause, failurePrefix); ok {
		if text, err := strconv.Unquote(quoted); err == nil {
			cause = text
		}
	} else if !strings.HasPrefix(cause, "panic: ") {
		if cause == "fatal error: stack overflow" {
			return ErrRecursion
		}
		for _, sign := range memorySigns {
			if strings.Contains(cause, sign) {
				return MemoryError(limit)
			}
		}
	}
	// The words are the guest's, and may be bound for a terminal.
	return errors.New(strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return ' '
		}
		return c
	}, fmt.Sprintf("%.*s", maxCause, cause)))
}

func startsWithAny(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}
