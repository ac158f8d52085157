package controls_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/builtin/builtintest"
	"github.com/zstar-go/zstar/builtin/controls"
	"github.com/zstar-go/zstar/builtin/internal/base"
	"github.com/zstar-go/zstar/builtin/internal/look"
	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/settings"
	"github.com/zstar-go/zstar/runtime/ui/input"
	"github.com/zstar-go/zstar/runtime/ui/view"
	"github.com/zstar-go/zstar/runtime/world"
	"github.com/zstar-go/zstar/sdk/wire"
)

const generic = `controlDef generic.turn.x Turn 1 -100 100 1
controlDef generic.turn.y Pitch 2 -100 100 1
controlDef generic.move.x Strafe 3 -10 20 1
controlDef generic.move.z Walk 4 -1 1 1
controlDef generic.fire Fire 5 0 7 0`

type rig struct {
	*builtintest.Rig
	t        *testing.T
	controls *controls.Controls
	settings *settings.Settings
	raised   []string
}

func newRig(t *testing.T, lines string) *rig {
	r := &rig{t: t, settings: settings.Default()}
	r.Rig = builtintest.New(t, func(c *client.Client, v *view.View) {
		base.Add(c)
		look.Add(c, v)
		r.controls = controls.Add(c, v, r.settings)
		c.Add(client.Module{Event: func(_ *client.Server, m wire.Message) { r.raised = append(r.raised, m.String()) }})
	})
	r.Send(lines)
	return r
}

func down(name string) input.Event { return input.Event{Kind: input.Down, Name: name} }
func up(name string) input.Event   { return input.Event{Kind: input.Up, Name: name} }

func axis(name string, value float32) input.Event {
	return input.Event{Kind: input.Axis, Name: name, Value: value}
}

// want passes events, lets two frames go by, and checks the controls' IDs and values.
func (r *rig) want(want string, events ...input.Event) {
	r.t.Helper()
	r.Input(events...)
	r.Frames(2)
	if got := strings.ReplaceAll(strings.Join(r.Sent(), ", "), "control ", ""); got != want {
		r.t.Errorf("sent %q, want %q", got, want)
	}
}

func (r *rig) keys() (keys []string) {
	r.Client.Do(func() {
		for _, c := range r.controls.List() {
			keys = append(keys, c.Keys())
		}
	})
	return keys
}

func (r *rig) bind(name string, bindings ...settings.Binding) {
	r.Client.Do(func() { r.controls.Bind(name, bindings) })
}

func TestDefaultKeys(t *testing.T) {
	r := newRig(t, generic)
	for key, want := range map[string]string{
		"left": "1 -100", "right": "1 100", "down": "2 -100", "up": "2 100", "a": "3 -10", "d": "3 20", "s": "4 -1", "w": "4 1",
	} {
		r.want(want, down(key), input.Event{Kind: input.Repeat, Name: key})
		r.want(want[:2]+"0", up(key))
	}
	r.want("5 7, 5 7", down("space"), up("space"), down("space"), up("space"))
	r.want("1 -100, 1 0", down("left"), down("right"))
	r.want("1 100", up("left"))
	r.Want("controls/generic.fire", `{"id":5,"max":7,"min":0,"type":0}`)
	r.WantErrors()
}

func TestRanges(t *testing.T) {
	for limits, want := range map[string]string{
		"10 50": "1 50, 1 10", "-50 -10": "1 -50, 1 -10", "0 0": "",
		"-9223372036854775808 9223372036854775807": "1 -9223372036854775808, 1 0, 1 9223372036854775807, 1 0",
	} {
		newRig(t, "controlDef generic.turn.x Turn 1 "+limits+" 1").want(want, down("left"), up("left"), down("right"), up("right"))
	}
}

func TestATapLastsForAFrame(t *testing.T) {
	r := newRig(t, generic)
	r.Input(down("w"), up("w"))
	r.Frames(1)
	if got := r.Sent(); !slices.Equal(got, []string{"control 4 1"}) {
		t.Errorf("sent %q", got)
	}
	r.want("4 0")
}

