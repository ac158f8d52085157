package hud

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
)

const (
	// maxClipButtons leaves room on the HUD for the server's own elements.
	maxClipButtons = 200
	clipFade       = 0.2
	playingColor   = 0x2f9e5b
)

// clipMenu is the buttons that play the clips of an object's model.
type clipMenu struct {
	object, era int
	// model is the one that the buttons are for.
	model *scene.Model
}

func (h *hud) offerClips(c *client.Call) error {
	h.removeClipButtons(c.Server)
	h.sheet(c.Server).menu = &clipMenu{object: c.Int(0), era: h.client.Era()}
	h.updateMenus()
	return nil
}

func (h *hud) removeClipButtons(server *client.Server) {
	h.removeIf(func(e *element) bool { return e.server == server && e.clip > 0 })
}

// updateMenus makes the buttons anew for each menu whose object shows another model.
func (h *hud) updateMenus() {
	s := h.client.Scene
	for server, sheet := range h.sheets {
		menu := sheet.menu
		if menu == nil {
			continue
		}
		var model *scene.Model
		if o := s.Objects.Get(menu.object); o != nil && s.Mesh(o.Mesh) != nil {
			model = s.Mesh(o.Mesh).Model
		}
		if model == menu.model {
			continue
		}
		menu.model = model
		h.removeClipButtons(server)
		if model != nil && len(model.Clips) > 0 {
			h.addClipButtons(server, model.Clips)
			h.playClip(server, 0)
		}
	}
}

func (h *hud) addClipButtons(server *client.Server, clips []scene.Clip) {
	if len(clips) == 1 {
		return
	}
	for i, clip := range clips[:min(len(clips), maxClipButtons)] {
		name := fmt.Sprint("clip ", i)
		if err := h.putNamed(server, name, content{kind: button, text: clip.Name, clip: i + 1}); err != nil {
			server.Place().Report(fmt.Errorf("hud.clips: %w", err))
			return
		}
		e := h.find(server, name)
		e.spot, e.size = spot{anchor: slices.Index(anchors, "topRight")}, 13
	}
}

func (h *hud) playClip(server *client.Server, index int) {
	s, sheet := h.client.Scene, h.sheets[server]
	// Unloaded code takes its objects along without a commit.
	if sheet.menu == nil || s.Objects.Get(sheet.menu.object) == nil {
		return
	}
	id, model := sheet.menu.object, sheet.menu.model
	name := model.Clips[index].Name
	if model.FindClip(name) != &model.Clips[index] { // an earlier one has the same name
		name = strconv.Itoa(index)
	}
	err := s.Animate(id, s.Objects.Edit(id), func(a *scene.Animation) error {
		p := scene.Playback{Clip: name, Since: s.Time, Speed: 1, Start: s.Time, Weight: 1}
		if a.Current() != nil {
			p.Fade = clipFade
		}
		a.Play(p)
		return nil
	})
	if err != nil {
		server.Place().Report(fmt.Errorf("hud.clips: %w", err))
	}
	s.Touch()
	for _, e := range sheet.elements {
		if e.clip > 0 {
			e.color, e.colored = playingColor, e.clip == index+1
		}
	}
	h.stale = true
}
