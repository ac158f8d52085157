package controls

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/settings"
	"github.com/zstar-go/zstar/runtime/ui/input"
)

// preset is the default inputs of a control that many worlds have.
type preset struct {
	low, high string
	// mouse applies only while the mouse is for looking around.
	mouse string
	pad   []string
}

var presets = map[string]preset{
	"generic.turn.x": {"left", "right", settings.MouseX, []string{"pad.rightx"}},
	"generic.turn.y": {"down", "up", settings.MouseY, []string{"pad.righty"}},
	"generic.move.x": {"a", "d", "", []string{"pad.leftx"}},
	"generic.move.z": {"s", "w", "", []string{"pad.lefty"}},
	"generic.fire":   {"", "space", input.MouseLeft, []string{"pad.a", "pad.rt"}},
}

// freeKeys are handed out in this order, and then again in chords. Neighbours
// make a pair. Q and E come late because they also fly the camera.
var freeKeys = func() (all []string) {
	plain := strings.Fields(`f r g t z x c v h y j u k i l o b n m p 1 2 3 4 5 6 7 8 9 0 q e
		comma period minus equal leftbracket rightbracket semicolon apostrophe slash backslash`)
	for _, chord := range []string{"", "shift+", "ctrl+", "ctrl+shift+"} {
		for _, key := range plain {
			all = append(all, chord+key)
		}
	}
	return all
}()

// Bind gives a control the user's own bindings, or its default ones for nil. It
// returns a function that saves them, which should run without the lock.
func (cs *Controls) Bind(name string, bindings []settings.Binding) (save func() error) {
	cs.releaseAll()
	if cs.settings.Bindings[name] = bindings; bindings == nil {
		delete(cs.settings.Bindings, name)
	}
	cs.bound = nil
	return func() error { return cs.settings.SaveBinding(name, bindings) }
}

// Settings returns the user's settings, for reading only.
func (cs *Controls) Settings() *settings.Settings { return cs.settings }

// Keys describes the control's bindings as the user writes them.
func (c *Control) Keys() string {
	if len(c.Bindings) == 0 {
		return "no key"
	}
	words := make([]string, len(c.Bindings))
	for i, b := range c.Bindings {
		words[i] = b.String()
	}
	return strings.Join(words, " ")
}

// mouseLooks reports whether the mouse is for looking around. Where the user
// orbits or flies the camera, it stays with that.
func (cs *Controls) mouseLooks() bool {
	switch cs.client.Scene.Camera.Rig {
	case scene.Fixed, scene.Follow, scene.FirstPerson:
		return true
	}
	return false
}

// codeOrCameraLooks reports whether something other than a control has the mouse captured.
func (cs *Controls) codeOrCameraLooks() bool {
	return cs.client.Scene.Camera.MouseLook || cs.CodeLooks()
}

func (cs *Controls) wants(name string) bool {
	cs.assign()
	return cs.bound[name]
}

func (cs *Controls) suggest(c *client.Call) error {
	const most = 16
	i := slices.IndexFunc(cs.list, func(control *Control) bool { return control.Name == c.Text(0) })
	words := strings.Fields(c.Text(1))
	switch {
	case i < 0:
		return fmt.Errorf("there is no control %q; send its controlDef first", client.Abbreviate(c.Text(0)))
	case len(words) > most || len(c.Text(1)) > maxDescription:
		return fmt.Errorf("more than the limit of %d inputs, or of %d bytes", most, maxDescription)
	}
	bindings := make([]settings.Binding, len(words))
	for j, word := range words {
		var err error
		if bindings[j], err = settings.ParseBinding(word); err != nil {
			return err
		}
	}
	cs.list[i].suggested, cs.bound = bindings, nil
	return nil
}

func (cs *Controls) captures() bool {
	cs.assign()
	return cs.bound[settings.MouseX] || cs.bound[settings.MouseY]
}

// assign brings every control's bindings up to date: the user's first, then the
// world's suggestions and the defaults that those left free, and then a free key for each end that has none.
func (cs *Controls) assign() {
	if cs.bound != nil && cs.looking == cs.mouseLooks() && cs.aiming == cs.codeOrCameraLooks() {
		return
	}
	cs.bound, cs.looking, cs.aiming = map[string]bool{}, cs.mouseLooks(), cs.codeOrCameraLooks()
	var unbound []*Control
	turns := cs.client.Scene.Camera.Rig == scene.FirstPerson
	for _, c := range cs.list {
		own, chosen := cs.settings.Bindings[c.Name]
		if c.Bindings = own; !chosen {
			unbound = append(unbound, c)
		}
		for _, b := range own {
			cs.bound[b.Input] = true
		}
		turns = turns || c.Continuous && strings.HasPrefix(presets[c.Name].mouse, "mouse.")
	}
	unbound = slices.DeleteFunc(unbound, func(c *Control) bool {
		for _, b := range c.suggested {
			cs.give(c, b.Input, b.Reverse)
		}
		return len(c.Bindings) > 0
	})
	free := slices.DeleteFunc(slices.Clone(freeKeys), func(key string) bool { return cs.bound[key] })
	for _, c := range unbound {
		p, generic := presets[c.Name]
		bothWays := c.Continuous && c.Min < 0 && c.Max > 0
		if !generic && bothWays && len(free) > 2 && slices.Index(freeKeys, free[0])%2 == 1 {
			free[0], free[1], free[2] = free[1], free[2], free[0] // this key's neighbour is taken
		}
		for _, end := range []struct {
			key             string
			reverse, needed bool
		}{
			{p.low, true, c.Min < c.rest() && (c.Continuous || p.low != "")},
			{p.high, false, c.Max > c.rest() || !c.Continuous || c.Min == c.Max},
		} {
			if !cs.give(c, end.key, end.reverse) && end.needed && len(free) > 0 {
				cs.give(c, free[0], end.reverse)
				free = free[1:]
			}
		}
		if fires := p.mouse == input.MouseLeft; cs.looking && turns && (c.Continuous || fires) || cs.aiming && fires {
			cs.give(c, p.mouse, false)
		}
		for _, name := range p.pad {
			cs.give(c, name, false)
		}
	}
	for _, c := range cs.list {
		if !c.Continuous { // a key that is already down is not a press
			c.level = int(math.Round(cs.drive(c)))
		}
	}
}

// give binds an input to a control, unless it is in use.
func (cs *Controls) give(c *Control, name string, reverse bool) bool {
	if name == "" || cs.bound[name] {
		return false
	}
	cs.bound[name] = true
	c.Bindings = append(c.Bindings, settings.Binding{Input: name, Reverse: reverse})
	return true
}
