// Package play is the game's plugin. It predicts the user's own character, aims, plays each
// character's clips and remembers the user's name. The server compiles it too, for Step.
package play

import (
	"slices"
	"strings"

	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/collide"
	"github.com/zstar-go/zstar/sdk/predict"
)

// clipWords are what the clip of each gait may have in its name, best first.
var clipWords = [][]string{{"idle", "stand", "survey"}, {"run", "walk"}, {"jump_idle", "jump", "run", "walk"}}

type game struct {
	h        *sdk.Host
	level    *collide.Level
	body     collide.Character
	player   *predict.Player
	controls map[string]float64
	// me is the object that shows the user's own character. It is 0 until they play.
	me   int
	pose sdk.Pose
	// gaits has each player's object and then its gait, and shown the gaits that are playing.
	gaits []int32
	shown map[int]int
}

// Init starts the plugin.
func Init(h *sdk.Host) error {
	g := &game{h: h, body: NewBody(sdk.Vec3{}), controls: map[string]float64{}, shown: map[int]int{}}
	g.player = predict.New(h, predict.Options{
		Rate: Rate, Input: g.input, Position: func() sdk.Vec3 { return g.body.Position },
		Step: func(in predict.Input) { Step(g.level, &g.body, in) },
	})
	h.OnControl(func(name string, value int) { g.controls[name] = float64(value) / 100 })
	h.OnFrame(g.frame)
	h.OnSubmit(func(_, name string) { h.Store("name", []byte(name)) })
	h.Handle("game.ask", "#", func(sdk.Message) {
		name, _ := h.Load("name")
		h.HudInput("name", "What is your name?", string(name))
		h.HudPlace("name", "center")
		h.HudModal("name", 1)
	})
	h.HandleLatest("game.you", "ii"+collide.StateFormat, func(m sdk.Message) {
		g.me = m.Int(0)
		g.player.Correct(m.Int(1), func() { g.body.SetState(m, 2) })
	})
	h.HandleLatest("game.gaits", "[ni", func(m sdk.Message) { g.gaits = m.Ints(0) })
	return nil
}

func (g *game) input() []float32 {
	eye, c := g.h.ReadEye(), g.controls
	walk := sdk.Pose{Spin: eye.Spin}.Apply(sdk.Vec3{X: c["generic.move.x"], Z: -c["generic.move.z"]})
	var aim sdk.Vec3
	if c["generic.fire"] > 0 {
		aim = eye.Apply(sdk.Vec3{Z: -60})
		if hit, ok := g.h.Ray(eye.Position(), eye.Forward(), 60); ok {
			aim = hit.Point
		}
	}
	return []float32{float32(walk.X), float32(walk.Z), float32(c["game.jump"]), float32(c["generic.fire"]), float32(aim.X), float32(aim.Y), float32(aim.Z)}
}

func (g *game) frame(f sdk.Frame) {
	if g.level == nil {
		mesh, loaded := g.h.ReadMesh(Level)
		if !loaded {
			return
		}
		g.level = NewLevel(collide.NewMesh(mesh.Vertices, mesh.Indices))
	}
	g.h.Object(Lift, Lift, LiftAt(g.h.ReadClock().Seen))
	if _, exists := g.h.ReadPose(g.me); exists {
		g.pose = Facing(&g.body, g.player.Frame(f), g.pose.Spin, min(1, 14*f.Delta))
		g.h.LookTeleport(g.me, g.pose)
		g.animate(g.me, Gait(&g.body))
	}
	for pair := range slices.Chunk(g.gaits, 2) {
		if int(pair[0]) != g.me {
			g.animate(int(pair[0]), int(pair[1]))
		}
	}
}

// animate finds a gait's clip by its name, so that any character serves.
func (g *game) animate(object, gait int) {
	if shown, known := g.shown[object]; known && shown == gait {
		return
	}
	clips := g.h.ReadClips(Character)
	if _, exists := g.h.ReadPose(object); !exists || len(clips) == 0 {
		return
	}
	slices.SortStableFunc(clips, func(a, b sdk.Clip) int { return len(a.Name) - len(b.Name) })
	best := "0"
	for _, word := range slices.Backward(clipWords[gait]) {
		if i := slices.IndexFunc(clips, func(c sdk.Clip) bool { return strings.Contains(strings.ToLower(c.Name), word) }); i >= 0 {
			best = clips[i].Name
		}
	}
	g.h.LookPlay(object, best, 1, 0.15)
	g.shown[object] = gait
}
