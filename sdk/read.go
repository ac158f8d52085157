package sdk

import "github.com/zstar-go/zstar/sdk/guest"

// A handler reads the committed scene plus its server's batch so far. A hook
// reads the committed scene plus its own writes. Each read is a round trip to the
// client, so use ReadPoses for many objects.

// Object is what ReadObject tells of an object.
type Object struct {
	Mesh int
	// Pose is relative to the object's parent, if it has one.
	Pose  Pose
	Scale Vec3
	// Color is RGB, or -1 if the object has none of its own.
	Color   int
	Opacity float64
	Visible bool
	// World is where it is shown in the world.
	World Vec3
}

// ReadObject returns an object, and whether it exists.
func (h *Host) ReadObject(id int) (Object, bool) {
	m := link(h).Query("object", id)
	return Object{
		Mesh: m.Int(0), Pose: PoseOf(m.Floats(1)), Scale: VecOf(m.Floats(2)), Color: m.Int(3),
		Opacity: m.Float(4), Visible: m.Int(5) != 0, World: VecOf(m.Floats(6)),
	}, m.Len() > 0
}

// ReadObjects returns the ID of every object, in rising order.
func (h *Host) ReadObjects() []int { return guest.UnpackIDs(link(h).Query("objects").Bytes(0)) }

// ReadPoses returns the pose of each of some objects. That of an absent one is zero.
func (h *Host) ReadPoses(ids []int) []Pose {
	values := link(h).Query("poses", guest.PackIDs(ids)).Floats(0)
	poses := make([]Pose, len(values)/6)
	for i := range poses {
		poses[i] = PoseOf(values[6*i:])
	}
	return poses
}

// ReadCamera returns the pose that the world last gave the camera.
func (h *Host) ReadCamera() Pose { return PoseOf(link(h).Query("camera").Floats(0)) }

// ReadEye returns where the world is really seen from, with the user's own moves.
func (h *Host) ReadEye() Pose { return PoseOf(link(h).Query("eye").Floats(0)) }

// ReadConfig returns the value that a config message gave a key, and whether one has.
func (h *Host) ReadConfig(key string) (string, bool) {
	m := link(h).Query("config", key)
	return m.Text(0), m.Len() > 0
}
