package hud

import (
	"maps"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
)

// choice is the last value that the user gave a widget. It outlasts the widget, and a restart of its world.
type choice struct {
	kind  kind
	value float64
}

type choiceKey struct {
	world scene.Owner
	name  string
}

var resizeEvent = &client.Event{Name: "resize", Args: "width, height int", Help: "when the window's size has changed."}

func (h *hud) queries() []client.Query {
	return []client.Query{
		{
			Name: "window", Help: "returns the size of the window, or of a headless run's picture.",
			Func: func(*client.Call) []any { return []any{int(h.view.Width), int(h.view.Height), h.view.Scale} },
			Result: `struct {
				// Width and Height are in the units of the mouse and the HUD.
				Width, Height int
				// Scale is the pixels in one of them.
				Scale float32
			}`,
		},
		{
			Name: "widget", Args: "name string", Func: h.queryChoice, Optional: true,
			Help: "returns the value that the user last gave a widget of this server's, if they have given one, even if the widget is gone.",
			Result: `struct {
				// Kind is "slider", "checkbox" or "picker".
				Kind  string
				Value float64
			}`,
		},
	}
}

func (h *hud) queryChoice(c *client.Call) []any {
	if chosen, ok := h.choices[choiceKey{c.Server.FirstID(), c.Text(0)}]; ok {
		return []any{chosen.kind, chosen.value}
	}
	return nil
}

// forgetChoices drops those of earlier worlds, when a new primary joins.
func (h *hud) forgetChoices(s *client.Server) {
	if s.IsPrimary() && !s.Restarted() {
		maps.DeleteFunc(h.choices, func(key choiceKey, _ choice) bool { return key.world != h.client.User().ID() })
	}
}

func (h *hud) reportSize() {
	if now := [2]int{int(h.view.Width), int(h.view.Height)}; now != h.size {
		h.size = now
		h.client.Raise(h.client.Primary(), resizeEvent.New(now[0], now[1]))
	}
}
