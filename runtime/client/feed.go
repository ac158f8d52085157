package client

import (
	"io"
	"strings"

	"github.com/zstar-go/zstar/runtime/world"
)

// Feed is a repeatable world that a test plays piece by piece, in place of
// RunHeadless. Its methods take the lock themselves.
type Feed struct {
	client *Client
	server *Server
	text   strings.Reader
	// starved is true while the server waits for more text.
	starved bool
}

// JoinFeed makes a feed the primary of a headless client. It fills in the
// source's input. The caller must not hold the lock.
func (c *Client) JoinFeed(source *world.Source) *Feed {
	f := &Feed{client: c}
	source.In, source.Paced, source.Close = feedInput{f}, true, func() {}
	c.Do(func() {
		c.Join(source)
		f.server = c.primary
	})
	return f
}

type feedInput struct{ *Feed }

func (in feedInput) Read(p []byte) (n int, err error) {
	in.client.Do(func() {
		in.starved = in.text.Len() == 0
		in.client.Wake()
		in.client.WaitFor(func() bool { return in.text.Len() > 0 || in.server.Leaving() })
		n, err = in.text.Read(p)
	})
	if n == 0 {
		err = io.EOF
	}
	return n, err
}

// Play handles some lines, and makes a frame for each next among them.
func (f *Feed) Play(lines string) {
	c, s := f.client, f.server
	c.Do(func() {
		f.text.Reset(strings.TrimSuffix(lines, "\n") + "\n")
		f.starved = false
		for {
			s.paused = false
			c.Wake()
			c.WaitFor(func() bool { return s.paused || f.starved || s.input.over() })
			s.round = c.round + 1 // it has had its turn
			c.takeTurns()
			if c.request == nil {
				return
			}
			c.Step()
		}
	})
}

// Frames makes n more frames.
func (f *Feed) Frames(n int) {
	f.client.Do(func() {
		for range n {
			f.client.Step()
		}
	})
}
