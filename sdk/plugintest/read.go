// Code generated from the table of messages by sdk/internal/gen. DO NOT EDIT.

package plugintest

import (
	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/guest"
)

// ReadObject returns an object, if it exists.
func (r reader) ReadObject(object int) (sdk.Object, bool) {
	m := r.query("object", object)
	return sdk.Object{
		Mesh:    m.Int(0),
		Pose:    sdk.PoseOf(m.Floats(1)),
		Scale:   sdk.VecOf(m.Floats(2)),
		Color:   m.Int(3),
		Opacity: m.Float(4),
		Visible: m.Int(5) != 0,
		World:   sdk.VecOf(m.Floats(6)),
	}, m.Len() > 0
}

// ReadPose returns an object's pose, if it exists.
func (r reader) ReadPose(object int) (sdk.Pose, bool) {
	m := r.query("pose", object)
	return sdk.PoseOf(m.Floats(0)), m.Len() > 0
}

// ReadObjects returns the ID of every object, in rising order.
func (r reader) ReadObjects() []int {
	m := r.query("objects")
	return guest.UnpackIDs(m.Bytes(0))
}

// ReadPoses returns the pose of each of some objects. That of an absent one is
// zero.
func (r reader) ReadPoses(objects []int) []sdk.Pose {
	m := r.query("poses", guest.PackIDs(objects))
	return sdk.PosesOf(m.Floats(0))
}

// ReadCamera returns the pose that the world last gave the camera.
func (r reader) ReadCamera() sdk.Pose {
	m := r.query("camera")
	return sdk.PoseOf(m.Floats(0))
}

// ReadConfig returns the value that a config message gave a key, if one has.
func (r reader) ReadConfig(key string) (string, bool) {
	m := r.query("config", key)
	return m.Text(0), m.Len() > 0
}

// ReadEye returns where the world is really seen from, with the user's own moves.
func (r reader) ReadEye() sdk.Pose {
	m := r.query("eye")
	return sdk.PoseOf(m.Floats(0))
}
