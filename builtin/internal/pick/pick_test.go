package pick

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/builtin/builtintest"
	"github.com/zstar-go/zstar/builtin/internal/base"
	"github.com/zstar-go/zstar/builtin/internal/hud"
	"github.com/zstar-go/zstar/builtin/internal/look"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/ui/input"
	"github.com/zstar-go/zstar/runtime/ui/view"
	"github.com/zstar-go/zstar/sdk/wire"
)

type rig struct {
	*builtintest.Rig
	t      *testing.T
	raised []string
}

// newRig looks from z = 5 at cube 1, which is at the origin. At z = 0, a unit is
// 60 canvas units.
func newRig(t *testing.T) *rig {
	r := &rig{t: t}
	r.Rig = builtintest.New(t, func(c *client.Client, v *view.View) {
		base.Add(c)
		look.Add(c, v)
		hud.Add(c, v)
		Add(c, v)
		c.Add(client.Module{Event: func(_ *client.Server, m wire.Message) { r.raised = append(r.raised, m.String()) }})
	})
	r.Send("objectDef std:cube 1\nobject 1 1 []\ncamera [0 0 5]\nlook.fov 90\nnext")
	r.Sent()
	return r
}

func left(kind input.Kind, x, y float32) input.Event {
	return input.Event{Kind: kind, Name: input.MouseLeft, X: x, Y: y}
}

func move(x, y float32) input.Event { return input.Event{Kind: input.Move, X: x, Y: y} }

func (r *rig) click(x, y float32) { r.Input(left(input.Down, x, y), left(input.Up, x, y)) }

// want compares lines, with their points rounded.
func (r *rig) want(lines []string, want ...string) {
	r.t.Helper()
	var got []string
	for _, line := range lines {
		if before, _, ok := strings.Cut(line, "["); ok {
			m, _ := wire.Parse(line)
			var point []float64
			for _, v := range m.Floats(m.Len() - 1) {
				point = append(point, math.Round(float64(v)*1e4)/1e4+0)
			}
			line = before + fmt.Sprint(point)
		}
		if !strings.HasPrefix(line, "client.") {
			got = append(got, line)
		}
	}
	if !slices.Equal(got, want) {
		r.t.Errorf("\n got %q\nwant %q", got, want)
	}
}

func TestWhatAClickHits(t *testing.T) {
	for _, c := range []struct {
		name, world string
		x, y        float32
		want        string
	}{
		{"the near face", "", 420, 280, "hud.picked 1 [0.3 0.3 0.5]"},
		{"nothing", "", 500, 300, "hud.missed"},
		{"the nearer object", "object 2 1 [0 0 2]\nobject 3 1 [0 0 -2]\nobject 4 1 [0 0 9]", 400, 300, "hud.picked 2 [0 0 2.5]"},
		{"not a box's empty corner", "meshPTS 2 0 [0 0 1 2 0 1 0 2 1]\nmeshTRI 2 0 [0 1 2]\nobject 2 2 []", 500, 200, "hud.missed"},
		{"turned, scaled and carried", "object 2 9 [1 0 0 0 0 90]\nlook.parent 1 2\nlook.scale 1 [4 1 -3]", 400, 300, "hud.picked 1 [0 0 2]"},
		{"flattened", "look.scale 1 [1 1 0]", 412, 300, "hud.picked 1 [0.2 0 0]"},
		{"shrunk to nothing", "look.scale 1 [0]", 400, 300, "hud.missed"},
		{"tiny", "look.scale 1 [0.0002]\ncamera [0 0 0.001]", 400, 300, "hud.picked 1 [0 0 0.0001]"},
		{"huge", "look.scale 1 [1e4]\ncamera [0 0 2e4]", 400, 300, "hud.picked 1 [0 0 5000]"},
		{"from inside", "look.scale 1 [20]", 400, 300, "hud.picked 1 [0 0 -10]"},
		{"where it is shown", "look.smooth 60\nobject 1 1 [9]", 400, 300, "hud.picked 1 [0 0 0.5]"},
		{"not hidden", "look.visible 1 0", 400, 300, "hud.missed"},
		{"not clear", "look.opacity 1 0", 400, 300, "hud.missed"},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := newRig(t)
			r.Send("hud.pick click\n" + c.world + "\nnext")
			r.click(c.x, c.y)
			r.want(r.Sent(), c.want)
		})
	}
}

