package arena

import (
	"fmt"
	"math"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/zstar-go/zstar/cmd/zstartest"
	actors "github.com/zstar-go/zstar/examples/arena/plugin"
	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/plugintest"
	"github.com/zstar-go/zstar/sdk/server"
	"github.com/zstar-go/zstar/sdk/wire"
)

// rig is a client that has joined a game whose ticks it asks for.
type rig struct {
	*game
	t      *testing.T
	conn   net.Conn
	reader *wire.Reader
	me     *player
}

func newRig(t *testing.T, robots int) *rig {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	r, s := &rig{game: newGame(1, robots), t: t}, server.New(server.Options{MaxRate: 1e6})
	r.listen(s)
	sendAssets(s.Init)
	s.Handle("tick", "#", func(c *server.Client, _ sdk.Message) {
		if session := r.sessions[c]; session != nil {
			r.me = session.player
		}
		r.now += dt
		r.step()
		r.publish()
		c.Send("ticked")
	})
	go s.Serve(t.Context(), listener) //nolint:errcheck // a failure shows as a lost connection
	if r.conn, err = net.Dial("tcp", listener.Addr().String()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { r.conn.Close() })
	_ = r.conn.SetDeadline(time.Now().Add(zstartest.Patience))
	r.reader = wire.NewReader(r.conn)
	fmt.Fprintln(r.conn, `hello "zstar/1 path=/?name=Ann%0A"`)
	return r
}

// run sends lines before each of some ticks, and returns all that the server sent.
func (r *rig) run(ticks int, lines string) (got []sdk.Message) {
	for range ticks {
		fmt.Fprintln(r.conn, lines+"\ntick")
		for {
			m, err := r.reader.Read()
			if err != nil {
				r.t.Fatal(err)
			}
			if m.Name() == "ticked" {
				break
			}
			got = append(got, wire.Clone(m))
		}
	}
	return got
}

func TestInputsMoveTheRobot(t *testing.T) {
	r := newRig(t, 0)
	r.run(60, "")
	from := r.me.Position
	if r.me.name != "Ann" || r.me.shield == 0 {
		t.Errorf("before any input there is %+v", r.me)
	}
	r.run(1, "predict.inputs 1 [0 0] [0 0 0 0 1 0  0 0 0 0 1 0]")
	if r.me.Position.Y < from.Y+0.2 || !r.me.session.began {
		t.Errorf("a jump took it from %v to %v", from, r.me.Position)
	}
}

func TestCheatCodeWorksOnceARound(t *testing.T) {
	r := newRig(t, 2)
	if r.run(1, "arena.cheat"); r.me.weapon != bigOne || r.storm <= 0 {
		t.Fatalf("the cheat gave %+v", r.me)
	}
	r.storm = 0
	if r.run(1, "arena.cheat"); r.storm > 0 {
		t.Error("it worked twice")
	}
}

func TestClientFollowsTheEndOfARoundAndTheNext(t *testing.T) {
	r, c := newRig(t, 6), plugintest.Load(t, "plugin")
	show := func(ticks int, lines string) {
		for _, m := range r.run(ticks, lines) {
			if name := m.Name(); name != "loadPlugin" && name != "textureSet" && !strings.HasPrefix(name, "snd") {
				c.Play(m.String())
			}
		}
	}
	r.clock = roundTime - 6
	show(60, "arena.cheat")
	show((4+breakTime+6)*actors.TickRate, "")
	c.Frames(30)

	var dump struct {
		Meshes map[int]struct{ Area float64 }
	}
	c.Dump(&dump)
	area := 0.0
	for row := range cells {
		for column := range cells {
			a, b := r.land.corner(row+1, column), r.land.corner(row, column+1)
			for _, tip := range []sdk.Vec3{r.land.corner(row, column), r.land.corner(row+1, column+1)} {
				area += a.Sub(tip).Cross(b.Sub(tip)).Len() / 2
			}
		}
	}
	if got := dump.Meshes[ground].Area; math.Abs(got-area) > 0.01 || len(r.land.scars) == 0 {
		t.Errorf("after %d craters the ground's area is %v, want %v", len(r.land.scars), got, area)
	}
	var shown []sdk.Vec3
	for _, id := range c.Objects() {
		if o, _ := c.Object(id); o.Mesh == actors.TorsoMesh {
			shown = append(shown, flat(o.World))
		}
	}
	for _, p := range r.players {
		if len(shown) != 6 || !slices.ContainsFunc(shown, func(at sdk.Vec3) bool { return at.Sub(flat(p.Position)).Len() < 0.01 }) {
			t.Errorf("%s is at %v, and the client shows %v", p.name, p.Position, shown)
		}
	}
}
