package actors

import (
	"math"
	"testing"

	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/plugintest"
)

func send(c *plugintest.Client, states ...State) {
	ints, floats := Pack(states)
	c.Send("arena.motion", ints, floats)
	c.Next()
}

func find(c *plugintest.Client, mesh int) (found []sdk.Object) {
	for _, id := range c.Objects() {
		if o, _ := c.Object(id); o.Mesh == mesh {
			found = append(found, o)
		}
	}
	return found
}

func TestRobotWalksLightsUpAndGoes(t *testing.T) {
	c, widest := plugintest.Load(t, "."), 0.0
	c.Send("arena.player", 1, "Bob", 0x0000ff)
	for tick := range 30 {
		send(c, State{ID: 7, Kind: Robot, Owner: 1, Pose: sdk.Pose{Z: -float64(tick) / 4}, Velocity: sdk.Vec3{Z: -7.5}})
		c.Frames(1)
		legs := find(c, LegMesh)
		widest = max(widest, math.Abs(legs[0].Pose.Pitch-legs[1].Pose.Pitch))
	}
	if color := find(c, TorsoMesh)[0].Color; widest < 60 || color != 0x0000ff {
		t.Errorf("its legs part by %v degrees, and its colour is %x", widest, color)
	}
	for _, step := range []struct {
		states         []State
		lights, labels int
	}{
		{[]State{{ID: 7, Kind: Robot, Owner: 1, Flags: Lit}}, 1, 1},
		{[]State{{ID: 7, Kind: Robot, Owner: 1}}, 0, 1},
		{[]State{{ID: 7, Kind: Robot, Owner: 1, Flags: Wrecked}}, 0, 0},
		{[]State{{ID: 8, Kind: Robot, Owner: 1, Flags: Lit}}, 1, 1},
		{nil, 0, 0},
	} {
		send(c, step.states...)
		var dump struct{ Lights, Hud map[string]any }
		if c.Dump(&dump); len(dump.Lights) != step.lights || len(dump.Hud) != step.labels {
			t.Errorf("%v shows as %v", step.states, dump)
		}
	}
	if left := c.Objects(); len(left) > 0 {
		t.Errorf("objects %v are left", left)
	}
}

func TestOwnRobotMovesBeforeTheServerAnswers(t *testing.T) {
	c, body := plugintest.Load(t, "."), NewBody(sdk.Vec3{Y: 50})
	c.Play("controlDef generic.move.z Run 2 -100 100 1")
	c.Send("arena.you", append([]any{0, 7, false, 0.0, false, false}, body.State()...)...)
	send(c, State{ID: 7, Kind: Robot})
	c.Key("w", true)
	c.Frames(1)
	if torso := find(c, TorsoMesh)[0]; torso.World.Z >= 0 {
		t.Errorf("one frame after the key it is at %v", torso.World)
	}
}
