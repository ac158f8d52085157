package actors

import (
	"math"

	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/collide"
	"github.com/zstar-go/zstar/sdk/predict"
)

const (
	// CameraDistance is how far behind its robot a camera likes to be.
	CameraDistance = 7.5
	// RestPitch has the camera look a little down.
	RestPitch = -11
	// turnSpeed is that of the arrows and the stick, in degrees a second.
	turnSpeed = 150
)

// pilot predicts the user's own robot, and holds the camera.
type pilot struct {
	h        *sdk.Host
	player   *predict.Player
	controls map[string]float64
	body     Body
	// entity is that of the robot's present life.
	entity  int
	wrecked bool
	level   *collide.Level
	// dug is true from a change of the ground until its commit, and stale from then until it is read.
	dug, stale         bool
	spin, pitch, reach float64
}

func newPilot(h *sdk.Host) *pilot {
	p := &pilot{h: h, controls: map[string]float64{}, level: collide.NewLevel(), body: NewBody(sdk.Vec3{})}
	p.player = predict.New(h, predict.Options{
		Rate: InputRate, Input: p.input, Position: func() sdk.Vec3 { return p.body.Position },
		Step: func(in predict.Input) {
			wish := WishOf(in.Values)
			if p.wrecked {
				wish = Wish{}
			}
			p.body.Step(p.level, wish, 1.0/InputRate)
		},
	})
	h.OnControl(func(name string, value int) { p.controls[name] = float64(value) / 100 })
	h.OnLook(func(right, down float64) { p.turn(-right*180/math.Pi, -down*180/math.Pi) })
	h.Handle("arena.dug", "#", func(sdk.Message) { p.dug = true })
	h.OnCommit(func() { p.dug, p.stale = false, p.stale || p.dug })
	h.Handle("arena.you", "iiifii"+collide.StateFormat, func(m sdk.Message) {
		if m.Int(1) != p.entity {
			p.entity, p.spin, p.pitch = m.Int(1), m.Float(3), RestPitch
		}
		p.player.Correct(m.Int(0), func() {
			p.wrecked, p.body.Jetted, p.body.Jumping = m.Int(2) != 0, m.Int(4) != 0, m.Int(5) != 0
			p.body.SetState(m, 6)
		})
	})
	return p
}

func (p *pilot) turn(left, up float64) {
	p.spin, p.pitch = math.Remainder(p.spin+left, 360), max(-MaxPitch, min(MaxPitch, p.pitch+up))
}

func (p *pilot) input() []float32 {
	c := p.controls
	move := sdk.Pose{Spin: p.spin}.Apply(sdk.Vec3{X: c["generic.move.x"], Z: -c["generic.move.z"]})
	return []float32{float32(move.X), float32(move.Z), float32(p.spin), float32(p.pitch), float32(c["arena.jump"]), float32(c["generic.fire"])}
}

func (p *pilot) readLevel() {
	ground, hasGround := p.h.ReadMesh(GroundMesh)
	tower, hasTower := p.h.ReadMesh(LighthouseMesh)
	if p.stale = !hasGround || !hasTower; !p.stale {
		p.level = NewLevel(collide.NewMesh(ground.Vertices, ground.Indices), collide.NewMesh(tower.Vertices, tower.Indices))
	}
}

// frame moves the robot and its camera, and returns the robot's pose.
func (p *pilot) frame(f sdk.Frame) sdk.Pose {
	if p.stale {
		p.readLevel()
	}
	p.turn(-p.controls["arena.turn"]*turnSpeed*f.Delta, p.controls["arena.tilt"]*turnSpeed*f.Delta/2)
	pose := sdk.At(p.player.Frame(f))
	pose.Spin, pose.Pitch = p.spin, p.pitch

	eye, free := Sight(pose), CameraDistance
	if p.wrecked {
		free = 12
	}
	if hit, blocked := p.level.Sphere(eye.Position(), eye.Forward().Scale(-1), 0.5, free); blocked {
		free = hit.Distance
	}
	p.reach = min(free, p.reach+(free-p.reach)*ease(3, f.Delta))
	p.h.Camera(eye.Rotation().At(eye.Apply(sdk.Vec3{Z: p.reach})))
	return pose
}
