package actors

import (
	"strconv"

	"github.com/zstar-go/zstar/sdk"
)

// The meshes that the server fills for the plugin. A limb has its joint at the
// origin, and everything faces along -Z.
const (
	TorsoMesh = iota + 1
	HeadMesh
	EyesMesh
	LegMesh
	ArmMesh
	CannonMesh
	BeamMesh
	RocketMesh
	MeteorMesh
	BallMesh
	GroundMesh
	LighthouseMesh
	// FreeMesh is the first number that is the server's own.
	FreeMesh
)

// actor is the objects that show one entity. Their IDs are the plugin's own.
type actor struct {
	h *sdk.Host
	// objects starts with the one that the others hang from.
	objects []int
	// robot is nil for a projectile.
	robot *robot
}

func newActor(h *sdk.Host, state State, owner player, mine bool) *actor {
	a, pose := &actor{h: h}, state.Pose
	switch state.Kind {
	case Robot:
		a.robot = newRobot(a, owner, pose, mine)
		return a
	case Meteor:
		a.projectile(MeteorMesh, 0xe06428, 2.2, pose)
	case Bomb:
		a.projectile(RocketMesh, 0xff50e0, 2.4, pose)
	default:
		a.projectile(RocketMesh, owner.color, 1, pose)
	}
	h.LookVelocity(a.objects[0], sdk.At(state.Velocity))
	return a
}

func (a *actor) projectile(mesh, color int, size float64, pose sdk.Pose) {
	id := a.add(mesh, color, pose)
	a.h.LookScale(id, sdk.Vec3{X: size, Y: size, Z: size})
	a.h.LookGlow(id, 0.7)
	a.h.FxTrail(id, "fire", sdk.Vec3{Z: 0.4 * size}, -1, 110, 0.4, 0.45*size)
}

// add makes an object.
func (a *actor) add(mesh, color int, pose sdk.Pose) int {
	id := a.h.NewID()
	a.objects = append(a.objects, id)
	a.h.Object(id, mesh, pose)
	a.h.LookColor(id, color)
	return id
}

// attach makes an object that hangs from another.
func (a *actor) attach(parent, mesh, color int, pose sdk.Pose) int {
	id := a.add(mesh, color, pose)
	a.h.LookParent(id, parent)
	return id
}

// label is the name of the HUD element over it.
func (a *actor) label() string { return "name" + strconv.Itoa(a.objects[0]) }

func (a *actor) remove() {
	if a.robot != nil {
		a.h.HudRemove(a.label())
		a.h.Rm("light", a.robot.beam)
	}
	for _, id := range a.objects {
		a.h.Rm("obj", id)
	}
}
