package hud

import (
	"fmt"
	"slices"
	"testing"

	"github.com/zstar-go/zstar/runtime/ui/input"
)

func (r *rig) mouse(kind input.Kind, x, y float32) {
	e := input.Event{Kind: kind, X: x, Y: y}
	if kind != input.Move {
		e.Name = input.MouseLeft
	}
	r.Input(e)
}

func (r *rig) click(x, y float32) {
	r.mouse(input.Down, x, y)
	r.mouse(input.Up, x, y)
}

func (r *rig) middle(name string) (x, y float32) {
	at := r.rect(name)
	return at.X + at.W/2, at.Y + at.H/2
}

func (r *rig) wantSent(want ...string) {
	r.t.Helper()
	if got := r.Sent(); !slices.Equal(got, want) {
		r.t.Errorf("sent:\n got %q\nwant %q", got, want)
	}
}

func TestButtonsAndCheckboxesReport(t *testing.T) {
	r := newRig(t)
	r.Send("hud.button \"a \\\"b\\\"\" Go\nhud.checkbox c Sound")
	r.click(r.middle(`a "b"`))
	r.click(r.middle("c"))
	r.click(r.middle("c"))
	r.wantSent(`hud.clicked "a \"b\""`, `hud.changed "c" 1`, `hud.changed "c" 0`)
	if want := []string{`widget "a \"b\"" 1.0`, `widget "c" 1.0`, `widget "c" 0.0`}; !slices.Equal(r.raised, want) {
		t.Errorf("raised %q, want %q", r.raised, want)
	}
}

func TestAPressThatIsNoClick(t *testing.T) {
	for name, between := range map[string]func(*rig){
		"let go elsewhere": func(r *rig) { r.mouse(input.Up, 700, 500) },
		"focus lost":       func(r *rig) { r.Input(input.Event{Kind: input.FocusLost}) },
		"removed":          func(r *rig) { r.Send("hud.remove b") },
		"hidden":           func(r *rig) { r.Send("hud.visible b 0") },
		"another kind":     func(r *rig) { r.Send("hud.checkbox b Anything") },
		"another name":     func(r *rig) { r.Send("hud.clear\nhud.button c Go") },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.Send("hud.button b Go")
			x, y := r.middle("b")
			r.mouse(input.Down, x, y)
			between(r)
			r.mouse(input.Up, x, y)
			r.wantSent()
		})
	}
}

func TestAClickSurvivesAHUDThatIsSentAgain(t *testing.T) {
	r := newRig(t)
	r.Send("hud.button b Go")
	x, y := r.middle("b")
	r.mouse(input.Down, x, y)
	r.Send("hud.clear\nnext\nhud.button b Go")
	r.mouse(input.Up, x, y)
	r.wantSent(`hud.clicked "b"`)
}

func TestASliderFollowsTheMouseAndNotTheServer(t *testing.T) {
	r := newRig(t)
	r.Send("hud.slider s Speed 0 -10 20 0.5")
	x, y := r.middle("s")
	r.mouse(input.Down, x, y)
	r.wantSent(`hud.changed "s" 5.0`)

	r.Send("hud.slider s Speed 1 -10 20 0.5")
	r.Want("hud/s/value", "5")
	r.mouse(input.Move, x+30, 400)
	r.mouse(input.Move, 790, 400)
	r.Frames(2)
	r.wantSent(`hud.changed "s" 20.0`)

	r.Send("hud.value s 15") // the server's own limit
	r.Want("hud/s/value", "20")
	r.mouse(input.Up, 790, 400)
	r.Want("hud/s/value", "15")

	r.mouse(input.Down, x, y)
	r.mouse(input.Move, -50, y)
	r.mouse(input.Up, -50, y)
	r.wantSent(`hud.changed "s" 5.0`, `hud.changed "s" -10.0`)
}

func TestSliderValuesAreRound(t *testing.T) {
	for _, c := range []struct {
		scale    scale
		fraction float64
		want     string
	}{
		{scale{0, 1, 0.1}, 0.31, "0.3 0.3"},
		{scale{0, 1, 0}, 0.5012, "0.5 0.50"},
		{scale{0.25, 9, 1}, 0.2, "2.25 2.25"},
		{scale{-3.14159, 3.14159, 0}, 0.4999, "0 0.00"},
		{scale{0, 1000, 0}, 0.5012, "500 500"},
		{scale{0, 0.001, 0}, 0.37, "0.00037 0.00037"},
		{scale{0, 10, 4}, 0.99, "8 8"},
	} {
		value := c.scale.at(c.fraction)
		if got := fmt.Sprint(value, " ", c.scale.format(value)); got != c.want {
			t.Errorf("%v at %g is %s, want %s", c.scale, c.fraction, got, c.want)
		}
	}
}

func TestWhatInputReachesTheWorld(t *testing.T) {
	r := newRig(t)
	r.Send("hud.button b Go\nhud.text t Score\nhud.place t right")
	bx, by := r.middle("b")
	tx, ty := r.middle("t")
	for i, c := range []struct {
		event  input.Event
		passes bool
	}{
		{input.Event{Kind: input.Move, X: bx, Y: by}, false},
		{input.Event{Kind: input.Wheel, X: bx, Y: by}, false},
		{input.Event{Kind: input.Down, Name: "w", X: bx, Y: by}, true},
		// A drag of the camera starts on text, and goes on over a widget.
		{input.Event{Kind: input.Down, Name: input.MouseLeft, X: tx, Y: ty}, true},
		{input.Event{Kind: input.Move, X: bx, Y: by}, true},
		{input.Event{Kind: input.Up, Name: input.MouseLeft, X: bx, Y: by}, true},
		{input.Event{Kind: input.Down, Name: input.MouseLeft, X: bx, Y: by, Captured: true}, true},
		{input.Event{Kind: input.Up, Name: input.MouseLeft, X: bx, Y: by, Captured: true}, true},
		{input.Event{Kind: input.Down, Name: input.MouseLeft, X: bx, Y: by}, false},
		{input.Event{Kind: input.Move, X: 400, Y: 400}, false},
	} {
		r.passed = 0
		if r.Input(c.event); (r.passed == 1) != c.passes {
			t.Errorf("event %d reached the world %d times", i, r.passed)
		}
	}
	r.wantSent()
}

func TestATallPanelScrolls(t *testing.T) {
	r := newRig(t)
	for i := range 40 {
		r.Send(fmt.Sprintf("hud.button %d Go", i))
	}
	x, y := r.middle("0")
	r.Input(input.Event{Kind: input.Wheel, X: x, Y: y, DY: -1000})
	r.click(r.middle("39"))
	r.wantSent(`hud.clicked "39"`)
	r.Input(input.Event{Kind: input.Wheel, X: x, Y: y, DY: 1000})
	r.click(x, y)
	r.wantSent(`hud.clicked "0"`)
}
