package host

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene/stage"
	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

// process is the client's record of one guest.
type process struct {
	Process
	host   *Host
	client *client.Client
	owner  *client.Server
	kind   string
	// name is "plugin hop" or "script".
	name   string
	author int32
	// bundle and base say what the code's relative URLs mean; see client.Call.
	bundle *asset.Bundle
	base   *asset.Requester
	// compiled is true once a plugin has its name, and may be replaced.
	compiled, dead bool

	out     *client.Outbox
	in      *wire.Reader
	chunks  chan []byte
	unread  []byte
	timer   *time.Timer
	stopped chan struct{}
	// busy and ended are shared with pump.
	busy, ended atomic.Bool
	turns

	wants  map[string]bool
	blocks map[int]bool // of private IDs, by the first of each
	// batches are those that may hold changes of its own.
	batches []*stage.Batch
	globals []string
	claims  int
	hooks
	usage
}

// start starts a guest for a server, and sends it the table of messages.
func (h *Host) start(s *client.Server, kind, name string) (*process, error) {
	replaces := slices.ContainsFunc(h.guests, func(p *process) bool { return p.owner == s && p.name == name })
	if len(h.guests) > h.Limits.Guests || len(h.guests) == h.Limits.Guests && !replaces {
		return nil, fmt.Errorf("more than the limit of %d plugins and script scopes", h.Limits.Guests)
	}
	started, err := h.Start(kind, h.Limits.Memory)
	if err != nil {
		return nil, fmt.Errorf("cannot start a process for it: %w", err)
	}
	h.authors++
	p := &process{
		Process: started, host: h, client: h.client, owner: s, kind: kind, name: name, author: h.authors,
		out: client.NewOutbox(started, 2*max(wire.MaxSize, h.client.Limits.Message)), chunks: make(chan []byte, 2),
		timer: time.NewTimer(0), stopped: make(chan struct{}),
		wants: map[string]bool{}, blocks: map[int]bool{},
		hooks: hooks{due: -1, lastFrame: h.client.Now()},
	}
	p.in = wire.NewReader(input{p})
	p.in.Limit = h.client.Limits.Message
	p.out.Put(wire.Must(wire.Binary))
	for _, spec := range h.client.Specs() {
		p.out.Put(wire.Must(guest.Describe, spec.Name, spec.Format, spec.Args, spec.Flags&client.Waits != 0, spec.Flags&client.ServerOnly != 0))
	}
	p.out.Put(wire.Must(guest.Start, h.client.Repeatable()))
	h.guests = append(h.guests, p)
	h.startWatchdog()
	go p.pump()
	return p, nil
}

// now returns the clock as the guest sees it.
func (p *process) now() float64 { return p.client.Now() - p.owner.Epoch().Time }

// put sends to the guest. One that answers without reading is stopped.
func (p *process) put(messages ...wire.Message) {
	if !p.dead && !p.out.Put(messages...) {
		p.fail(p.place(), errors.New("it does not read what it is sent"))
	}
}

// pump reads from the guest, without the lock, so that a read can time out and so
// that what a guest says between calls is noticed.
func (p *process) pump() {
	// One buffer is being filled, one is being read, and the rest wait in between.
	buffers := make([][128 << 10]byte, cap(p.chunks)+2)
	for sent := 0; !p.ended.Load(); {
		buffer := buffers[sent%len(buffers)][:]
		n, err := p.Read(buffer)
		if n > 0 {
			select {
			case p.chunks <- buffer[:n]:
				sent++
			case <-p.stopped:
				return
			}
		}
		if err != nil {
			close(p.chunks)
			p.ended.Store(true)
		}
		if !p.busy.Load() {
			p.client.Go(p.listen)
		}
	}
}

// pending reports whether a read would find something.
func (p *process) pending() bool {
	return len(p.unread) > 0 || len(p.chunks) > 0 || p.ended.Load() || p.in.Ready()
}

// input lets go of the lock for each chunk, and keeps to the call's time.
type input struct{ p *process }

func (in input) Read(b []byte) (int, error) {
	p := in.p
	for len(p.unread) == 0 {
		if err := p.late(); err != nil {
			return 0, err
		}
		open := true
		p.timer.Reset(time.Until(p.deadline))
		var chunk []byte
		p.client.Unlocked(func() {
			select {
			case chunk, open = <-p.chunks:
			case <-p.stopped:
				open = false
			case <-p.timer.C:
			}
		})
		if p.unread = chunk; !open {
			return 0, io.EOF
		}
	}
	n := copy(b, p.unread)
	p.unread = p.unread[n:]
	return n, nil
}

