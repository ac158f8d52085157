package server

import (
	"fmt"
	"net"
	"slices"
)

// Reason is why a client left.
type Reason string

// The reasons for leaving.
const (
	// Bye is a client that said goodbye.
	Bye Reason = "bye"
	// Lost is a connection that ended without a goodbye.
	Lost Reason = "lost"
	// Slow is a client that was dropped because it read too little: see MaxQueue,
	// MaxTotalQueue and MaxStall.
	Slow Reason = "slow"
	// Closed is a stream that the server ended, by Close or by stopping.
	Closed Reason = "closed"
)

// maxLag is how many bytes can wait for a client that is not behind.
const maxLag = 64 << 10

// Client is one connection, and the Dest that reaches it alone. Sending to one
// that has left does nothing.
type Client struct {
	Dest
	// Unreliable is Server.Unreliable for this client alone.
	Unreliable Dest
	// ID counts from 1, and is never used again.
	ID int
	// Addr is where the client connects from.
	Addr net.Addr
	// Path is the path and query of the URL that the client opened, or "/".
	Path string
	// Words are those of its greeting: "zstar/1", then what it can do.
	Words []string
	// IsContact is true if this server is one of the client's contacts, which get
	// no controls, and false if it is the primary.
	IsContact bool

	// out is nil for a client of a gateway, which knows it by the number there.
	out     *outbox
	gateway *peer
	there   int
	pending sequence // this turn's messages
	store   store    // for those that are its alone
	reason  Reason   // "" until it leaves
	period  int      // the one for which behind holds
	behind  bool
	// worldBytes is how much of what waits for it may be Init's or OnWorld's.
	worldBytes int
	base       string // of its relative URLs
	plugins    []loadedPlugin

	pinger   pinger
	nonce    []byte // of the challenge that it has yet to answer
	identity string
	ticket   *Ticket
	handover handover
}

// Behind reports whether the client is missing this tick's unreliable messages.
// Ask it before sending the client something of its own that the next tick replaces.
func (c *Client) Behind() bool {
	if c.gateway == nil && c.period != c.server.period {
		c.period, c.behind = c.server.period, c.out.waiting.Load() > maxLag
	}
	return c.behind
}

// Resend sends the client the whole world again: Init's messages, and then what
// OnWorld sends. A client asks for it with the message "resend".
func (c *Client) Resend() { c.sendWorld(nil) }

// sendWorld sends Init's messages, and calls onJoin if it is not nil, and OnWorld.
func (c *Client) sendWorld(onJoin func(*Client)) {
	before := c.pending.size
	if c.gateway == nil {
		c.SendList(c.server.init.List)
	} else if c.reason == "" {
		c.server.hub.command(opWorld, c.ID) // the gateway has a copy
		c.trackList(c.server.init.List)
	}
	for _, f := range []func(*Client){onJoin, c.server.onWorld} {
		if f != nil && c.reason == "" {
			f(c)
		}
	}
	// Not the sum, or a client could ask for one copy after another.
	c.worldBytes = max(c.worldBytes, c.pending.size-before)
}

// SendList sends the messages that l has so far.
func (c *Client) SendList(l *List) {
	if c.gateway != nil {
		l.each(c.deliver)
		return
	}
	if !c.expect() {
		return
	}
	from := &l.text
	if c.pending.binary {
		from = &l.binary
	}
	for _, s := range from.spans {
		c.pending.add(s)
	}
	c.pending.binary = from.binary
	c.trackList(l)
}

func (c *Client) trackList(l *List) {
	for _, m := range l.forPlugins {
		c.trackPlugins(m)
	}
}

// Close ends the client's stream, after everything that has been sent to it.
// OnLeave follows when the current callback returns.
func (c *Client) Close() { c.leave(Closed) }

func (c *Client) leave(why Reason) {
	if s := c.server; c.reason == "" {
		c.reason = why
		s.clients, s.connected = without(s.clients, c), without(s.connected, c)
		if c.gateway != nil {
			s.hub.part(c)
		}
		s.departed = append(s.departed, c)
	}
}

// without removes a client from a list that is in the order of the IDs.
func without(clients []*Client, c *Client) []*Client {
	if i, found := slices.BinarySearchFunc(clients, c.ID, func(c *Client, id int) int { return c.ID - id }); found {
		return slices.Delete(clients, i, i+1)
	}
	return clients
}

func (c *Client) refuse(cause error) {
	c.SystemMSG("the server refused a message: " + cause.Error())
}

// expect reports whether the client can be sent to, and if so has it flushed at the
// end of the turn.
func (c *Client) expect() bool {
	if c.reason == "" && c.pending.size == 0 {
		c.server.unsent = append(c.server.unsent, c)
	}
	return c.reason == ""
}

func (c *Client) put(p *parcel, unreliable bool) {
	if c.gateway != nil {
		c.server.hub.send(c, opTo, p.message)
		return
	}
	if !c.expect() {
		return
	}
	if c.pending.put(p, unreliable); affectsPlugins(p.message) {
		c.trackPlugins(p.message)
	}
}

// flush hands the turn's messages to the client's writer.
func (c *Client) flush() {
	if c.pending.size > 0 {
		c.pingIfDue()
	}
	waiting := int(c.out.waiting.Load())
	c.worldBytes = min(c.worldBytes, waiting+c.pending.size)
	if limit := c.server.options.MaxQueue; waiting-c.worldBytes > limit {
		c.drop(fmt.Sprintf("more than the limit of %d bytes wait for it", limit))
	}
	if c.out.quic != nil {
		c.pending.endTick()
	}
	c.out.put(c.pending.spans)
	c.pending.reset()
}

// drop ends the connection of a client that reads too little, and frees its queue.
func (c *Client) drop(why string) {
	if c.out.abort() {
		c.server.options.Log.Printf("client %d is dropped: %s", c.ID, why)
	}
	c.leave(Slow)
}
