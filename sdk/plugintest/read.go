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

// ReadClock returns the server's clock at the latest frame. Until the server has
// told it, it is the code's own.
func (r reader) ReadClock() sdk.Clock {
	m := r.query("clock")
	return sdk.Clock{
		Time:      m.Float(0),
		Seen:      m.Float(1),
		RoundTrip: m.Float(2),
	}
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

// ReadClips returns the clips of a mesh, in the order of their indices. There are
// none until it has loaded.
func (r reader) ReadClips(mesh int) []sdk.Clip {
	m := r.query("clips", mesh)
	return guest.List(m, 2, func(i int) sdk.Clip {
		return sdk.Clip{
			Name:   m.Text(i),
			Length: m.Float(i + 1),
		}
	})
}

// ReadMesh returns the triangles of a mesh before any clip, if it has loaded.
func (r reader) ReadMesh(mesh int) (sdk.Mesh, bool) {
	m := r.query("mesh", mesh)
	return sdk.Mesh{
		Vertices: m.Floats(0),
		Indices:  m.Ints(1),
	}, m.Len() > 0
}

// ReadNodes returns the names of a mesh's nodes and bones.
func (r reader) ReadNodes(mesh int) []string {
	m := r.query("nodes", mesh)
	return guest.List(m, 1, func(i int) string {
		return m.Text(i)
	})
}

// ReadMorphs returns the names of a mesh's morph targets.
func (r reader) ReadMorphs(mesh int) []string {
	m := r.query("morphs", mesh)
	return guest.List(m, 1, func(i int) string {
		return m.Text(i)
	})
}

// ReadPlaying returns the clip that an object plays, if it plays one and its mesh
// has loaded.
func (r reader) ReadPlaying(object int) (sdk.Playing, bool) {
	m := r.query("playing", object)
	return sdk.Playing{
		Clip:   m.Text(0),
		Time:   m.Float(1),
		Length: m.Float(2),
		Speed:  m.Float(3),
	}, m.Len() > 0
}

// ReadNode returns a node of an object's mesh as it is posed now, if there is one
// with the name.
func (r reader) ReadNode(object int, name string) (sdk.Node, bool) {
	m := r.query("node", object, name)
	return sdk.Node{
		Pose:    sdk.PoseOf(m.Floats(0)),
		Scale:   sdk.VecOf(m.Floats(1)),
		World:   sdk.PoseOf(m.Floats(2)),
		Visible: m.Int(3) != 0,
	}, m.Len() > 0
}

// ReadWindow returns the size of the window, or of a headless run's picture.
func (r reader) ReadWindow() sdk.Window {
	m := r.query("window")
	return sdk.Window{
		Width:  m.Int(0),
		Height: m.Int(1),
		Scale:  m.Float(2),
	}
}

// ReadWidget returns the value that the user last gave a widget of this server's,
// if they have given one, even if the widget is gone.
func (r reader) ReadWidget(name string) (sdk.Widget, bool) {
	m := r.query("widget", name)
	return sdk.Widget{
		Kind:  m.Text(0),
		Value: m.Float(1),
	}, m.Len() > 0
}

// Ray returns the first triangle of the scene within reach from a point, if there
// is one. The direction may have any length.
func (r reader) Ray(from sdk.Vec3, direction sdk.Vec3, reach float64) (sdk.Hit, bool) {
	m := r.query("ray", from, direction, reach)
	return sdk.Hit{
		Object:   m.Int(0),
		Point:    sdk.VecOf(m.Floats(1)),
		Normal:   sdk.VecOf(m.Floats(2)),
		Distance: m.Float(3),
	}, m.Len() > 0
}

// Load returns what has been stored under a key for this world's origin, if
// anything.
func (r reader) Load(key string) ([]byte, bool) {
	m := r.query("load", key)
	return m.Bytes(0), m.Len() > 0
}

// ReadSound returns how a sound is going, if it has loaded.
func (r reader) ReadSound(sound int) (sdk.Sound, bool) {
	m := r.query("sound", sound)
	return sdk.Sound{
		Playing: m.Int(0) != 0,
		Time:    m.Float(1),
		Length:  m.Float(2),
		Waiting: m.Float(3),
		Level:   m.Float(4),
	}, m.Len() > 0
}

// ReadBands returns a sound's amplitudes in up to 256 bands, from 40 Hz to 16 kHz
// in equal musical steps.
func (r reader) ReadBands(sound int, count int) []float64 {
	m := r.query("bands", sound, count)
	return guest.List(m, 1, func(i int) float64 {
		return m.Float(i)
	})
}
