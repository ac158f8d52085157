package client

import (
	"errors"
	"fmt"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/world"
)

const maxHistory = 100

// visit is what lasts from one blank scene to the next. The user starts a visit, and
// the links that worlds follow stay within it. Nothing that a world can read outlives one.
type visit struct {
	// start is the last frame before the visit.
	start   Frame
	privacy *privacy
	// Links to a new primary and to contacts are slowed apart, since a world may
	// rightly name many contacts at once.
	primaries, contacts linkRate
}

// historyEntry is a world that was left. It keeps the requester that named it, since a
// name that was public then must not lead to a private address now.
type historyEntry struct {
	ref    string
	opener asset.Requester
}

// Join makes an open world the primary, on a blank scene. Every other server
// leaves.
func (c *Client) Join(source *world.Source) {
	c.remember()
	c.join(source, c.user.Requester)
}

func (c *Client) join(source *world.Source, opener asset.Requester) {
	c.pending++
	defer func() { c.pending-- }()
	for len(c.servers) > 0 {
		s := c.servers[len(c.servers)-1]
		s.successor = nil
		s.leave()
	}
	if c.closed {
		go source.Close()
		return
	}
	c.startVisit()
	c.primary = c.greet(source, opener, "hello")
	c.primary.start()
}

// startVisit blanks the scene, and forgets all that the earlier worlds did.
func (c *Client) startVisit() {
	c.recorder.blank()
	c.queue.Run(c.ResetOp())
	c.visit = visit{start: c.frame, privacy: &privacy{client: c}}
	c.ids.next = 0 // or a world could count the IDs that the last one took
	for _, m := range c.modules {
		if m.Blank != nil {
			m.Blank()
		}
	}
}

// Epoch returns the frame from which the server's code counts frames and time, so that
// it cannot tell what the user did before.
func (s *Server) Epoch() Frame { return s.epoch }

// Open is Join for a URL or path that the user names. It lets go of the lock.
func (c *Client) Open(ref string) error {
	source, err := c.open(c.user, c.user.Requester, ref)
	if err == nil {
		c.Join(source)
	}
	return err
}

// Reload opens the primary again, on a blank scene. It lets go of the lock.
func (c *Client) Reload() error {
	if c.primary.Ref == "" {
		return fmt.Errorf("%s cannot be opened again", c.primary.Name)
	}
	old := c.primary
	source, err := c.open(c.user, old.opener, old.Ref)
	if err == nil {
		if source.Path != "" {
			source.Name = old.Name // as the user wrote it
		}
		c.join(source, old.opener)
	}
	return err
}

// Back returns to the previous primary, on a blank scene. It lets go of the lock.
func (c *Client) Back() error {
	if len(c.history) == 0 {
		return errors.New("there is no earlier world to go back to")
	}
	last := c.history[len(c.history)-1]
	source, err := c.open(c.user, last.opener, last.ref)
	if err == nil {
		c.history = c.history[:max(0, len(c.history)-1)]
		c.join(source, last.opener)
	}
	return err
}

func (c *Client) remember() {
	if s := c.primary; s.Ref != "" {
		c.history = append(c.history[max(0, len(c.history)-maxHistory):], historyEntry{s.Ref, s.opener})
	}
}
