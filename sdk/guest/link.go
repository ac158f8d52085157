package guest

import (
	"errors"
	"io"
	"math"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/zstar-go/zstar/sdk/wire"
)

// Program is the part of a guest that is particular to its language.
type Program struct {
	// Run takes the ForProgram calls. It declines any that it does not know.
	Run func(m wire.Message) (taken bool, err error)
	// Explain turns a panic in a callback into an error with its place.
	Explain func(recovered any) error
	// Abort and Stack are called from another goroutine with the link locked, so they must not use it.
	// Abort, if not nil, cuts short every call in progress. The code then calls StoppedAt.
	Abort func()
	// Stack, if not nil, gives what StoppedAt takes, for code that cannot be cut short.
	Stack func() []string
}

// Spec is a row of the client's table of messages.
type Spec struct {
	Name   string
	Format wire.Format
	// ServerOnly is true if code may not emit it.
	ServerOnly bool
	waits      bool
	// prints is true if it adds a line to the console, which what a compiled plugin prints must not overtake.
	prints bool
}

// Link is a guest's connection to the client. Any goroutine may use it.
type Link struct {
	program    Program
	specs      map[string]*Spec
	repeatable bool

	mu      sync.Mutex
	changed sync.Cond
	out     *wire.Writer
	closed  bool
	calls   []call
	// frames[0] is the time between calls, and the rest are the calls in progress.
	frames []*callFrame
	// Ahead calls are skipped up to the serial recalled, and while skipping.
	recalled int
	skipping bool
	// now is the client's clock as of the latest call, which began at synced.
	now     float64
	synced  time.Time
	partial []byte // of a line of output
	// tags has, by EmitNumbers' slot, the number of each header that has been checked and sent.
	tags [256]int
	registry
}

// Serve answers the client's calls until the pipe closes. It calls start once the
// table of messages has arrived.
func Serve(pipe io.ReadWriter, start func(*Link) Program) error {
	l := &Link{out: wire.NewWriter(pipe), specs: map[string]*Spec{}, frames: []*callFrame{{}}, registry: newRegistry()}
	l.changed.L = &l.mu
	in := wire.NewReader(pipe)
	in.Limit = math.MaxInt32
	if err := l.readSpecs(in); err != nil {
		return err
	}
	l.write(wire.Must(Hello, Version))
	l.write(wire.Must(wire.Binary))
	l.program = start(l)

	// Calls run in a goroutine of their own, which a closed link may end.
	go l.runCalls()
	l.read(in)
	return nil
}

func (l *Link) runCalls() {
	l.mu.Lock()
	for paused := time.Now(); ; {
		l.wait(func() bool { return len(l.calls) > 0 && !l.frames[0].asking })
		next := l.calls[0]
		l.calls[0], l.calls = call{}, l.calls[1:]
		l.run(next)
		// WebAssembly has one thread, which reads a Recall only while nothing else can run.
		if runtime.GOARCH == "wasm" && len(l.calls) > 0 && l.synced.Sub(paused) > 10*time.Millisecond {
			l.mu.Unlock()
			time.Sleep(50 * time.Microsecond)
			l.mu.Lock()
			paused = time.Now()
		}
	}
}

func (l *Link) readSpecs(in *wire.Reader) error {
	for {
		m, err := in.Read()
		switch {
		case errors.Is(err, io.EOF):
			return errors.New("the client has gone")
		case err != nil:
			return err
		case m.Name() == Start:
			l.repeatable = m.Int(0) != 0
			return nil
		case m.Name() == Describe:
			format, err := wire.ParseFormat(m.Text(1), strings.Fields(m.Text(2))...)
			if err != nil {
				return err
			}
			l.specs[m.Text(0)] = &Spec{Name: m.Text(0), Format: format, waits: m.Int(3) != 0, ServerOnly: m.Int(4) != 0, prints: m.Text(0) == "chatMSG"}
		}
	}
}

// read hands what the client sends to whoever waits for it.
func (l *Link) read(in *wire.Reader) {
	for closed := false; !closed; {
		m, err := in.Read()
		var c call
		if m.Name() == Call {
			c = call{serial: m.Int(0), kind: Kind(m.Int(1)), order: Order(m.Int(2)), time: m.Float(3)}
			c.message, err = in.Read()
			c.message = wire.Clone(c.message)
		}
		l.mu.Lock()
		switch {
		case err != nil:
			l.closed, closed = true, true
		case m.Name() == Call && c.order == Nested:
			l.top().nested = &c
		case m.Name() == Call:
			l.calls = append(l.calls, c)
		case m.Name() == Reply:
			l.top().reply = new(wire.Clone(m))
		case m.Name() == Recall:
			l.recalled = m.Int(0)
		case m.Name() == Abort:
			l.abort(m.Int(0))
		}
		l.changed.Broadcast()
		l.mu.Unlock()
	}
}

// wait blocks, with the lock held, until done is true. If the link closes first
// there is nothing to return to, so the goroutine ends.
func (l *Link) wait(done func() bool) {
	for !done() {
		if l.closed {
			l.mu.Unlock()
			runtime.Goexit()
		}
		l.changed.Wait()
	}
}

// A failed write means that the client has gone, which read notices.
func (l *Link) write(messages ...wire.Message) { _ = l.out.Write(messages...) }

func (l *Link) flush() { _ = l.out.Flush() }

// tell sends messages that need no answer, with the lock held.
func (l *Link) tell(messages ...wire.Message) {
	if l.write(messages...); len(l.frames) == 1 {
		l.flush()
	}
}

// ask sends a question and returns its answer, running any calls that the client
// nests in it. It takes the lock.
func (l *Link) ask(question ...wire.Message) wire.Message {
	l.mu.Lock()
	l.wait(func() bool { return !l.top().asking })
	frame := l.top()
	frame.asking = true
	l.tell(question...)
	l.flush()
	for {
		l.wait(func() bool { return frame.reply != nil || frame.nested != nil })
		if frame.nested == nil {
			break
		}
		nested := *frame.nested
		frame.nested = nil
		l.run(nested)
	}
	reply := *frame.reply
	frame.asking, frame.reply = false, nil
	l.changed.Broadcast()
	l.mu.Unlock()
	return reply
}
