package shell

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/zstar-go/zstar/runtime/console"
)

// maxLine is the longest line from a pipe or a file, in bytes.
const maxLine = 1 << 20

// REPL is the console on a terminal, or on plain lines from a pipe or a file. It
// prints the log to out, and returns when the input has ended and its lines have
// run, or when ctx ends. The caller must not hold the lock.
func (s *Shell) REPL(ctx context.Context, in *os.File, out io.Writer) error {
	readLine, colours := plainLines(in), map[console.Kind]string(nil)
	fd := int(in.Fd())
	edited := term.IsTerminal(fd)
	if edited {
		state, err := term.MakeRaw(fd)
		if err != nil {
			return err
		}
		t := s.newTerminal(in, out)
		t.SetBracketedPasteMode(true)
		defer func(out io.Writer) {
			t.SetBracketedPasteMode(false)
			fmt.Fprint(out, "\r\x1b[K") // the last prompt
			_ = term.Restore(fd, state)
		}(out)
		readLine, out = editedLines(t, fd), t
		if os.Getenv("NO_COLOR") == "" {
			colours = kindColours
		}
	}

	var before func(*console.Line)
	s.client.Do(func() {
		before = s.client.Log.Echo
		s.client.Log.Echo = func(line *console.Line) {
			// In a pipeline, problems keep going where they went: to standard error.
			if problem := line.Kind == console.Error || line.Kind == console.Warning; problem && !edited && before != nil {
				before(line)
			} else {
				printLine(out, line, colours)
			}
		}
	})
	defer s.client.Do(func() { s.client.Log.Echo = before })

	// A read cannot be interrupted, so it is left behind when ctx ends.
	done := make(chan error, 1)
	go func() { done <- s.runLines(ctx, readLine) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return nil
	}
}

func (s *Shell) runLines(ctx context.Context, readLine func() (string, error)) error {
	for {
		line, err := readLine()
		switch {
		case errors.Is(err, io.EOF) || ctx.Err() != nil:
			return nil
		case err != nil:
			return fmt.Errorf("reading the console's input: %w", err)
		}
		s.client.Do(func() {
			s.Submit(line)
			s.Wait()
		})
	}
}

func plainLines(in io.Reader) func() (string, error) {
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, maxLine)
	return func() (string, error) {
		if lines.Scan() {
			return strings.TrimPrefix(lines.Text(), "\ufeff"), nil
		}
		switch err := lines.Err(); {
		case errors.Is(err, bufio.ErrTooLong):
			return "", fmt.Errorf("a line is longer than the limit of %d MiB", maxLine>>20)
		case err != nil:
			return "", err
		}
		return "", io.EOF
	}
}

func editedLines(t *term.Terminal, fd int) func() (string, error) {
	return func() (string, error) {
		if width, height, err := term.GetSize(fd); err == nil && width > 0 {
			_ = t.SetSize(width, height) // a failed write shows in the read
		}
		line, err := t.ReadLine()
		if errors.Is(err, term.ErrPasteIndicator) {
			err = nil
		}
		return line, err
	}
}

func (s *Shell) newTerminal(in io.Reader, out io.Writer) *term.Terminal {
	t := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{in, out}, "zstar> ")
	t.AutoCompleteCallback = func(line string, pos int, key rune) (string, int, bool) {
		if key != '\t' {
			return "", 0, false
		}
		var completed string
		var choices []string
		s.client.Do(func() { completed, choices = s.Complete(line[:pos]) })
		if len(choices) > 0 && len(completed) == pos {
			fmt.Fprintln(t, strings.Join(choices, "  "))
		}
		return completed + line[pos:], len(completed), true
	}
	return t
}

var kindColours = map[console.Kind]string{console.System: "36", console.Warning: "33", console.Error: "31"}

// printLine marks every kind but System, which is also what values are printed as.
func printLine(out io.Writer, line *console.Line, colours map[console.Kind]string) {
	text := console.Printable(line.Text)
	if line.Kind != console.System {
		text = string(line.Kind) + ": " + text
	}
	if colour := colours[line.Kind]; colour != "" {
		text = "\x1b[" + colour + "m" + text + "\x1b[0m"
	}
	fmt.Fprintln(out, text)
}
