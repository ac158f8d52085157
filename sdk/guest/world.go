package guest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/zstar-go/zstar/sdk/wire"
)

// maxLine is the most bytes in a line for the console.
const maxLine = 16 << 10

var sendHeader, emitHeader, queryHeader = wire.Must(Send), wire.Must(Emit), wire.Must(Query)

// Specs returns the client's table of messages, by name.
func (l *Link) Specs() []*Spec {
	return slices.SortedFunc(maps.Values(l.specs), func(a, b *Spec) int { return strings.Compare(a.Name, b.Name) })
}

// Repeatable reports whether the run must give the same result every time, so
// that code has to see the client's clock and seeded random numbers.
func (l *Link) Repeatable() bool { return l.repeatable }

// Now returns the client's clock, in seconds. It stands still during a call.
func (l *Link) Now() float64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.clock()
}

// Time returns the date that code sees: the real one, or in a repeatable run the
// client's clock counted from the start of 2001.
func (l *Link) Time() time.Time {
	if !l.repeatable {
		return time.Now()
	}
	return Date(l.Now())
}

// Date returns the date of a repeatable run at a time on the client's clock.
func Date(seconds float64) time.Time {
	return time.Date(2001, 1, 1, 0, 0, 0, 0, time.UTC).Add(time.Duration(seconds*float64(time.Second) + 0.5))
}

func (l *Link) clock() float64 {
	if len(l.frames) == 1 && !l.repeatable {
		return l.now + time.Since(l.synced).Seconds()
	}
	return l.now
}

// Emit applies a message as if the server had sent it. It returns the errors that
// the table reveals; the client reports any others.
func (l *Link) Emit(m wire.Message) error {
	spec := l.specs[m.Name()]
	if spec != nil {
		if spec.ServerOnly {
			return fmt.Errorf("%s: only a server can send this, not code", m.Name())
		}
		if err := spec.Format.Conform(m); err != nil {
			return fmt.Errorf("%s: %w", m.Name(), err)
		}
	}
	if spec == nil || spec.waits {
		l.ask(emitHeader, m)
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.tell(m); spec.prints {
		l.flush()
	}
	return nil
}

// EmitNumbers is Emit for a message of the shape that wire.Writer.WriteNumbers takes, which is
// what moves objects. Each name and shape has its own slot.
func (l *Link) EmitNumbers(slot uint8, name string, ints []int, array []float64) error {
	l.mu.Lock()
	written := l.tags[slot] != 0 && len(l.frames) > 1 && l.out.WriteNumbers(l.tags[slot], ints, array)
	l.mu.Unlock()
	if written {
		return nil
	}
	b := wire.Build(name)
	for _, i := range ints {
		b.Int(i)
	}
	if len(array) > 0 {
		b.Vector(array...)
	}
	return b.Use(func(m wire.Message) error {
		err := l.Emit(m)
		if spec := l.specs[name]; err == nil && spec != nil && !spec.waits {
			l.mu.Lock()
			defer l.mu.Unlock()
			if l.tags[slot] == 0 {
				l.tags[slot] = l.out.Tag(m)
			}
		}
		return err
	})
}

// Send sends a message to the code's server.
func (l *Link) Send(m wire.Message) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.tell(sendHeader, m)
}

// SendUnreliable is Send for a message that may be lost.
func (l *Link) SendUnreliable(m wire.Message) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.tell(wire.Must(Send, true), m)
}

// Query asks the client about the world, which takes a round trip.
func (l *Link) Query(name string, values ...any) wire.Message {
	return l.ask(queryHeader, wire.Must(name, values...))
}

// Invoke calls the function that a plugin offers under m's name, and reports
// whether there is one.
func (l *Link) Invoke(m wire.Message) bool { return l.ask(wire.Must(Invoke), m).Int(0) != 0 }

// CallFunction calls the script's global function with m's name, and reports
// whether there is one.
func (l *Link) CallFunction(m wire.Message) bool { return l.ask(wire.Must(Function), m).Int(0) != 0 }

// Import fetches a script by a URL relative to the importer, which is the name of
// the script being run or of an earlier import in the same call, or "" for a line.
// The name that it returns is the same for the same file.
func (l *Link) Import(importer, ref string) (name string, source []byte, err error) {
	reply := l.ask(wire.Must(Import, importer, ref))
	if reply.Len() < 2 {
		return "", nil, errors.New(reply.Text(0))
	}
	return reply.Text(0), reply.Bytes(1), nil
}

// Global offers a name for completion in the console.
func (l *Link) Global(name string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.tell(wire.Must(Global, name))
}

// Home says in which folder of a plugin's files its relative URLs start.
func (l *Link) Home(dir string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.tell(wire.Must(Home, dir))
}

// Log adds a system line to the console.
func (l *Link) Log(text string) { l.line(Log, text) }

// line flushes at once: the last words before a hang are the ones that matter.
func (l *Link) line(name, text string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.write(wire.Must(name, clip(text)))
	l.flush()
}

func clip(text string) string { return text[:min(len(text), maxLine)] }

// Output returns a writer whose lines are logged.
func (l *Link) Output() io.Writer { return output{l} }

type output struct{ link *Link }

func (o output) Write(p []byte) (int, error) {
	l := o.link
	l.mu.Lock()
	defer l.mu.Unlock()
	for line := range bytes.Lines(p) {
		l.partial = append(l.partial, line...)
		if line[len(line)-1] == '\n' || len(l.partial) >= maxLine {
			l.flushOutput()
		}
	}
	l.flush()
	return len(p), nil
}

func (l *Link) flushOutput() {
	if len(l.partial) > 0 {
		l.write(wire.Must(Log, clip(strings.TrimSuffix(string(l.partial), "\n"))))
		l.partial = nil
	}
}
