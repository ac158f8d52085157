// Package inbox reads a server's messages, and lets a handler look at those that have
// arrived after the current one. The host of plugins uses that to send a guest its calls early,
// and to skip stale messages.
package inbox

import (
	"io"
	"time"

	"github.com/zstar-go/zstar/sdk/wire"
)

// Inbox is one stream of messages. Each has a position, which counts from 1.
type Inbox struct {
	reader *wire.Reader
	// position is the current message's, and early holds those after it that have been read.
	position int
	early    []item
	required int
	// waited is the time that Next has spent waiting for the server.
	waited time.Duration
	ahead  *readAhead
}

type item struct {
	message wire.Message
	line    int
	err     error
}

// New returns an inbox that takes messages of up to limit bytes from r.
func New(r io.Reader, limit int) *Inbox {
	in := &Inbox{}
	in.reader = wire.NewReader(timedReader{r, in})
	in.SetLimit(limit)
	return in
}

type timedReader struct {
	io.Reader
	inbox *Inbox
}

func (r timedReader) Read(p []byte) (int, error) {
	start := time.Now()
	n, err := r.Reader.Read(p)
	if r.inbox.ahead == nil {
		r.inbox.waited += time.Since(start)
	}
	return n, err
}

// Waited returns the time that has been spent waiting for the server's next message. It stops
// growing while messages come faster than they are handled.
func (in *Inbox) Waited() time.Duration { return in.waited }

// SetLimit sets the size of the largest message.
func (in *Inbox) SetLimit(limit int) { in.reader.Limit = limit }

// Next moves on to the next message, and returns it with its line. It is valid until the next
// call of Next or Peek. Errors are as for wire.Reader.
func (in *Inbox) Next() (m wire.Message, line int, err error) {
	if in.ahead != nil {
		in.awaitEarly()
	}
	in.position++
	if len(in.early) == 0 {
		m, err = in.reader.Read()
		return m, in.reader.Line(), err
	}
	next := in.early[0]
	if in.ahead != nil {
		in.ahead.remove(next, in.position)
	}
	in.early[0], in.early = item{}, in.early[1:]
	return next.message, next.line, next.err
}

// Position returns that of the current message.
func (in *Inbox) Position() int { return in.position }

// Peek returns the message at a later position, if it has arrived and is well-formed. It
// never waits, and must be asked for one position after another.
func (in *Inbox) Peek(position int) (m wire.Message, ok bool) {
	i := position - in.position - 1
	if i == len(in.early) && in.ahead == nil && in.reader.Ready() {
		in.early = append(in.early, in.readCopy())
	}
	if i >= len(in.early) || in.early[i].err != nil {
		return wire.Message{}, false
	}
	return in.early[i].message, true
}

func (in *Inbox) readCopy() item {
	m, err := in.reader.Read()
	return item{wire.Clone(m), in.reader.Line(), err}
}

// Require asks for the messages up to a position to be handled even if the server leaves
// first, because something has already acted on them. 0 takes that back.
func (in *Inbox) Require(position int) { in.required = position }

// Required returns how many more messages must be handled.
func (in *Inbox) Required() int { return max(0, in.required-in.position) }
