package actors

import (
	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/collide"
)

// Lengths are in metres, times in seconds and angles in degrees.
const (
	// InputRate is how many inputs a person's robot gets in a second.
	InputRate  = 60
	BodyRadius = 0.5
	MaxPitch   = 70
	// Wading is the depth of water that a robot can bear.
	Wading = -0.6
	// Footing is the height of the rock that the lighthouse stands on.
	Footing = 3.2

	runSpeed, jumpSpeed, gravity = 8.5, 9.5, 24
)

// NewLevel returns what robots run into. They float with their heads out.
func NewLevel(ground, lighthouse *collide.Mesh) *collide.Level {
	level := collide.NewLevel()
	level.Add(GroundMesh, ground, sdk.Pose{}, sdk.Vec3{})
	level.Add(LighthouseMesh, lighthouse, sdk.Pose{Y: Footing}, sdk.Vec3{})
	level.Add(0, collide.NewBox(sdk.Vec3{X: 1000, Y: 2, Z: 1000}), sdk.Pose{Y: -2.2}, sdk.Vec3{})
	return level
}

// Wish is what a robot's player wants. Move is level, and no longer than 1.
type Wish struct {
	Move        sdk.Vec3
	Spin, Pitch float64
	Jump, Fire  bool
}

// WishValues is how many values a Wish has as an input.
const WishValues = 6

// WishOf reads an input, whatever a client has put in it.
func WishOf(v []float32) Wish {
	move := sdk.Vec3{X: float64(v[0]), Z: float64(v[1])}
	return Wish{move.Scale(1 / max(1, move.Len())), float64(v[2]), max(-MaxPitch, min(MaxPitch, float64(v[3]))), v[4] > 0, v[5] > 0}
}

// Body is the part of a robot that its own client predicts.
type Body struct {
	collide.Character
	// Jetted is true once it has used the one jump that it has in the air, and Jumping while the button is held.
	Jetted, Jumping bool
}

// NewBody returns one in the air.
func NewBody(at sdk.Vec3) Body {
	return Body{Character: collide.Character{Position: at, Radius: BodyRadius, Height: 1.9, Step: 0.45, Slope: 65}}
}

// Step moves the body on, and reports whether it jumped or fired its jets.
func (b *Body) Step(level *collide.Level, w Wish, seconds float64) (leapt bool) {
	if leapt = w.Jump && !b.Jumping && (b.Grounded || !b.Jetted); leapt {
		if b.Jetted = !b.Grounded; b.Jetted {
			b.Velocity = b.Velocity.Lerp(w.Move.Scale(runSpeed*1.3), 0.7)
		}
		b.Velocity.Y, b.Grounded = jumpSpeed, false
	}
	grip, speed := 12.0, runSpeed
	switch {
	case b.Position.Y < Wading:
		grip, speed = 5, runSpeed*0.6
	case !b.Grounded:
		grip = 1.2
	}
	fall := b.Velocity.Y - float64(gravity*seconds)
	b.Velocity = b.Velocity.Lerp(w.Move.Scale(speed), float64(grip*seconds))
	b.Velocity.Y = fall
	level.Move(&b.Character, seconds)
	b.Jetted, b.Jumping = b.Jetted && !b.Grounded, w.Jump
	return leapt
}

// Sight returns the pose, over a robot's shoulder, through which its camera looks and along which it aims.
func Sight(robot sdk.Pose) sdk.Pose {
	at := sdk.Pose{X: robot.X, Y: robot.Y, Z: robot.Z, Spin: robot.Spin}.Apply(sdk.Vec3{X: 0.8, Y: 2.7})
	return sdk.Pose{X: at.X, Y: at.Y, Z: at.Z, Pitch: robot.Pitch, Spin: robot.Spin}
}
