package actors

import (
	"math"

	"github.com/zstar-go/zstar/sdk"
)

const (
	white    = 0xffffff
	lampTint = 0xffedb8
	// paintGlow keeps a robot's colour plain to see in shadow.
	paintGlow = 0.16
	// hip is the height of the torso's origin over the feet.
	hip = 0.72
)

// robot is a jointed figure. The server says only where it is and how it feels;
// its gait comes from its velocity.
type robot struct {
	*actor
	color int
	// joints are the torso, head, legs, arm and cannon, in the order of poses.
	joints             []int
	eyes, beam, bubble int
	flags              int
	last               sdk.Pose
	// ahead and aside are its speed in its own frame, and stride the phase of its legs.
	ahead, aside, stride float64
	// These go from 0 to 1, and blend the poses.
	air, recoil, squat float64
	// tumble is how far a wreck has rolled, in degrees.
	tumble float64
}

func newRobot(a *actor, owner player, pose sdk.Pose, mine bool) *robot {
	r := &robot{actor: a, color: owner.color, last: pose}
	// The feet follow the server through the client's jitter buffer, and the rest hangs from them.
	feet := a.add(0, 0, sdk.Pose{X: pose.X, Y: pose.Y, Z: pose.Z, Spin: pose.Spin})
	torso := a.attach(feet, TorsoMesh, r.color, sdk.Pose{})
	r.joints = []int{torso}
	for _, mesh := range []int{HeadMesh, LegMesh, LegMesh, ArmMesh, CannonMesh} {
		r.joints = append(r.joints, a.attach(torso, mesh, r.color, sdk.Pose{}))
	}
	r.eyes = a.attach(r.joints[1], EyesMesh, 0x9ffcff, sdk.Pose{})
	r.beam = a.attach(r.joints[1], BeamMesh, lampTint, sdk.Pose{})
	r.bubble = a.attach(torso, BallMesh, 0x9fe8ff, sdk.Pose{Y: 0.35})
	h := a.h
	h.LookGlow(r.eyes, 1)
	h.LookScale(r.bubble, sdk.Vec3{X: 2.7, Y: 2.7, Z: 2.7})
	for _, id := range []int{r.beam, r.bubble} {
		h.LookGlow(id, 1)
		h.LookOpacity(id, 0.09)
		h.LookVisible(id, 0)
	}
	r.paint(r.color, paintGlow)
	if !mine {
		h.LookSmooth(1.0/TickRate, feet)
		h.HudLabel(a.label(), torso, owner.name, sdk.Vec3{Y: 1.6})
		h.HudColor(a.label(), r.color)
		h.HudSize(a.label(), 12)
		h.HudOcclude(a.label(), 1)
	}
	return r
}

func (r *robot) paint(color int, glow float64) {
	for _, id := range r.joints {
		r.h.LookColor(id, color)
		r.h.LookGlow(id, glow)
	}
}

// react does what is done once, when flags change.
func (r *robot) react(flags int) {
	h, changed := r.h, flags^r.flags
	r.flags = flags
	if changed&flags&Firing != 0 {
		r.recoil = 1
	}
	if changed&^flags&Airborne != 0 {
		r.squat = r.air
	}
	if changed&Shielded != 0 {
		h.LookVisible(r.bubble, min(1, flags&Shielded))
	}
	if changed&Lit != 0 {
		h.LookVisible(r.beam, min(1, flags&Lit))
		if flags&Lit == 0 {
			h.Rm("light", r.beam)
		} else {
			h.Light(r.beam, 0, r.last.Position())
			h.LookLight(r.beam, lampTint, 1.5, 13)
		}
	}
	switch {
	case changed&(Hurt|Wrecked) == 0:
	case flags&Wrecked != 0:
		r.paint(0x55505a, 0)
		h.LookColor(r.eyes, 0xff3020)
		h.FxTrail(r.joints[0], "smoke")
		h.HudRemove(r.label())
	case flags&Hurt != 0:
		r.paint(white, 1)
	default:
		r.paint(r.color, paintGlow)
	}
}

// feel follows the robot's movement.
func (r *robot) feel(pose sdk.Pose, velocity sdk.Vec3, seconds float64) {
	sin, cos := math.Sincos(pose.Spin * math.Pi / 180)
	dx, dz, quick := velocity.X, velocity.Z, ease(12, seconds)
	r.last = pose
	r.ahead += (max(-9, min(9, -dx*sin-dz*cos)) - r.ahead) * quick
	r.aside += (max(-9, min(9, dx*cos-dz*sin)) - r.aside) * quick
	r.air += (float64(r.flags&Airborne) - r.air) * quick
	r.recoil -= r.recoil * quick
	r.squat -= r.squat * quick
	r.stride += math.Hypot(r.ahead, r.aside) * seconds * 1.9
	if r.flags&Wrecked != 0 {
		r.tumble += (r.air*620 + (1-r.air)*8*math.Remainder(90-r.tumble, 360)) * min(seconds, 0.1)
	}
}

func (r *robot) show(state State, moved bool, f sdk.Frame) {
	pose, flags := state.Pose, state.Flags
	if moved {
		r.h.Object(r.objects[0], 0, sdk.Pose{X: pose.X, Y: pose.Y, Z: pose.Z, Spin: pose.Spin})
	}
	if flags != r.flags {
		r.react(flags)
	}
	r.feel(pose, state.Velocity, f.Delta)
	step := math.Sin(r.stride) * (1 - r.air)
	swing, splay, lean := step*r.ahead*6, step*r.aside*3.5, -r.ahead*1.3+r.recoil*9
	bob := math.Abs(step)*math.Hypot(r.ahead, r.aside)*0.012 + 0.015*math.Sin(f.Time*3) - 0.3*r.squat
	if flags&Wrecked != 0 {
		bob, pose.Pitch = -0.3, 0
	}
	r.h.SetPoses(r.joints, []sdk.Pose{
		{Y: hip + bob, Pitch: lean + r.tumble, Roll: -r.aside * 1.2},
		{Y: 0.74, Pitch: pose.Pitch*0.6 - lean, Roll: step * 3},
		{X: -0.2, Pitch: swing + 40*r.air + 45*r.squat, Roll: splay - 12*r.air},
		{X: 0.2, Pitch: -swing - 30*r.air + 45*r.squat, Roll: -splay + 12*r.air},
		{X: -0.5, Y: 0.56, Pitch: -swing, Roll: -8 - 100*r.air},
		{X: 0.54, Y: 0.54, Z: 0.3 * r.recoil, Pitch: pose.Pitch - lean + 28*r.recoil},
	})
	if flags&Lit != 0 {
		r.h.Light(r.beam, 0, pose.Apply(sdk.Vec3{Z: -4.5}).Add(sdk.Vec3{Y: 3.4}))
	}
}