func TestLosingFocusReleases(t *testing.T) {
	r := newRig(t, generic)
	r.want("4 1, 1 100", down("w"), axis("pad.rightx", 1))
	r.want("1 0, 4 0", input.Event{Kind: input.FocusLost})
	r.want("", up("w"))
}

func TestGamepad(t *testing.T) {
	r := newRig(t, generic)
	r.settings.DeadZone, r.settings.InvertGamepad = 0.2, true
	r.want("", axis("pad.rightx", 0.19), axis("pad.rightx", -0.1))
	r.want("1 50, 1 -100, 1 0", axis("pad.rightx", 0.6), axis("pad.rightx", -1), axis("pad.rightx", 0.05))
	r.want("3 10, 3 -5", axis("pad.leftx", 0.6), axis("pad.leftx", -0.6))
	r.want("2 -100", axis("pad.righty", 1))
	r.want("5 7", axis("pad.rt", 0.62), axis("pad.rt", 0.58), axis("pad.rt", 0.62), axis("pad.rt", 0))
	r.want("5 7", down("pad.a"), up("pad.a"))
}

func TestMouseLook(t *testing.T) {
	r := newRig(t, generic)
	captured := func() (is bool) {
		r.Client.Do(func() { is = r.View.Captured() })
		return is
	}
	if r.want("", down("mouse1"), up("mouse1")); captured() {
		t.Error("the mouse is captured although the user orbits with it")
	}
	r.Send("camera [0 0 5]\nnext")
	r.want("", input.Event{Kind: input.Move, DX: 5})
	if r.want("", down("mouse1"), up("mouse1")); !captured() {
		t.Fatal("a click did not capture the mouse")
	}
	move := input.Event{Kind: input.Move, DX: 2, DY: 1, Captured: true}
	r.want("1 20, 2 -10, 1 0, 2 0", move, move)
	r.settings.Sensitivity, r.settings.InvertMouse = 2, true
	r.want("1 20, 2 10, 1 0, 2 0", move)
	r.want("5 7", input.Event{Kind: input.Down, Name: "mouse1", Captured: true})
	if r.Input(down("escape")); captured() {
		t.Error("Escape did not free the mouse")
	}
}

func TestWheel(t *testing.T) {
	r := newRig(t, "controlDef zoom Zoom 1 -5 5 1")
	r.bind("zoom", settings.Binding{Input: "wheelup"}, settings.Binding{Input: "wheeldown", Reverse: true})
	r.want("1 5, 1 0, 1 5, 1 0", input.Event{Kind: input.Wheel, DY: 2})
	r.want("", input.Event{Kind: input.Wheel, DY: -0.5})
	r.want("1 -5, 1 0", input.Event{Kind: input.Wheel, DY: -0.5})
}

func TestEveryControlGetsKeysOfItsOwn(t *testing.T) {
	r := newRig(t, generic)
	for id := 10; id < 70; id++ {
		r.Send(fmt.Sprintf("controlDef c%d C %d -1 1 1", id, id))
	}
	for i, keys := range r.keys()[5:] {
		if len(strings.Fields(keys)) != 2 {
			t.Fatalf("control %d has %q", i+10, keys)
		}
		for j, chord := range strings.Fields(strings.TrimPrefix(keys, "-")) {
			e := down(chord[strings.LastIndex(chord, "+")+1:])
			if strings.Contains(chord, "shift+") {
				e.Mods |= input.Shift
			}
			if strings.Contains(chord, "ctrl+") {
				e.Mods |= input.Ctrl
			}
			r.want(fmt.Sprintf("%d %d, %[1]d 0", i+10, 2*j-1), e, up(e.Name))
		}
	}
}

