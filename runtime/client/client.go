// Package client is zstar's core: servers, the order of their messages, staging
// and the frame loop. It knows no particular message; modules add those.
//
// One lock guards a Client, its scene and its modules' state. Each server has a
// goroutine that holds the lock while it handles messages and releases it whenever
// it has to wait, so handlers are plain sequential code. Handlers and a Module's
// hooks are called with the lock held, and every method needs it unless its
// comment says otherwise. Other goroutines take it with Do.
package client

import (
	"context"
	"sync"
	"time"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client/internal/pace"
	"github.com/zstar-go/zstar/runtime/console"
	"github.com/zstar-go/zstar/runtime/decoder"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/scene/stage"
	"github.com/zstar-go/zstar/runtime/world"
	"github.com/zstar-go/zstar/sdk/transport"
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
	// Draco starts a guest that decodes Draco meshes. If it is nil, they are refused.
	Draco func() (decoder.Guest, error)
	// Impairment makes the links to live servers worse.
	Impairment transport.Impairment
	// Clock tells the time. It is time.Now unless given.
	Clock func() time.Time
	// AllowUpload says why what a local world has read may not reach a host, or returns nil.
	// It may release the lock to ask the user. If it is nil, nothing may.
	AllowUpload func(context.Context, Upload) error
	// AllowGuest says why a server's source may not run, and its files may not go to a decoder in C,
	// or returns nil. It may release the lock to ask the user. If it is nil, they may.
	AllowGuest func(*Server) error
}

// Client is one session: a scene and the servers that feed it. Each embedded part has one job.
type Client struct {
	Options
	Monitor
	Registry
	Navigator
	FrameLoop
	PrivateIDs
	// Scene is the committed state of the world.
	Scene *scene.Scene
	// Observer, if not nil, sees each message that is about to be handled, whoever it is from.
	Observer func(*Call)
	// Log is the message scroll.
	Log console.Log
	// Traffic counts what has come from servers and gone to them.
	Traffic struct{ MessagesIn, BytesIn, MessagesOut int64 }

	state  runState
	ctx    context.Context
	cancel context.CancelFunc
	// closing counts the connections that are still sending their last messages.
	closing sync.WaitGroup

	queue     *stage.Queue
	loadPool  loadPool
	loading   runningLoads
	compiling []*Load
	files     map[stage.Key]*File
	// endedLoads are those that code has yet to hear of.
	endedLoads []endedLoad
	recorder   *Recorder
	// era counts the resets that have been asked for.
	era int
	// pending counts the links and loads that a headless run waits for.
	pending int
}

// runState only ever advances: Quit leads to quitting, and Close from either state to closed.
type runState int

const (
	running runState = iota
	quitting
	closed
)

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
	if options.Clock == nil {
		options.Clock = time.Now
	}
	c := &Client{Options: options, Scene: scene.New(options.Limits.Scene), Registry: newRegistry(), loadPool: newLoadPool()}
	c.changed.L, c.clock = &c.mu, options.Clock
	c.ctx, c.cancel = context.WithCancel(context.Background())
	c.queue = stage.NewQueue(c.Scene, c.Limits.Batch)
	c.PrivateIDs = PrivateIDs{client: c, taken: map[int]bool{}}
	c.FrameLoop = FrameLoop{client: c, lastTick: c.clock(), lastActive: c.clock(), playback: pace.NewPlayback(c.clock())}
	c.Navigator = Navigator{client: c, visit: visit{privacy: &privacy{client: c}}}
	c.user = c.newServer(world.Text("console", "", asset.User(c.Dir)))
	c.user.input.end()
	c.primary = c.user
	return c
}

// Context ends when the client is closed. It needs no lock.
func (c *Client) Context() context.Context { return c.ctx }

// Quit ends Run.
func (c *Client) Quit() {
	c.state = max(c.state, quitting)
	c.Wake()
}

func (c *Client) hasQuit() bool { return c.state != running }

// Close says bye to every server and stops all code. The caller must not hold
// the lock.
func (c *Client) Close() {
	c.Do(func() {
		if c.state == closed {
			c.WaitFor(func() bool { return c.ctx.Err() != nil })
			return
		}
		c.state = closed
		c.Wake()
		c.recorder.stop()
		defer c.Wake()
		c.user.leave() // first, since what its code sends on unloading goes to the primary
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
