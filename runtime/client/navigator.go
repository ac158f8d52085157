package client

import (
	"errors"
	"fmt"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client/internal/pace"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/world"
)

const maxHistory = 100

// Navigator keeps the servers that feed the scene, and the way back to earlier ones.
type Navigator struct {
	client        *Client
	user, primary *Server
	// servers has all that have been greeted and have not left, but not the user.
	servers []*Server
	lastID  scene.Owner
	history []historyEntry
	visit   visit
}

// User returns the stand-in server that owns the user's own code. What it sends
// goes to the primary, and it never leaves before the client closes.
func (n *Navigator) User() *Server { return n.user }

// Primary returns the server that gets the controls. Before there is one, it is
// the User.
func (n *Navigator) Primary() *Server { return n.primary }

// ServerName returns that of the server with an ID, or "" if it has left.
func (n *Navigator) ServerName(id scene.Owner) string {
	for _, s := range append([]*Server{n.user}, n.servers...) {
		if s.id == id {
			return s.Name
		}
	}
	return ""
}

// visit is what lasts from one blank scene to the next. The user starts a visit, and
// the links that worlds follow stay within it. Nothing that a world can read outlives one.
type visit struct {
	// start is the last frame before the visit.
	start   Frame
	privacy *privacy
	// Links to a new primary and to contacts are slowed apart, since a world may
	// rightly name many contacts at once.
	primaries, contacts pace.LinkRate
}

// historyEntry is a world that was left. It keeps the requester that named it, since a
// name that was public then must not lead to a private address now.
type historyEntry struct {
	ref    string
	opener asset.Requester
}

// Join makes an open world the primary, on a blank scene. Every other server
// leaves.
func (n *Navigator) Join(source *world.Source) {
	n.remember()
	n.join(source, n.user.Requester, 0)
}

// join is given the FirstID of the primary that starts again, or 0.
func (n *Navigator) join(source *world.Source, opener asset.Requester, firstID scene.Owner) {
	c := n.client
	c.pending++
	defer func() { c.pending-- }()
	for len(n.servers) > 0 {
		s := n.servers[len(n.servers)-1]
		s.successor = nil
		s.leave()
	}
	if c.state == closed {
		go source.Close()
		return
	}
	n.startVisit()
	n.primary = n.greet(source, opener, helloNotice)
	n.primary.firstID, n.primary.fileTime = firstID, 0 // only a link carries the time on
	c.timeline = timeline{first: n.primary, start: c.frame.Time, exact: true}
	n.primary.start()
}

// startVisit blanks the scene, and forgets all that the earlier worlds did.
func (n *Navigator) startVisit() {
	c := n.client
	c.recorder.blank()
	c.queue.Run(c.ResetOp())
	n.visit = visit{start: c.frame, privacy: &privacy{client: c}}
	c.files = nil
	c.nextBlock = 0 // or a world could count the IDs that the last one took
	for _, m := range c.modules {
		if m.Blank != nil {
			m.Blank()
		}
	}
}

// Epoch returns the frame from which the server's code counts frames and time, so that
// it cannot tell what the user did before.
func (s *Server) Epoch() Frame { return s.epoch }

// Open is Join for a URL or path that the user names. It releases the lock.
func (n *Navigator) Open(ref string) error {
	source, err := n.open(n.user, n.user.Requester, ref)
	if err == nil {
		n.Join(source)
	}
	return err
}

// Reload opens the primary again, on a blank scene. It releases the lock.
func (n *Navigator) Reload() error {
	if n.primary.Ref == "" {
		return fmt.Errorf("%s cannot be opened again", n.primary.Name)
	}
	old := n.primary
	source, err := n.open(n.user, old.opener, old.Ref)
	if err == nil {
		if source.Path != "" {
			source.Name = old.Name // as the user wrote it
		}
		n.join(source, old.opener, 0)
	}
	return err
}

// Back returns to the previous primary, on a blank scene. It releases the lock.
func (n *Navigator) Back() error {
	if len(n.history) == 0 {
		return errors.New("there is no earlier world to go back to")
	}
	last := n.history[len(n.history)-1]
	source, err := n.open(n.user, last.opener, last.ref)
	if err == nil {
		n.history = n.history[:max(0, len(n.history)-1)]
		n.join(source, last.opener, 0)
	}
	return err
}

func (n *Navigator) remember() {
	if s := n.primary; s.Ref != "" {
		n.history = append(n.history[max(0, len(n.history)-maxHistory):], historyEntry{s.Ref, s.opener})
	}
}
