package client

import (
	"cmp"
	"fmt"

	"github.com/zstar-go/zstar/runtime/scene"
)

// Restart plays a primary that the client made itself from its start, on a blank scene. Modules
// keep what the user has done to it, such as the view. It releases the lock.
func (n *Navigator) Restart() { _ = n.restart(n.primary) } // which cannot fail for such a world

// restart is Restart for any file, which may since have linked to another.
func (n *Navigator) restart(old *Server) error {
	source, privacy := old.Again(), n.visit.privacy
	if !old.CanRepeat() {
		return fmt.Errorf("%s cannot be played again", old.Name)
	}
	if old.Ref != "" {
		var err error
		if source, err = n.open(n.user, old.opener, old.Ref); err != nil {
			return err
		}
		source.Name = old.Name // as the user wrote it
	}
	for _, m := range n.client.modules {
		if m.Restart != nil {
			m.Restart()
		}
	}
	if n.join(source, old.opener, old.FirstID()); n.primary.Source == source {
		// What is kept may tell of a file that the last run read.
		n.visit.privacy = privacy
		if old.Ref == "" {
			n.primary.Hold() // the window shows the last run until this one has something to show
		}
	}
	return nil
}

// Restarted reports whether the server came of a Restart.
func (s *Server) Restarted() bool { return s.firstID != 0 }

// FirstID is the ID that the server had before any Restart.
func (s *Server) FirstID() scene.Owner { return cmp.Or(s.firstID, s.id) }
