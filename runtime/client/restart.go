package client

import (
	"cmp"

	"github.com/zstar-go/zstar/runtime/scene"
)

// Restart plays a primary that the client made itself from its start, on a blank scene. Modules
// keep what the user has done to it, such as the view. It releases the lock.
func (n *Navigator) Restart() {
	old, privacy := n.primary, n.visit.privacy
	for _, m := range n.client.modules {
		if m.Restart != nil {
			m.Restart()
		}
	}
	if n.join(old.Again(), old.opener, old.FirstID()); n.primary != old {
		// What is kept may tell of a file that the last run read.
		n.visit.privacy = privacy
		n.primary.Hold() // the window shows the last run until this one has something to show
	}
}

// Restarted reports whether the server came of a Restart.
func (s *Server) Restarted() bool { return s.firstID != 0 }

// FirstID is the ID that the server had before any Restart.
func (s *Server) FirstID() scene.Owner { return cmp.Or(s.firstID, s.id) }
