// Package server is for writing a zstar server in Go. One port serves TCP or TLS,
// WebSocket, and the world's files over HTTP.
//
//	s := server.New(server.Options{})
//	s.Init.ObjectDef("std:cube", 1)
//	s.OnChat(func(c *server.Client, text string) { s.All.ChatMSG(text) })
//	s.OnTick(20, func(t server.Tick) {
//		s.Unreliable.Object(1, 1, sdk.Pose{Spin: 90 * t.Time})
//		s.Unreliable.Next()
//	})
//	log.Fatal(s.ListenAndServe(context.Background(), "localhost:7420"))
//
// Callbacks run one at a time, so what they share needs no lock. Once a server is
// serving, use it and its clients only from a callback, or through Do.
package server

import (
	"cmp"
	"crypto/tls"
	"fmt"
	"io/fs"
	"log"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/zstar-go/zstar/sdk/wire"
)

// Options configures a Server. Zero values give defaults.
type Options struct {
	// Files are served over HTTP, and are what the world's relative URLs name.
	// Dot-files are never served, and folders are not listed. A folder that holds a
	// plugin is served as a zip; see ZipPlugins. When a plugin here changes, the
	// clients that have loaded it load it again.
	Files fs.FS
	// Binary makes every connection use the binary encoding.
	Binary bool
	// TLS encrypts everything on the port. See SelfSigned.
	TLS *tls.Config
	// Hosts are the names, such as "play.example.org", of proxies that forward to
	// a loopback address, and of web sites whose pages may open a WebSocket.
	Hosts []string
	// TicketKey is a secret of at least 16 bytes, shared by the servers that hand players to
	// each other, and Name tells this one from the rest. See Client.HandOver.
	TicketKey []byte
	Name      string
	// Gateways, if not nil, lets in the clients of the gateways on a bus too. See package cluster.
	Gateways Bus
	// Log gets the errors that clients report, and messages that could not be
	// sent. The default is the standard logger.
	Log *log.Logger

	// MaxClients is how many clients can be in at once: 1,000, or with Gateways 1,000,000.
	MaxClients int
	// MaxMessage is the size in bytes of a client's largest message: 64 KiB.
	MaxMessage int
	// MaxRate is how many messages, and how many KiB, are read from one client in
	// a second: 500. The rest wait.
	MaxRate int
	// MaxQueue is how many bytes can wait for a client before it is dropped: 16 MiB.
	// The world does not count, which is what Init, OnJoin and OnWorld send.
	MaxQueue int
	// MaxTotalQueue is how much memory, besides Init's, the queues of all clients can
	// take: 256 MiB. Past it, those that have read nothing for longest are dropped.
	MaxTotalQueue int
	// MaxStall is how long a client or a download can leave waiting bytes unread
	// before it is dropped: a minute.
	MaxStall time.Duration
	// MaxInit is how many bytes of messages Init keeps: 64 MiB.
	MaxInit int
}

// Server is a world that clients can join.
type Server struct {
	// All reaches every client.
	All Dest
	// Unreliable reaches every client that is not behind. One that is misses
	// everything sent here from the end of one tick to the end of the next, or in
	// a server with no ticks, during one callback. Over QUIC, all that one callback
	// sends here can also be lost together, and never waits for an earlier loss.
	Unreliable Dest
	// Init reaches every client now, and every later one before anything else.
	Init Dest

	options Options
	files   fs.FS    // options.Files, with plugins zipped
	etags   sync.Map // of embedded files
	callbacks

	mu sync.Mutex // held for each turn
	// connected are those of the clients that no gateway holds.
	clients, connected []*Client
	// hub is nil unless it has gateways, and relay unless it is one.
	hub      *hub
	relay    *relay
	received int64 // messages
	lastID   int
	unsent   []*Client // those that were sent something in this turn
	departed []*Client // those whose leaving is yet to be reported
	period   int       // counts the spans in which unreliable messages are dropped together
	start    time.Time // of serving
	// usedTickets has the time at which each would have expired.
	usedTickets map[string]int64
	stopped     bool
	init        initList
	versions    map[string]version // of the plugins that were loaded in this turn

	allStore, unreliableStore store
	// writing has the clients that have a queue, which may outlast their leaving.
	writing map[*Client]bool
	queued  atomic.Int64 // the memory that their queues hold
}

