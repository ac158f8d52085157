package fx

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/builtin/builtintest"
	"github.com/zstar-go/zstar/builtin/internal/base"
	"github.com/zstar-go/zstar/builtin/internal/look"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/ui/input"
	"github.com/zstar-go/zstar/runtime/ui/view"
)

// newRig returns a world that has object 1 and light 1.
func newRig(t testing.TB) *builtintest.Rig {
	r := builtintest.New(t, func(c *client.Client, v *view.View) {
		base.Add(c)
		look.Add(c, v)
		Add(c, v)
	})
	r.Send("objectDef std:cube 1\nobject 1 1 []\nlight 1 0 [0 5 0]\nnext")
	return r
}

func TestEachPropertyGoesHalfwayAndArrives(t *testing.T) {
	for _, c := range []struct{ send, path, half, end string }{
		{"fx.move 1 [2 4 6] 1", "objects/1/pose", "[1,2,3,0,0,0]", "[2,4,6,0,0,0]"},
		{"fx.move 1 [0 0 0 0 0 720] 1", "objects/1/pose", "[0,0,0,0,0,360]", "[0,0,0,0,0,720]"},
		{"fx.scale 1 [3] 1", "look/objects/1/scale", "[2,2,2]", "[3,3,3]"},
		{"fx.scale 1 [3 5] 1", "look/objects/1/scale", "[2,3,1]", "[3,5,1]"},
		{"fx.color 1 0x01ff01 1", "look/objects/1/color", fmt.Sprint(0x80ff80), fmt.Sprint(0x01ff01)},
		{"fx.fade 1 0 1", "look/objects/1/opacity", "0.5", "0"},
		{"fx.glow 1 4 1", "look/objects/1/glow", "2", "4"},
		{"fx.light 1 5 1", "look/lights/1/strength", "3", "5"},
		{"fx.move 1 [8] 1 in", "objects/1/pose", "[1,0,0,0,0,0]", "[8,0,0,0,0,0]"},
		{"fx.fade 1 0 1 out remove", "look/objects/1/opacity", "0.125", ""},
		{`fx.light 1 0 1 "" remove`, "lights/1/type", "0", ""},
		{"fx.remove 1 1", "objects/1/mesh", "1", ""},
	} {
		t.Run(c.send, func(t *testing.T) {
			r := newRig(t)
			r.Send(c.send)
			r.Frames(30)
			r.Want(c.path, c.half)
			r.Frames(30)
			r.Want(c.path, c.end)
			r.Want("fx/tweens", "[]")
			r.WantErrors()
		})
	}
}

func TestEasingsRunFromZeroToOneWithoutJumps(t *testing.T) {
	for name, ease := range easings {
		if math.Abs(ease(0)) > 1e-9 || math.Abs(ease(1)-1) > 1e-9 {
			t.Errorf("%s runs from %g to %g", name, ease(0), ease(1))
		}
		for at := 0.0; at < 0.999; at += 0.001 {
			if math.Abs(ease(at+0.001)-ease(at)) > 0.03 || name == "bounce" && ease(at) > 1+1e-9 {
				t.Errorf("%s goes from %g to %g at %g", name, ease(at), ease(at+0.001), at)
			}
		}
	}
}

func TestRepeats(t *testing.T) {
	r := newRig(t)
	r.Send("fx.move 1 [4] 1 linear loop\nfx.glow 1 4 1 linear pingpong")
	r.Frames(75)
	r.Want("objects/1/pose", "[1,0,0,0,0,0]")
	r.Want("look/objects/1/glow", "3")
	r.Send("fx.stopObject 1")
	r.Frames(10)
	r.Want("objects/1/pose", "[1,0,0,0,0,0]")
}

func TestATweenStartsWithItsBatch(t *testing.T) {
	r := newRig(t)
	r.Send("object 2 1 [2]\nfx.move 2 [4] 1")
	r.Frames(100)
	r.Want("fx/tweens", "[]")
	r.Send("next")
	r.Frames(29)
	r.Want("objects/2/pose", "[3,0,0,0,0,0]")
	r.Want("fx/tweens", `[{"easing":"smooth","elapsed":0.5,"ending":"stay","object":2,"property":"pose","seconds":1,"to":[4]}]`)
	r.WantErrors()
}

