// Package client is zstar's core: servers, the order of their messages, staging
// and the frame loop. It knows no particular message; modules add those.
//
// One lock guards a Client, its scene and its modules' state. Each server has a
// goroutine that holds the lock while it handles messages and lets go whenever
// it has to wait, so handlers are plain sequential code. Handlers and a Module's
// hooks are called with the lock held, and every method needs it unless its
// comment says otherwise. Other goroutines take it with Do.
package client

import (
	"context"
	"sync"
	"time"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/asset/budget"
	"github.com/zstar-go/zstar/runtime/console"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/scene/stage"
	"github.com/zstar-go/zstar/runtime/world"
	"github.com/zstar-go/zstar/sdk/wire"
)

// Limits bound what servers can ask of the client.
type Limits struct {
	Scene scene.Limits
	// Message, Batch and Download are in bytes.
	Message  int
	Batch    int
	Download int64
	Contacts int
}

// DefaultLimits are the limits that the protocol documents.
func DefaultLimits() Limits {
	return Limits{Scene: scene.DefaultLimits(), Message: wire.MaxSize, Batch: 256 << 20, Download: 256 << 20, Contacts: 16}
}

// Options set up a Client. The zero value of each field is a sound default.
type Options struct {
	// Headless is true if there is no display.
	Headless bool
	// Dir is the folder that the user's own relative paths start from.
	Dir     string
	Limits  Limits
	Fetcher *asset.Fetcher
	// AllowUpload says why what a local world has read may not reach a host, or returns nil.
	// It may release the lock to ask the user. If it is nil, nothing may.
	AllowUpload func(context.Context, Upload) error
}

// Client is one session: a scene and the servers that feed it.
type Client struct {
	Options
	// Scene is the committed state of the world.
	Scene *scene.Scene
	// Log is the message scroll.
	Log console.Log
	// Traffic counts what has come from servers and gone to them.
	Traffic struct{ MessagesIn, BytesIn, MessagesOut int64 }

	mu      sync.Mutex
	changed *sync.Cond
	ctx     context.Context
	cancel  context.CancelFunc
	closing sync.WaitGroup

	handlers   map[string]*Handler
	specs      []Spec
	modules    []Module
	tracers    []func(*Server, bool, wire.Message)
	queue      *stage.Queue
	decoders   chan struct{}
	loadMemory *budget.Pool
	ids        privateIDs
	era        int

	user     *Server
	primary  *Server
	servers  []*Server
	history  []historyEntry
	visit    visit
	recorder *Recorder
	serials  scene.Owner
	// pending counts the links and loads that a headless run waits for.
	pending  int
	quit     bool
	closed   bool
	playback playback
	clock
}

// New returns a client with no modules and no server. It needs no lock, and
// neither does adding modules before the first server is joined.
func New(options Options) *Client {
	if options.Limits == (Limits{}) {
		options.Limits = DefaultLimits()
	}
	if options.Fetcher == nil {
		options.Fetcher = asset.NewFetcher(asset.Options{MaxBytes: options.Limits.Download})
	}
	if options.Dir == "" {
		options.Dir = "."
	}
	c := &Client{
		Options: options, Scene: scene.New(options.Limits.Scene),
		handlers: map[string]*Handler{}, decoders: make(chan struct{}, maxDecoders), loadMemory: budget.New(loadBytes),
	}
	c.changed = sync.NewCond(&c.mu)
	c.ctx, c.cancel = context.WithCancel(context.Background())
	c.queue = stage.NewQueue(c.Scene, c.Limits.Batch)
	c.user = c.newServer(world.Text("console", "", asset.User(c.Dir)))
	c.user.ended = true
	c.primary = c.user
	c.visit.privacy = &privacy{client: c}
	c.lastTick = time.Now()
	c.playback = playback{speed: 1, since: c.lastTick}
	return c
}

// Do runs f with the lock held. The caller must not hold it.
func (c *Client) Do(f func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	f()
}

// Go runs f with the lock held, in a new goroutine. It needs no lock.
func (c *Client) Go(f func()) { go c.Do(f) }

// Unlocked lets go of the lock while f runs. Anything may have changed after it.
func (c *Client) Unlocked(f func()) {
	c.mu.Unlock()
	defer c.mu.Lock()
	f()
}

// WaitFor lets go of the lock until done reports true. Whoever makes it so calls
// Wake.
func (c *Client) WaitFor(done func() bool) {
	for !done() {
		c.changed.Wait()
	}
}

// WaitUntil is WaitFor with a deadline. It reports whether done came true.
func (c *Client) WaitUntil(deadline time.Time, done func() bool) bool {
	if done() {
		return true
	}
	late := false
	timer := time.AfterFunc(time.Until(deadline), func() {
		c.Do(func() { late = true; c.Wake() })
	})
	defer timer.Stop()
	c.WaitFor(func() bool { return late || done() })
	return done()
}

// Wake has every WaitFor look again, and a resting window too.
func (c *Client) Wake() {
	c.changed.Broadcast()
	if c.sleeper != nil {
		c.sleeper.Wake()
	}
}

// Context ends when the client is closed. It needs no lock.
func (c *Client) Context() context.Context { return c.ctx }

// User returns the stand-in server that owns the user's own code. What it sends
// goes to the primary, and it never leaves before the client closes.
func (c *Client) User() *Server { return c.user }

// Primary returns the server that gets the controls. Before there is one, it is
// the User.
func (c *Client) Primary() *Server { return c.primary }

// Quit ends Run.
func (c *Client) Quit() {
	c.quit = true
	c.Wake()
}

// Close says bye to every server and stops all code. The caller must not hold
// the lock.
func (c *Client) Close() {
	c.Do(func() {
		if c.closed {
			c.WaitFor(func() bool { return c.ctx.Err() != nil })
			return
		}
		c.closed = true
		c.Quit()
		c.recorder.stop()
		defer c.Wake()
		c.user.leave() // first, since its code's last words go to the primary
		for len(c.servers) > 0 {
			c.servers[len(c.servers)-1].leave()
		}
		c.cancel()
		for _, m := range c.modules {
			if m.Close != nil {
				m.Close()
			}
		}
	})
	c.closing.Wait()
}

// Dump returns the committed state, ready for encoding/json while the lock is
// still held.
func (c *Client) Dump() map[string]any {
	lines := []map[string]string{}
	for _, line := range c.Log.Lines() {
		lines = append(lines, map[string]string{"kind": string(line.Kind), "text": line.String()})
	}
	dump := map[string]any{"frames": c.frame.Number, "console": lines}
	for _, m := range c.modules {
		if m.Dump != nil {
			m.Dump(dump)
		}
	}
	return dump
}