// late returns why the guest must be stopped, if its call has had its time.
func (p *process) late() error {
	switch {
	case time.Now().Before(p.deadline):
		return nil
	case !p.overdue && (len(p.chunks) > 0 || len(p.unread) > 0):
		// An answer that is waiting is not late, however slow the client was.
		p.overdue = true
		p.pause()
		p.left = p.limit / 8
		p.resume()
		return nil
	}
	if owed := p.timeOwed(); owed > 0 {
		p.pause()
		p.left = owed
		p.resume()
		return nil
	}
	return p.timeOut()
}

// read returns the guest's next message. If there is none, the guest has been
// stopped, and the cause has been reported at a place.
func (p *process) read(at client.Place) (m wire.Message, ok bool) {
	if p.dead {
		return m, false
	}
	m, err := p.in.Read()
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		p.client.Unlocked(func() {
			// One that has closed its pipe but lives on must not hold us up.
			defer time.AfterFunc(time.Second, p.Kill).Stop()
			err = p.Wait()
		})
		if err == nil {
			err = errors.New("its process ended")
		}
	} else if syntax, bad := errors.AsType[*wire.SyntaxError](err); bad {
		err = syntax.Err
	}
	if err != nil {
		p.fail(at, err)
	}
	return m, !p.dead
}

// place is the guest itself, for reports that have no message to point to.
func (p *process) place() client.Place {
	return client.Place{Client: p.client, Server: p.owner}
}

// fail stops the guest, and tells the user and its server why.
func (p *process) fail(at client.Place, cause error) {
	if p.dead {
		return
	}
	const kept = 8
	h := p.host
	h.stopped = append(h.stopped[max(0, len(h.stopped)-kept+1):], fmt.Sprintf("%s (%s): stopped: %v", p.name, p.owner.Name, cause))
	if p.kind == Script {
		cause = fmt.Errorf("%w; the next line or script gets a fresh scope", cause)
	}
	at.Report(fmt.Errorf("%s was stopped: %w", p.name, cause))
	p.stop(nil)
}

// unload runs the guest's unload hooks and stops it, in a call's place.
func (p *process) unload(c *client.Call) {
	if p.wants[guest.UnloadEvent] {
		p.wants[guest.UnloadEvent] = false
		// The guest may be the very one whose message led here.
		inner := *c
		inner.Depth = max(1, c.Depth)
		p.notify(&inner, guest.ForHook, wire.Must(guest.UnloadEvent))
	}
	p.stop(c.Batch)
}

// stop ends the guest and drops what it registered. What its private IDs name is
// removed with a batch, or at once if that is nil.
func (p *process) stop(batch *stage.Batch) {
	if p.dead {
		return
	}
	p.dead = true
	close(p.stopped)
	if len(p.ahead) > 0 {
		p.ahead[0].inbox.Require(0)
	}
	p.Kill()
	go p.out.Close()
	h := p.host
	h.guests = slices.DeleteFunc(h.guests, func(other *process) bool { return other == p })
	if o := h.owners[p.owner]; o != nil {
		maps.DeleteFunc(o.names, func(_ claim, holder *process) bool { return holder == p })
		if o.scope == p {
			o.scope = nil
		}
	}
	h.routes++
	p.applyHooks()
	p.releaseIDs(slices.Collect(maps.Keys(p.blocks)), batch)
	p.client.Wake()
}

func (p *process) releaseIDs(firsts []int, batch *stage.Batch) {
	if len(firsts) == 0 {
		return
	}
	remove := p.client.ReleaseIDs(firsts)
	staged := func(b *stage.Batch) bool {
		return b.Add(stage.Op{Apply: remove, Certain: true}) == nil
	}
	if batch == nil || !staged(batch) {
		_ = remove(p.client.Scene) // it cannot fail
	}
	// More may be on its way, in batches that have not been committed.
	for _, lv := range p.stack {
		p.note(lv.emit.Batch)
	}
	p.note(p.owner.Staged())
	p.note(p.client.Primary().Staged())
	for _, other := range p.batches {
		if other != batch && !other.Empty() {
			staged(other)
		}
	}
}

// note remembers a batch for as long as it may hold changes of the guest's.
func (p *process) note(b *stage.Batch) {
	if !b.Empty() && !slices.Contains(p.batches, b) {
		p.batches = append(slices.DeleteFunc(p.batches, (*stage.Batch).Empty), b)
	}
}
