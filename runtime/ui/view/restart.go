package view

import (
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/ui/camera"
)

// keeper gives the user their view back after a restart, unless the world now starts with another camera.
type keeper struct {
	view *View
	// opening is the camera at the first next of opened.
	opening scene.Camera
	opened  *client.Server
	// committing is true during a primary's first next.
	committing bool
	// kept is the user's view, from a restart until that next.
	kept *camera.Controller
}

func (v *View) keepThroughRestarts() {
	k := &keeper{view: v}
	v.client.Add(client.Module{Restart: k.keep, Commit: k.commit, Applied: k.restore})
}

func (k *keeper) keep() {
	if k.opened == k.view.client.Primary() {
		kept := k.view.Camera
		k.kept = &kept
	}
}

func (k *keeper) commit(c *client.Call) {
	k.committing = k.committing || c.Server == c.Client.Primary() && c.Server != k.opened
}

func (k *keeper) restore() {
	if !k.committing {
		return
	}
	v, c := k.view, k.view.client
	if k.kept != nil && c.Primary().Restarted() && c.Scene.Camera.SameView(k.opening) {
		v.Camera.Resume(*k.kept, c.Scene.Camera)
		v.Advance(0)
	}
	*k = keeper{view: v, opening: c.Scene.Camera, opened: c.Primary()}
}
