package game

import (
	"fmt"
	"io"
	"net"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/zstar-go/zstar/cmd/zstartest"
	"github.com/zstar-go/zstar/examples/game/internal/art"
	play "github.com/zstar-go/zstar/examples/game/plugin"
	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/level"
	"github.com/zstar-go/zstar/sdk/predict"
	"github.com/zstar-go/zstar/sdk/wire"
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

// visit joins as Ann, with a console that the test types into.
func visit(t *testing.T, dir string, args ...string) (client *zstartest.Process, console io.Writer) {
	zstartest.Write(t, filepath.Join(dir, "ann.tengo"), `z.every(100, func() {
	if z.read.object(1000) { z.send("hud.submitted", "name", "Ann") }
	if gem := z.read.object(100); gem && !gem.visible { z.log("the gem is gone") }
	if me := z.read.pose(1002); me && me[1] > 5.9 { z.log("on the tower") }
})`)
	client = zstartest.Command(t, dir, append(args, "--headless", "--repl", "--dump", "$dump", "--script", "ann.tengo")...)
	client.Env = append(client.Env, "XDG_CONFIG_HOME="+dir)
	console, err := client.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	return client.Start(), console
}

func serve(t *testing.T) (url string) {
	demo := zstartest.Command(t, t.TempDir(), "demo", "game", "--serve", "--listen", "127.0.0.1:0").Start()
	demo.Await("/\n")
	return strings.TrimSpace(demo.Output())
}

func TestTheBagIsThereOnTheNextVisit(t *testing.T) {
	dir, url := t.TempDir(), serve(t)
	for _, walks := range []bool{true, false} {
		client, console := visit(t, dir, url, "--lag", "150")
		if client.Await("Ann is here"); walks {
			fmt.Fprintln(console, "!control generic.move.z 100")
			client.Await("the gem is gone")
		}
		r := client.Interrupt()
		r.WantErrors()
		if score := r.Get("hud/score/text"); !strings.Contains(score, "Ann · gems 1") {
			t.Errorf("the score is %s", score)
		}
	}
}

func TestThePortalLeadsToTheTower(t *testing.T) {
	conn, err := net.Dial("tcp", strings.Trim(strings.TrimPrefix(serve(t), "zstar:"), "/"))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(zstartest.Patience))
	fmt.Fprintln(conn, "hello zstar/1\nhud.submitted name Bob")
	way, link := []sdk.Vec3{{X: -9, Z: 4}, {X: -12, Z: 3}, {X: -12, Z: -9}, {X: -10, Z: -9}, {X: -10, Z: -14}}, ""
	for reader, number := wire.NewReader(conn), 1; link == ""; {
		switch m, err := reader.Read(); {
		case err != nil:
			t.Fatalf("on the way to %v: %v", way[0], err)
		case m.Name() == "primary":
			link = m.Text(0)
		case m.Name() == "game.you" && m.Int(1) == number-1:
			to := way[0].Sub(sdk.Vec3{X: m.Float(2), Z: m.Float(4)})
			if to.Len() < 0.5 && len(way) > 1 {
				way = way[1:]
			}
			step := []float32{float32(to.X), float32(to.Z), 0, 0, 0, 0, 0}
			fmt.Fprintln(conn, wire.Must(predict.Message, number, []int32{0, 0}, append(step, step...)))
			number += 2
		}
	}
	client, _ := visit(t, t.TempDir(), link)
	client.Await("on the tower")
	r := client.Interrupt()
	r.WantErrors()
	if strings.Contains(r.Stdout+r.Stderr, "ticket") || !strings.Contains(r.Get("hud/score/text"), "Bob") {
		t.Errorf("it shows %s, and printed %s", r.Get("hud/score/text"), r.Stdout)
	}
}
