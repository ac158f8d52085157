package arena

import (
	"math"
	"math/rand/v2"
	"testing"

	actors "github.com/zstar-go/zstar/examples/arena/plugin"
	"github.com/zstar-go/zstar/sdk"
)

func TestBotsPlayAWholeRound(t *testing.T) {
	for seed := range uint64(3) {
		g := newGame(seed, 6)
		whole := *g.land
		for !g.over() {
			g.step()
			for _, p := range g.players {
				if !(p.Position.Len() < 100) || p.Position.Y < g.land.height(p.Position)-1.5 {
					t.Fatalf("seed %d, tick %d: %s is at %v", seed, g.tick, p.name, p.Position)
				}
			}
		}
		wrecks, flooded := 0, 0
		for _, p := range g.players {
			wrecks += p.score
		}
		for row := range whole.points {
			for column, was := range whole.points[row] {
				flooded += bit(was.height > dry && g.land.points[row][column].height < 0, 1)
			}
		}
		if wrecks < 15 || wrecks > 60 || flooded < 50 || flooded > 900 {
			t.Errorf("seed %d: %d wrecks and %d flooded points make a dull round or a mad one", seed, wrecks, flooded)
		}
		for g.over() {
			g.step()
		}
		if top := g.ranking()[0]; top.score != 0 || len(g.land.scars) > 0 {
			t.Errorf("the next round starts with a score of %d and %d craters", top.score, len(g.land.scars))
		}
	}
}

func TestCraterStaysAndItsGrassComesBack(t *testing.T) {
	land := newIsland(rand.New(rand.NewPCG(1, 1)))
	at, p := land.corner(26, 38), &land.points[26][38]
	if land.dig(up(at, 5), 2.5); p.height != at.Y {
		t.Error("a blast high in the air dug the ground")
	}
	if land.dig(at, 2.5); math.Abs(land.height(at)-(at.Y-1)) > 1e-9 || p.churned != 1 {
		t.Errorf("the ground went from %v to %+v", at.Y, p)
	}
	for len(land.scars) > 0 {
		land.grow()
	}
	if p.height != at.Y-1 || p.churned != 0 {
		t.Errorf("later it is %+v", p)
	}
}

func TestThereIsAlwaysSomewhereToStand(t *testing.T) {
	g := newGame(1, 0)
	for range 20 {
		g.land.dig(sdk.Vec3{}, 60)
	}
	for range 100 {
		if p := g.land.spot(g.rand); p.Y < dry || inTower(p, actors.BodyRadius) {
			t.Fatalf("got %v", p)
		}
	}
}

func TestTheSeaScoresForWhoeverPushed(t *testing.T) {
	g := newGame(1, 0)
	pusher, victim := g.seat(nil), g.seat(nil)
	victim.Position, victim.shield = sdk.Vec3{X: 29, Y: 1}, 0
	g.explode(&rocket{weapon: launcher, owner: pusher, at: sdk.Vec3{X: 28, Y: 1}})
	if victim.wrecked() || victim.health == fullHealth || victim.Velocity.X < 5 {
		t.Fatalf("the blast left %+v", victim.robot)
	}
	for i := 0; i < 150 && !victim.wrecked(); i++ {
		g.act(victim, dt)
		g.stepPlayer(victim)
	}
	if want := "Rivet sank Sprocket"; pusher.score != 1 || g.news[0].text != want {
		t.Errorf("the score is %d and the news is %v, want %q", pusher.score, g.news, want)
	}
}

func TestDarknessHidesARobotWithItsLampOff(t *testing.T) {
	g := newGame(1, 0)
	p, foe := g.seat(nil), g.seat(nil)
	foe.Position, foe.shield = p.Position.Add(sdk.Vec3{X: 15}), 0
	for _, c := range []struct {
		clock      float64
		lamp, seen bool
	}{{0, false, true}, {nightfall, false, false}, {nightfall, true, true}} {
		if g.clock, foe.lamp = c.clock, c.lamp; g.sees(p, foe) != c.seen {
			t.Errorf("wrong for %+v", c)
		}
	}
}