func TestAnAxisGetsNeighbouringKeys(t *testing.T) {
	r := newRig(t, "controlDef a A 1 0 1 0\ncontrolDef b B 2 -1 1 1\ncontrolDef c C 3 0 9 1\ncontrolDef d D 4 -9 0 1")
	if got := r.keys(); !slices.Equal(got, []string{"f", "-g t", "r", "-z"}) {
		t.Errorf("keys %q", got)
	}
}

func TestTheUsersBindingWins(t *testing.T) {
	r := newRig(t, "controlDef generic.move.z Walk 1 -1 1 1\ncontrolDef jump Jump 2 0 1 0")
	r.want("1 1", down("w"))
	r.bind("jump", settings.Binding{Input: "w"})
	if got := r.keys(); !slices.Equal(got, []string{"-s f pad.lefty", "w"}) {
		t.Errorf("keys %q", got)
	}
	r.want("1 0, 2 1", up("w"), down("w"), up("w"))
	r.bind("jump")
	if got := r.keys(); !slices.Equal(got, []string{"-s w pad.lefty", "f"}) {
		t.Errorf("keys %q", got)
	}
}

func TestRedefiningAHeldControl(t *testing.T) {
	r := newRig(t, generic)
	r.want("4 1, 5 7", down("w"), down("space"))
	r.Send(generic)
	r.want("4 0", up("w"))
}

func TestBadDefinitions(t *testing.T) {
	r := newRig(t, `controlDef "" x 1 0 1 0`+"\ncontrolDef a x 1 2 1 0\ncontrolDef a x 1 0 1 2\ncontrolDef "+strings.Repeat("a", 201)+" x 1 0 1 0")
	r.WantErrors("the name is empty", "2 is above 1", "not 2", "limit of 200 bytes")
	r.Want("controls", "{}")
	for id := range 1025 {
		r.Send(fmt.Sprintf("controlDef c%d C %d 0 1 0", id, id))
	}
	r.WantErrors("limit of 1024 controls")
}

func TestControlsGoWithTheirServer(t *testing.T) {
	r := newRig(t, generic)
	r.Client.Do(func() { r.Client.Join(world.Text("other", "", asset.Requester{})) })
	r.Want("controls", "{}")
}

func TestEventsForCode(t *testing.T) {
	r := newRig(t, generic)
	move := input.Event{Kind: input.Move, X: 5, Y: 6, DX: 1, DY: 2}
	r.want("5 7",
		up("x"), down("space"), input.Event{Kind: input.Text, Text: " "}, up("space"), down("k"),
		input.Event{Kind: input.Down, Name: "mouse2", X: 3, Y: 4}, move, move, input.Event{Kind: input.Wheel, X: 5, Y: 6, DY: -1},
		axis("pad.lt", 1), down("pad.y"))
	r.Input(input.Event{Kind: input.FocusLost})
	want := []string{
		`key "space" 1`, `control "generic.fire" 5 7`, `key "space" 0`, `key "k" 1`,
		`mouse "down" "mouse2" 3 4 0 0`, `mouse "wheel" "" 5 6 0 -1`, `gamepad "pad.lt" 1`, `gamepad "pad.y" 1`,
		`mouse "move" "" 5 6 2 4`, `key "k" 0`, `mouse "up" "mouse2" 5 6 0 0`, `gamepad "pad.y" 0`, `gamepad "pad.lt" 0`,
	}
	if got := strings.ReplaceAll(strings.Join(r.raised, "\n"), ".0", ""); got != strings.Join(want, "\n") {
		t.Errorf("got:\n%s", got)
	}
}

func TestSuggestedInputsYieldToTheUsers(t *testing.T) {
	r := newRig(t, "controlDef generic.fire Fire 1 0 1 0\ncontrolDef jump Jump 2 0 1 0\nclient.bind jump \"space pad.a\"")
	r.want("2 1", down("space"), up("space"))
	r.bind("generic.fire", settings.Binding{Input: "space"})
	r.want("1 1", down("space"), up("space"))
	r.Send("client.bind jump enter\nclient.bind leap x")
	r.WantErrors("zstar's own key", `no control "leap"`)
}