func TestCodeHearsClicksThatNoServerAskedFor(t *testing.T) {
	r := newRig(t)
	r.Input(move(400, 300))
	r.Frames(1)
	r.click(400, 300)
	r.click(10, 300)
	r.want(r.Sent())
	r.want(r.raised, `pick "click" 1 [0 0 0.5]`, `pick "miss" 0 [0 0 0]`)
}

func TestDragsAndWidgetsAreNotClicks(t *testing.T) {
	r := newRig(t)
	r.Send("hud.pick click")
	r.Input(left(input.Down, 400, 300), move(450, 300), move(400, 300), left(input.Up, 400, 300))
	r.want(r.Sent())
	r.Input(left(input.Down, 400, 300), move(402, 301), left(input.Up, 402, 301))
	r.want(r.Sent(), "hud.picked 1 [0 0 0.5]")
	r.Send("hud.button b Go\nhud.place b center")
	r.click(400, 300)
	r.want(r.Sent(), `hud.clicked "b"`)
}

func TestACapturedMousePicksAtTheCentre(t *testing.T) {
	r := newRig(t)
	r.Send("object 2 1 [0 0 5]\nlook.firstPerson 2 []\nhud.pick hover\nnext")
	r.Client.Do(func() { r.View.Eye() })
	r.click(10, 100)
	r.Frames(1)
	r.want(r.Sent(), "hud.hovered 1 [0 0 0.5]")
	press := left(input.Down, 400, 300)
	press.Captured = true
	r.Input(press)
	r.want(r.Sent(), "hud.picked 1 [0 0 0.5]")
}

func TestHoverReportsEachChangeOnce(t *testing.T) {
	r := newRig(t)
	r.Send("hud.pick hover")
	r.Input(move(410, 300), move(400, 300))
	r.Frames(3)
	r.want(r.Sent(), "hud.hovered 1 [0 0 0.5]")
	r.Want("pick", `{"hovered":{"object":1,"point":[0,0,0.5]},"modes":{"test":"hover"}}`)
	r.Send("look.color 1 255\nhud.pick hover\nnext\nobject 2 1 [0 0 1]\nnext")
	r.want(r.Sent(), "hud.unhovered 1", "hud.hovered 2 [0 0 1.5]")
	r.Send("hud.button b Go\nhud.place b center")
	r.Input(move(401, 300))
	r.Frames(3)
	r.want(r.Sent(), "hud.unhovered 2")
	r.want(r.raised, `pick "hover" 1 [0 0 0.5]`, `pick "leave" 1 [0 0 0.5]`, `pick "hover" 2 [0 0 1.5]`, `pick "leave" 2 [0 0 1.5]`)
}

func TestEachServerChoosesForItself(t *testing.T) {
	r := newRig(t)
	if err := os.WriteFile(filepath.Join(r.Dir, "other.zstar"), []byte("hud.pick hover\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	r.Send("hud.pick click\ncontact other.zstar\nnext")
	r.Sent()
	r.Input(move(400, 300))
	r.Frames(1)
	r.click(10, 300)
	r.want(r.Sent(), "hud.hovered 1 [0 0 0.5]", "hud.missed", "hud.missed")
	r.Send("decontact\nhud.pick always")
	r.WantErrors("off, click or hover")
	r.Want("pick/modes", `{"test":"click"}`)
	r.Send("client.reset\nhud.pick hover\nnext")
	r.Want("pick/modes", `{"test":"hover"}`)
	r.Send("client.reset\nnext")
	r.Want("pick/modes", "{}")
	r.Send("hud.pick click\nhud.pick off")
	r.Want("pick", `{"hovered":null,"modes":{}}`)
}

func TestPickingFollowsThePose(t *testing.T) {
	r := newRig(t)
	r.Send("objectDef " + builtintest.Arm(t) + " 1\nhud.pick click\nlook.play 1 bend 0\nlook.seek 1 2\nnext")
	r.Sent()
	x, y := r.View.Width/2, r.View.Height/2
	r.click(x-1.75*60, y-1.25*60) // on the sword
	r.click(x+0.1*60, y-2.75*60)  // where that rests
	r.Send("look.node 1 sword 0\nnext")
	r.click(x-1.75*60, y-1.25*60)
	r.want(r.Sent(), "hud.picked 1 [-1.75 1.25 0]", "hud.missed", "hud.missed")
}
