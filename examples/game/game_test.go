package game

import (
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/zstar-go/zstar/cmd/zstartest"
	"github.com/zstar-go/zstar/examples/game/internal/art"
	play "github.com/zstar-go/zstar/examples/game/plugin"
	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/level"
	"github.com/zstar-go/zstar/sdk/predict"
)

func TestTheStairsTheRampAndTheLiftLeadUp(t *testing.T) {
	files := fstest.MapFS{}
	if _, _, err := art.AddFiles(files, ""); err != nil {
		t.Fatal(err)
	}
	mesh, err := level.Load(files, art.LevelFile)
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		from          sdk.Vec3
		waits, height float64
	}{"stairs": {sdk.Vec3{Z: 2}, 0, 3}, "ramp": {sdk.Vec3{X: -12, Z: 3}, 0, 3}, "lift": {sdk.Vec3{X: 13.5, Z: -5}, 5, 6}} {
		world, body := play.NewLevel(mesh), play.NewBody(c.from.Add(sdk.Vec3{Y: 0.2}))
		for time := 0.0; time < c.waits+3 && body.Position.Z > -10; time += 1.0 / play.Rate {
			in := predict.Input{Time: 4 + time, Values: make([]float32, play.Values)}
			if time >= c.waits {
				in.Values[1] = -1
			}
			play.Step(world, &body, in)
		}
		if p := body.Position; p.Z > -10 || p.Y < c.height || p.Y > c.height+0.1 {
			t.Errorf("%s: it got to %v", name, p)
		}
	}
}

// walker enters a name, and then sends the inputs that walk ahead, with numbers above the plugin's own.
const walker = `
z.every(100, func() { if z.read.object(1000) { z.send("hud.submitted", "name", "Ann") } })
n := 1000000
z.every(20, func() { n++; z.send("predict.inputs", n, [0], [0, z.read.object(1002) ? 0 : -1, 0, 0, 0, 0, 0]) })
z.every(100, func() { if gem := z.read.object(100); gem && !gem.visible { z.log("the gem is gone") } })
`

func TestTheBagIsThereOnTheNextVisit(t *testing.T) {
	dir := zstartest.Folder(t, map[string]string{"walker.tengo": walker})
	demo := zstartest.Command(t, dir, "demo", "game", "--serve", "--listen", "127.0.0.1:0", "--", "-save", filepath.Join(dir, "bags.json")).Start()
	demo.Await("/\n")
	for _, flags := range [][]string{{"--lag", "150"}, nil} {
		client := zstartest.Command(t, dir, append(flags, "--headless", "--dump", "$dump", "--script", "walker.tengo", strings.TrimSpace(demo.Output()))...)
		client.Env = append(client.Env, "XDG_CONFIG_HOME="+dir)
		client.Start().Await("Ann is here")
		if flags != nil {
			client.Await("the gem is gone")
		}
		r := client.Interrupt()
		r.WantErrors()
		if score := r.Get("hud/score/text"); !strings.Contains(score, "Ann · gems 1") {
			t.Errorf("the score is %s", score)
		}
	}
}

// pilgrim sends the inputs that walk up the ramp and through the portal, once.
const pilgrim = `
way := [[-12, 8], [-12, -9], [-10, -9], [-10, -14]]
n := 1000000
z.every(16, func() {
	me := z.read.pose(1001)
	if !me && z.read.object(1000) { z.send("hud.submitted", "name", "Ann") }
	if z.read.pose(1002) && z.read.pose(1002)[1] > 5.9 { z.log("on the tower") }
	if !me || len(way) == 0 { return }
	to := [way[0][0] - me[0], way[0][1] - me[2]]
	if to[0]*to[0] + to[1]*to[1] < 0.3 { way = way[1:] }
	n++
	z.send("predict.inputs", n, [0], [to[0], to[1], 0, 0, 0, 0, 0])
})
`

func TestThePortalLeadsToTheTower(t *testing.T) {
	dir := zstartest.Folder(t, map[string]string{"pilgrim.tengo": pilgrim})
	demo := zstartest.Command(t, dir, "demo", "game", "--serve", "--listen", "127.0.0.1:0").Start()
	demo.Await("/\n")
	client := zstartest.Headless(t, dir, "--script", "pilgrim.tengo", strings.TrimSpace(demo.Output()))
	client.Await("on the tower")
	r := client.Interrupt()
	r.WantErrors()
	if strings.Contains(r.Stdout+r.Stderr, "ticket") || !strings.Contains(r.Get("hud/score/text"), "Ann") {
		t.Errorf("it shows %s, and printed %s", r.Get("hud/score/text"), r.Stdout)
	}
}
