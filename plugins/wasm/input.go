package wasm

import (
	"bytes"
	"io"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

// stackWait is how long a module has to say where an aborted call is. One that computes never does.
const stackWait = 100 * time.Millisecond

// input passes the client's bytes to the module, and follows the conversation on the way.
type input struct {
	from io.Reader
	// decoding is the piece that has been read, and that the module may not see before its messages are noted.
	decoding []byte

	repeatable bool
	called     chan struct{} // closed at the first call
	clock      atomic.Uint64 // the bits of the latest call's time

	mu     sync.Mutex
	unread bytes.Buffer
	ended  bool
	// arrived has a value after unread or ended has changed.
	arrived chan struct{}
}

func openInput(from io.Reader, out *output) *input {
	in := &input{from: from, called: make(chan struct{}), arrived: make(chan struct{}, 1)}
	go in.follow(out)
	return in
}

func (in *input) follow(out *output) {
	noteCall := sync.OnceFunc(func() { close(in.called) })
	defer noteCall()
	defer in.release(true)
	messages := wire.NewReader(in)
	messages.Limit = math.MaxInt32
	for {
		m, err := messages.Read()
		switch {
		case err != nil:
			return
		case m.Name() == guest.Start:
			in.repeatable = m.Int(0) != 0
		case m.Name() == guest.Abort:
			time.AfterFunc(stackWait, func() { out.tell(wire.Must(guest.Report, "")) })
		case m.Name() == guest.Call:
			in.clock.Store(math.Float64bits(m.Float(3)))
			noteCall()
			if _, err := messages.Read(); err != nil { // a server may give this one any name
				return
			}
		}
	}
}

// Read is what follow reads from.
func (in *input) Read(p []byte) (int, error) {
	in.release(false)
	n, err := in.from.Read(p)
	in.decoding = append(in.decoding[:0], p[:n]...)
	return n, err
}

func (in *input) release(last bool) {
	in.mu.Lock()
	in.unread.Write(in.decoding)
	in.decoding, in.ended = in.decoding[:0], last
	in.mu.Unlock()
	select {
	case in.arrived <- struct{}{}:
	default:
	}
}

// awaitFirstCall returns, once the clock is set, whether the run is repeatable.
func (in *input) awaitFirstCall() bool {
	<-in.called
	return in.repeatable
}

func (in *input) now() float64 { return math.Float64frombits(in.clock.Load()) }

// ready reports whether take would find something, if only the end.
func (in *input) ready() bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.unread.Len() > 0 || in.ended
}

// await waits until the input is ready, or until timeout gives a value.
func (in *input) await(timeout <-chan time.Time) {
	for !in.ready() {
		select {
		case <-in.arrived:
		case <-timeout:
			return
		}
	}
}

// take fills as much of p as it can without waiting.
func (in *input) take(p []byte) int {
	in.mu.Lock()
	defer in.mu.Unlock()
	n := copy(p, in.unread.Next(len(p)))
	if in.unread.Len() == 0 && in.unread.Cap() > 1<<20 {
		in.unread = bytes.Buffer{} // one large message should not hold its memory for good
	}
	return n
}
