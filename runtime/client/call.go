package client

import (
	"errors"
	"fmt"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client/inbox"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/scene/stage"
	"github.com/zstar-go/zstar/sdk/wire"
)

// Call is a message being handled. The Call and the message's arrays and bytes
// are reused, so a handler copies whatever it keeps or stages.
type Call struct {
	wire.Message
	// Place is where the message came from. Its Server owns what the message
	// makes, and is told of errors.
	Place
	// Batch is where changes to the scene are staged.
	Batch *stage.Batch
	// Author is 0 unless code emitted the message.
	Author int32
	// Bundle is the author's own files, which its relative URLs name first.
	Bundle *asset.Bundle
	// Base, if not nil, stands in for the server's Requester.
	Base *asset.Requester
	// Depth is how many handlers in code led to this message.
	Depth int

	// last is the handler for lastName, which is the reader's own string and so is
	// quick to compare with the next.
	last     *Handler
	lastName string
}

// NewCall returns a call with a batch of its own, for changes that are made for
// a server but outside its queue. Commit applies them.
func (s *Server) NewCall(source string) *Call {
	return &Call{Place: Place{Client: s.client, Server: s, Source: source}, Batch: s.newBatch()}
}

func (s *Server) newBatch() *stage.Batch {
	b := stage.NewBatch(s.client.Limits.Batch)
	b.Owner = s.id
	return b
}

// FromServer reports whether the server sent the message itself.
func (c *Call) FromServer() bool { return c == &c.Server.call }

// Inbox returns the stream whose current message this is, or nil if code or the user sent it.
func (c *Call) Inbox() *inbox.Inbox {
	if c.FromServer() {
		return c.Server.inbox
	}
	return nil
}

// Commit applies the call's batch, unless its server has left.
func (c *Call) Commit() { c.commit(!c.Batch.Empty()) }

// commit is Commit. If it counts as the first of a session that follows a lost one, that
// session's scene goes in the same step, so no frame shows both or neither.
func (c *Call) commit(counts bool) {
	if s := c.Server; counts && s.replaces != 0 && s.presence != left {
		defer c.Client.Scene.KeepView(c.Client.Scene.Camera)
		c.Client.queue.RemoveOwned(s.replaces)
		s.replaces = 0
	}
	if c.Server.presence == left {
		c.Discard()
	} else if err := c.Client.queue.Commit(c.Batch); err != nil {
		c.Report(err)
	}
	delete(c.Server.loads.downloads, c.Batch)
	if c.Batch == c.Server.batch {
		c.Server.staleAt = 0
	}
	if counts {
		c.Client.applied()
	}
}

func (r *Registry) applied() {
	for i := range r.modules {
		if hook := r.modules[i].Applied; hook != nil {
			hook()
		}
	}
}

// Awaits reports whether changes to an asset are waiting for a load.
func (c *Client) Awaits(key stage.Key) bool { return c.queue.Awaits(key) }

// Discard empties the call's batch. One that is not committed must be discarded.
func (c *Call) Discard() {
	c.Client.queue.Discard(c.Batch)
	delete(c.Server.loads.downloads, c.Batch)
}

// Preview returns the committed objects, lights and settings, plus the batch so
// far, for reading.
func (c *Call) Preview() *scene.Scene { return c.Batch.Preview(c.Client.Scene) }

// Stage adds a change to the batch. Keys name the meshes and textures that it
// uses; see stage.Op for what a change with none must keep to.
func (c *Call) Stage(apply func(*scene.Scene) error, keys ...stage.Key) error {
	return c.StageOp(stage.Op{Apply: apply, Keys: keys})
}

// StageOp adds any change to the batch.
func (c *Call) StageOp(op stage.Op) error { return c.Batch.Add(c.sign(op)) }

// WithBatch runs f once, when the batch is committed, or at once if nothing is
// staged. It is for effects on objects that may still be in the batch.
func (c *Call) WithBatch(f func() error) error {
	if c.Batch.Empty() {
		return f()
	}
	committed := c.Client.Scene
	return c.Stage(func(s *scene.Scene) error {
		if s != committed {
			return nil
		}
		return f()
	})
}

// RunOp applies a change without staging it, as soon as the loads and the earlier
// changes that it waits for allow.
func (c *Call) RunOp(op stage.Op) { c.Client.queue.Run(c.sign(op)) }

func (c *Call) sign(op stage.Op) stage.Op {
	place, name := c.Place, c.Name()
	op.Fail = func(err error) { place.Report(fmt.Errorf("%s: %w", name, err)) }
	op.Size, op.Author, op.Line = wire.Size(c.Message), c.Author, int32(c.Line)
	return op
}

// CheckID is Client.CheckID.
func (c *Call) CheckID(id int) error { return c.Client.CheckID(id) }

// SetBase sets the base for the server's relative URLs.
func (c *Call) SetBase(ref string) error {
	if !c.FromServer() {
		return errors.New("only a server can set its base, not code or the console")
	}
	if c.Server.replayed != nil { // its URLs are looked up as they are written
		return nil
	}
	based, err := c.Server.Requester.WithBase(ref)
	if err == nil {
		c.Server.Requester = based
	}
	return err
}

// Era counts the resets that have been asked for; see Module.Reset.
func (c *Client) Era() int { return c.era }

// ResetOp returns the change that empties the scene.
func (c *Client) ResetOp() stage.Op {
	c.era++
	era := c.era
	return stage.Op{Resets: true, Apply: func(s *scene.Scene) error {
		s.Reset()
		for _, m := range c.modules {
			if m.Reset != nil && s == c.Scene {
				m.Reset(era)
			}
		}
		return nil
	}}
}
