package serve

import (
	"context"
	"io"
	"strings"

	"github.com/zstar-go/zstar/builtin"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/ui/view"
	"github.com/zstar-go/zstar/runtime/world"
	"github.com/zstar-go/zstar/sdk/server"
	"github.com/zstar-go/zstar/sdk/wire"
)

// maxStaged is how many bytes of changes are kept for a program that sends no next.
const maxStaged = 64 << 20

// state is the present of a world whose program knows nothing of visitors. A client of its own,
// which loads nothing, follows the objects, lights and meshes, since many messages change those.
// Of all other messages, a record keeps the latest that still count.
type state struct {
	client *client.Client
	call   *client.Call
	record *record
	// staged is what has come since the last next, which a newcomer gets as it came.
	staged      []wire.Message
	stagedBytes int
	committed   bool
}

func newState(specs []client.Spec) *state {
	c := client.New(client.Options{Headless: true})
	builtin.Add(c, view.New(c, 1, 1))
	never, end := io.Pipe()
	s := &state{client: c, record: newRecord(specs)}
	c.Do(func() {
		c.Join(&world.Source{Name: "state", In: never, Close: func() { end.Close() }})
		s.call = c.Primary().NewCall("")
	})
	go c.RunHeadless(context.Background(), 0) // so that what moves by itself does, until Close
	return s
}

// take notes a message that has gone to everyone.
func (s *state) take(m wire.Message) {
	s.client.Do(func() {
		spec := s.record.specs[m.Name()]
		switch {
		case m.Name() == "next":
			s.commit()
		case spec != nil && isStaged(spec):
			s.staged, s.stagedBytes = append(s.staged, wire.Clone(m)), s.stagedBytes+wire.Size(m)+256
			if s.stagedBytes > maxStaged {
				s.commit()
			}
		default:
			s.record.add(m)
		}
	})
}

// isStaged reports whether a message changes the scene, or what is in it.
func isStaged(spec *client.Spec) bool {
	marked := spec.Flags&client.Staged != 0 && !strings.HasPrefix(spec.Name, "hud.")
	return marked || strings.HasPrefix(spec.Name, "look.") || isTween(spec)
}

func isTween(spec *client.Spec) bool { return spec.Flags&client.Tween != 0 }

func (s *state) commit() {
	for _, m := range s.staged {
		if maker := assetMakers[m.Name()]; maker.space == "mesh" { // which replaces any that was sent by hand
			s.call.Message = wire.Must("rm", "mesh", m.Int(maker.id))
			_ = s.call.Handle() // it is sound
		}
		if s.record.add(m) {
			s.call.Message = m
			_ = s.call.Handle() // the clients report what is wrong with it
		}
	}
	s.call.Commit()
	clear(s.staged)
	s.staged, s.stagedBytes, s.committed = s.staged[:0], 0, true
	s.record.prune(s.client.Scene)
}

func (s *state) close() { s.client.Close() }

// send sends a newcomer the world as it is.
func (s *state) send(to server.Dest) {
	s.client.Do(func() {
		s.record.prune(s.client.Scene)
		if s.record.base != rootBase {
			to.Config("base=" + s.record.base)
		}
		s.record.sendAssets(to)
		sendScene(to, s.client.Scene)
		s.record.sendRest(to)
		if s.committed {
			to.Next()
		}
		for _, m := range s.staged {
			to.Send(m.Name(), m)
		}
	})
}
