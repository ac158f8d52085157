package play

import (
	"math"

	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/collide"
	"github.com/zstar-go/zstar/sdk/predict"
)

// Rate is the inputs in a second, and Values the numbers in each: the way to walk as x and z, jump,
// fire, and the point that is aimed at.
const (
	Rate   = 60
	Values = 7
)

// The IDs that both sides know. The level and the lift are each a mesh, an object and a part of the collision level.
const (
	Level = iota + 1
	Lift
	Character
)

// NewLevel returns what players walk on.
func NewLevel(mesh *collide.Mesh) *collide.Level {
	level := collide.NewLevel()
	level.Add(Level, mesh, sdk.Pose{}, sdk.Vec3{})
	level.Add(Lift, collide.NewBox(LiftSize), sdk.Pose{}, sdk.Vec3{})
	return level
}

// LiftSize is that of a box.
var LiftSize = sdk.Vec3{X: 3, Y: 0.3, Z: 3}

// LiftAt returns where the lift is at a time by the server's clock, so that it needs no messages.
func LiftAt(time float64) sdk.Pose {
	phase := math.Abs(math.Mod(math.Abs(time), 10) - 5)
	return sdk.Pose{X: 13.5, Y: float64(2*max(0, min(3, phase-1))) - 0.1, Z: -5}
}

// NewBody returns a character at a place.
func NewBody(at sdk.Vec3) collide.Character {
	return collide.Character{Position: at, Radius: 0.4, Height: 1.8, Step: 0.4, Slope: 50}
}

// Step moves a character by one input. The server and the plugin both run it.
func Step(level *collide.Level, c *collide.Character, in predict.Input) {
	const speed, jump, gravity = 6, 8, 22.0
	walk := sdk.Vec3{X: float64(in.Values[0]), Z: float64(in.Values[1])}
	walk = walk.Scale(speed / max(1, walk.Len()))
	c.Velocity = sdk.Vec3{X: walk.X, Y: c.Velocity.Y - gravity/Rate, Z: walk.Z}
	if c.Grounded && in.Values[2] > 0 {
		c.Velocity.Y = jump
	}
	level.Place(Lift, LiftAt(in.Time))
	level.Move(c, 1.0/Rate)
}

// Facing returns the pose of a character that faced some way before. A glTF model looks along +Z.
func Facing(c *collide.Character, at sdk.Vec3, spin, share float64) sdk.Pose {
	if c.Velocity.X != 0 || c.Velocity.Z != 0 {
		spin += math.Remainder(math.Atan2(c.Velocity.X, c.Velocity.Z)*180/math.Pi-spin, 360) * share
	}
	return sdk.Pose{X: at.X, Y: at.Y, Z: at.Z, Spin: spin}
}

// Gait returns 0 for a character that stands, 1 if it runs and 2 in the air.
func Gait(c *collide.Character) int {
	switch {
	case !c.Grounded:
		return 2
	case c.Velocity.Len() > 0.5:
		return 1
	}
	return 0
}