func TestTheLaterWordWins(t *testing.T) {
	r := newRig(t)
	r.Send("fx.move 1 [2] 1 linear remove")
	r.Frames(30)
	r.Send("fx.move 1 [5] 1")
	r.Frames(30)
	r.Want("objects/1/pose", "[3,0,0,0,0,0]")

	r.Send("fx.fade 1 0 1 linear remove\nnext\nrm obj 1\nobject 1 1 [9]\nnext")
	r.Frames(90)
	r.Want("objects/1/pose", "[9,0,0,0,0,0]")
	r.Want("look/objects/1", "")
}

func TestAMoveLeavesASpinAlone(t *testing.T) {
	r := newRig(t)
	r.Send("look.velocity 1 [0 0 0 0 0 60]\nfx.move 1 [0 2 0] 1\nnext")
	r.Frames(59)
	r.Want("objects/1/pose", "[0,2,0,0,0,60]")
}

func TestAMoveStartsFromWhatIsShown(t *testing.T) {
	r := newRig(t)
	r.Send("look.smooth 1\nobject 1 1 [4]\nnext")
	r.Frames(29)
	r.Send("fx.move 1 [0] 1")
	r.Frames(30)
	r.Want("objects/1/pose", "[1,0,0,0,0,0]")
	r.Want("look/objects/1/shown", "")
}

func TestTheCameraStartsFromWhereTheUserHasIt(t *testing.T) {
	for _, rig := range []string{"", "camera [0 0 9]\nlook.orbit [0 0 0]", "camera [0 0 9]"} {
		r := newRig(t)
		eye := func() (at [3]float32) {
			r.Client.Do(func() { at = r.View.Eye().Position() })
			return at
		}
		r.Send(rig + "\nnext")
		eye()
		r.Input(input.Event{Kind: input.Wheel, DY: -5})
		from := eye()
		r.Send("fx.camera [0 0 40] 1")
		r.Frames(30)
		if got, want := eye()[2], (from[2]+40)/2; math.Abs(float64(got-want)) > 1e-3 {
			t.Errorf("after %q, halfway from %v is at z = %g, want %g", rig, from, got, want)
		}
	}
}

func TestBadArguments(t *testing.T) {
	r := newRig(t)
	for _, c := range [][2]string{
		{"fx.move 9 [1] 1", "there is no object 9"},
		{"fx.light 9 1 1", "there is no light 9"},
		{"fx.trail 9 fire", "there is no object 9"},
		{"fx.move 1 [1] -1", "the time must be from 0 to 3600"},
		{"fx.move 1 [1] 1 wobbly", `back, bounce, elastic, in, linear, out, smooth, not "wobbly"`},
		{"fx.move 1 [1] 1 in never", "the ending must be one of"},
		{"fx.move 1 [1] 0 in loop", "0.01 seconds at least"},
		{"fx.fade 1 2 1", "the opacity must be from 0 to 1"},
		{"fx.color 1 -1 1", "a colour is from"},
		{"fx.camera [1] 1 in remove", "cannot be removed"},
		{"fx.burst [] -1 200001", "the count must be from 0 to 200000"},
		{"fx.burst [] -1 0 0 0 lava", "the style must be one of"},
		{`fx.emitter "" fire []`, "a name must have"},
		{"fx.shake 21", "the strength must be"},
		{"fx.flash 0 61", "the time must be"},
	} {
		r.Send(c[0])
		r.WantErrors(c[1])
	}
	r.Want("fx", nothing)
}

func TestHugeValuesStayFinite(t *testing.T) {
	r := newRig(t)
	r.Send("object 1 1 [-3e38]\nfx.move 1 [3e38] 1 elastic\nfx.fade 1 0 1 back\nfx.trail 1 sparks [3e38] -1 0 1e6 1e6\nnext")
	for range 60 {
		r.Frames(1)
		if opacity := r.Dump("look/objects/1/opacity"); strings.HasPrefix(opacity, "-") {
			t.Fatalf("the opacity is %s", opacity)
		}
	}
	r.Want("look/objects/1/opacity", "0")
}

func TestTheLimitOnTweens(t *testing.T) {
	r := newRig(t)
	var lines strings.Builder
	for id := range maxTweens/2 + 1 {
		fmt.Fprintf(&lines, "object %d 1 []\nfx.glow %[1]d 1 9\nfx.remove %[1]d 9\n", id)
	}
	r.Send(lines.String() + "fx.glow 0 2 9\nnext")
	r.WantErrors("fx.glow: more than the limit of 100000 tweens", "fx.remove: more than the limit")
}
