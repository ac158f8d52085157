// Package effects_test runs the gallery on the default stage.
package effects_test

import (
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/sdk/plugintest"
)

// state is the part of the dump that the tests read.
type state struct {
	Objects map[int]struct{ Pose [6]float64 }
	Meshes  map[int]struct {
		Triangles int
		Area      float64
	}
	Fx struct {
		Particles int
		Shake     float64
		Flash     any
	}
	Hud           map[string]struct{ Rect [4]float64 }
	Look, Shaders map[string]any
}

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func start(t *testing.T, file string) *plugintest.Client {
	c := plugintest.New(t, ".")
	c.Play(read(t, "../../cmd/zstar/stage.zstar"))
	c.Send("loadScript", file)
	c.Next()
	return c
}

func dump(c *plugintest.Client) (s state) {
	c.Dump(&s)
	return s
}

// Any error that the client reports fails this too.
func TestEveryScriptMovesAndReloads(t *testing.T) {
	files, _ := filepath.Glob("*.tengo")
	if len(files) == 0 {
		t.Fatal("there are no scripts")
	}
	for _, file := range files {
		t.Run(file, func(t *testing.T) {
			if !strings.Contains(read(t, "README.md"), "("+file+")") {
				t.Error("the README lacks it")
			}
			c := start(t, file)
			first := dump(c)
			c.Frames(90)
			if len(first.Shaders) == 0 && reflect.DeepEqual(first, dump(c)) {
				t.Error("nothing moved")
			}
			c.Send("loadScript", file)
			c.Next()
			if got := len(c.Objects()); got != len(first.Objects) {
				t.Errorf("there are %d objects after a reload, not %d", got, len(first.Objects))
			}
		})
	}
}

func TestExplosion(t *testing.T) {
	c := start(t, "explosion.tengo")
	if fx := dump(c).Fx; fx.Particles != 300 || fx.Shake == 0 || fx.Flash == nil {
		t.Errorf("the effects are %+v", fx)
	}
}

func TestSpaceLaunchesARocket(t *testing.T) {
	c := start(t, "fireworks.tengo")
	before := len(c.Objects())
	c.Key("space", true)
	c.Key("space", false)
	c.Frames(1)
	if got := len(c.Objects()) - before; got != 1 {
		t.Errorf("%d rockets went up", got)
	}
}

func TestClickMovesTheRipples(t *testing.T) {
	// About the middle, each pillar is as high as the one opposite.
	lopsided := func(s state) bool {
		sum := 0.0
		for _, o := range s.Objects {
			sum += o.Pose[0] * o.Pose[1]
		}
		return math.Abs(sum) > 0.01
	}
	c := start(t, "ripples.tengo")
	before := lopsided(dump(c))
	c.Click(550, 330)
	c.Frames(1)
	if after := lopsided(dump(c)); before || !after {
		t.Errorf("lopsided before the click: %v, and after it: %v", before, after)
	}
}

func TestSliderTiesAnotherKnot(t *testing.T) {
	c := start(t, "knot.tengo")
	knot, before := c.Objects()[0], dump(c)
	rect := before.Hud["around"].Rect
	c.Click(rect[0]+rect[2]*0.9, rect[1]+rect[3]*0.8)
	c.Frames(2)
	if was, now := before.Meshes[knot], dump(c).Meshes[knot]; now.Triangles != 360*14*2 || now.Area < 2*was.Area {
		t.Errorf("the mesh went from %+v to %+v", was, now)
	}
}

func TestTintIsACommandAndAMessage(t *testing.T) {
	c := start(t, "portal.tengo")
	for line, want := range map[string]int{`tclcmd "tint 120"`: 0xa8ffa8, "tint 240": 0xa8a8ff} {
		c.Play(line + "\nnext")
		if nozzle, _ := c.Object(c.Objects()[0]); nozzle.Color != want {
			t.Errorf("%s gave the colour %06x", line, nozzle.Color)
		}
	}
}

func TestLessonQuotesTheGallery(t *testing.T) {
	unindented := strings.NewReplacer("\t", "")
	files, _ := filepath.Glob("*.tengo")
	gallery := ""
	for _, file := range files {
		gallery += unindented.Replace(read(t, file))
	}
	for _, rest := range strings.Split(read(t, "../../docs/effects.md"), "```go\n")[1:] {
		if code, _, _ := strings.Cut(rest, "```"); !strings.Contains(gallery, unindented.Replace(code)) {
			t.Errorf("no script has:\n%s", code)
		}
	}
}