// New returns a server with no callbacks.
func New(options Options) *Server {
	options.Log = cmp.Or(options.Log, log.Default())
	if options.Gateways != nil {
		options.MaxClients = cmp.Or(options.MaxClients, 1_000_000)
	}
	options.MaxClients = cmp.Or(options.MaxClients, 1000)
	options.MaxMessage = cmp.Or(options.MaxMessage, 64<<10)
	options.MaxRate = cmp.Or(options.MaxRate, 500)
	options.MaxQueue = cmp.Or(options.MaxQueue, 16<<20)
	options.MaxTotalQueue = cmp.Or(options.MaxTotalQueue, 256<<20)
	options.MaxStall = cmp.Or(options.MaxStall, time.Minute)
	options.MaxInit = cmp.Or(options.MaxInit, 64<<20)
	s := &Server{options: options, period: 1, writing: map[*Client]bool{}, versions: map[string]version{}, usedTickets: map[string]int64{}}
	if options.Files != nil {
		s.files = ZipPlugins(options.Files)
	}
	s.allStore.blockSize, s.unreliableStore.blockSize = sharedBlock, sharedBlock
	s.ResetInit(nil)
	s.handlers = map[string]handler{}
	s.All, s.Unreliable, s.Init = Dest{s, s.toAll}, Dest{s, s.toUnreliable}, Dest{s, s.toInit}
	s.Handle(resend, "#", func(c *Client, _ wire.Message) { c.Resend() })
	s.Handle("client.error", "s", func(c *Client, m wire.Message) {
		options.Log.Printf("client %d reports %q", c.ID, m.Text(0))
	})
	return s
}

// Clients returns the clients that are in, in the order of their joining.
func (s *Server) Clients() []*Client { return slices.Clone(s.clients) }

// Stats are a server's figures, for monitoring.
type Stats struct {
	// Ready is false before and after serving, and for a gateway that has no world.
	Ready             bool
	Clients, Gateways int
	// Joined and Received count clients and their messages so far. Queued is the memory of what waits for them.
	Joined, Received, Queued int64
	// Published counts the bytes put on the bus, and Gaps the times that something reliable was lost on it.
	Published, Gaps int64
}

// Stats returns the figures. Like Do, it must not be called from a callback.
func (s *Server) Stats() Stats {
	s.mu.Lock()
	defer s.mu.Unlock()
	stats := Stats{Ready: !s.start.IsZero() && !s.stopped, Clients: len(s.clients), Joined: int64(s.lastID), Received: s.received, Queued: s.queued.Load()}
	if h := s.hub; h != nil {
		stats.Gateways, stats.Published, stats.Gaps = len(h.peers), h.out.published, h.gaps
	}
	if r := s.relay; r != nil && r.out != nil {
		stats.Ready, stats.Published, stats.Gaps = stats.Ready && r.attached, r.out.published, r.gaps
	}
	return stats
}

// Do runs f as if it were a callback, and waits for it. It is for other
// goroutines, and must not be called from a callback.
func (s *Server) Do(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f()
	s.endTurn()
}

// endTurn sends what the turn has written, and reports who has left.
func (s *Server) endTurn() {
	for {
		for _, c := range s.unsent {
			c.flush()
		}
		clear(s.unsent)
		s.unsent = s.unsent[:0]
		s.limitQueues()
		if len(s.departed) == 0 {
			break
		}
		c := s.departed[0]
		s.departed = s.departed[1:]
		if c.out != nil {
			c.out.close()
		}
		if s.onLeave != nil {
			s.guard(c, func() { s.onLeave(c, c.reason) })
		}
	}
	s.hub.flush()
	s.relay.flush()
	clear(s.versions)
	if s.onTick == nil {
		s.period++
	}
}

// limitQueues drops clients until the queues fit MaxTotalQueue. It spares the last
// one that waits, since a world may be larger than that and MaxQueue bounds the rest.
func (s *Server) limitQueues() {
	limit := int64(s.options.MaxTotalQueue) + int64(s.init.store.size)
	for s.queued.Load() > limit {
		var stalest *Client
		waiting := 0
		for c := range s.writing {
			if c.out.waiting.Load() > 0 {
				if waiting++; stalest == nil || c.out.lastRead().Before(stalest.out.lastRead()) {
					stalest = c
				}
			}
		}
		if waiting < 2 {
			return
		}
		delete(s.writing, stalest)
		stalest.drop(fmt.Sprintf("more than the limit of %d bytes wait for all clients", s.options.MaxTotalQueue))
	}
}
