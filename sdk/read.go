// Code generated from the table of messages by sdk/internal/gen. DO NOT EDIT.

package sdk

import (
	"github.com/zstar-go/zstar/sdk/guest"
)

// A handler reads the committed scene plus its server's batch so far. A hook
// reads the committed scene plus its own writes. Each read is a round trip to the
// client, so use ReadPoses for many objects.

// Object is what ReadObject returns.
type Object struct {
	Mesh int
	// Pose is relative to the object's parent, if it has one.
	Pose  Pose
	Scale Vec3
	// Color is RGB, or -1 if the object has none of its own.
	Color   int
	Opacity float64
	Visible bool
	// World is its position in the world, after its parents' poses.
	World Vec3
}

// Clock is what ReadClock returns.
type Clock struct {
	// Time is the server's, and Seen is that of the tick which smoothed objects now show.
	Time, Seen float64
	// RoundTrip is how long an answer takes. All are in seconds.
	RoundTrip float64
}

// Clip is one element of what ReadClips returns.
type Clip struct {
	Name string
	// Length is in seconds.
	Length float64
}

// Mesh is what ReadMesh returns.
type Mesh struct {
	// Vertices has three numbers for each, and Indices three for each triangle, as collide.NewMesh takes them.
	Vertices []float32
	Indices  []int32
}

// Playing is what ReadPlaying returns.
type Playing struct {
	Clip string
	// Time and Length are in seconds.
	Time, Length, Speed float64
}

// Node is what ReadNode returns.
type Node struct {
	// Pose and Scale are relative to its parent node.
	Pose  Pose
	Scale Vec3
	// World is its pose in the world.
	World   Pose
	Visible bool
}

// Window is what ReadWindow returns.
type Window struct {
	// Width and Height are in the units of the mouse and the HUD.
	Width, Height int
	// Scale is the pixels in one of them.
	Scale float64
}

// Widget is what ReadWidget returns.
type Widget struct {
	// Kind is "slider", "checkbox" or "picker".
	Kind  string
	Value float64
}

// Hit is what Ray returns.
type Hit struct {
	Object int
	// Normal has length 1, and faces the ray.
	Point, Normal Vec3
	Distance      float64
}

// Sound is what ReadSound returns.
type Sound struct {
	Playing bool
	// Time is that of its latest play, and Waiting is what a stream has yet to play, in seconds as Length is.
	Time, Length, Waiting float64
	// Level is the root mean square of the last 46 ms, before any volume.
	Level float64
}

// ReadObject returns an object, if it exists.
func (h *Host) ReadObject(object int) (Object, bool) {
	m := link(h).Query("object", object)
	return Object{
		Mesh:    m.Int(0),
		Pose:    PoseOf(m.Floats(1)),
		Scale:   VecOf(m.Floats(2)),
		Color:   m.Int(3),
		Opacity: m.Float(4),
		Visible: m.Int(5) != 0,
		World:   VecOf(m.Floats(6)),
	}, m.Len() > 0
}

// ReadPose returns an object's pose, if it exists.
func (h *Host) ReadPose(object int) (Pose, bool) {
	m := link(h).Query("pose", object)
	return PoseOf(m.Floats(0)), m.Len() > 0
}

// ReadObjects returns the ID of every object, in rising order.
func (h *Host) ReadObjects() []int {
	m := link(h).Query("objects")
	return guest.UnpackIDs(m.Bytes(0))
}

// ReadPoses returns the pose of each of some objects. That of an absent one is
// zero.
func (h *Host) ReadPoses(objects []int) []Pose {
	m := link(h).Query("poses", guest.PackIDs(objects))
	return PosesOf(m.Floats(0))
}

// ReadCamera returns the pose that the world last gave the camera.
func (h *Host) ReadCamera() Pose {
	m := link(h).Query("camera")
	return PoseOf(m.Floats(0))
}

// ReadClock returns the server's clock at the latest frame. Until the server has
// told it, it is the code's own.
func (h *Host) ReadClock() Clock {
	m := link(h).Query("clock")
	return Clock{
		Time:      m.Float(0),
		Seen:      m.Float(1),
		RoundTrip: m.Float(2),
	}
}

// ReadConfig returns the value that a config message gave a key, if one has.
func (h *Host) ReadConfig(key string) (string, bool) {
	m := link(h).Query("config", key)
	return m.Text(0), m.Len() > 0
}

// ReadEye returns where the world is really seen from, with the user's own moves.
func (h *Host) ReadEye() Pose {
	m := link(h).Query("eye")
	return PoseOf(m.Floats(0))
}

// ReadClips returns the clips of a mesh, in the order of their indices. There are
// none until it has loaded.
func (h *Host) ReadClips(mesh int) []Clip {
	m := link(h).Query("clips", mesh)
	return guest.List(m, 2, func(i int) Clip {
		return Clip{
			Name:   m.Text(i),
			Length: m.Float(i + 1),
		}
	})
}

// ReadMesh returns the triangles of a mesh before any clip, if it has loaded.
func (h *Host) ReadMesh(mesh int) (Mesh, bool) {
	m := link(h).Query("mesh", mesh)
	return Mesh{
		Vertices: m.Floats(0),
		Indices:  m.Ints(1),
	}, m.Len() > 0
}

// ReadNodes returns the names of a mesh's nodes and bones.
func (h *Host) ReadNodes(mesh int) []string {
	m := link(h).Query("nodes", mesh)
	return guest.List(m, 1, func(i int) string {
		return m.Text(i)
	})
}

// ReadMorphs returns the names of a mesh's morph targets.
func (h *Host) ReadMorphs(mesh int) []string {
	m := link(h).Query("morphs", mesh)
	return guest.List(m, 1, func(i int) string {
		return m.Text(i)
	})
}

// ReadPlaying returns the clip that an object plays, if it plays one and its mesh
// has loaded.
func (h *Host) ReadPlaying(object int) (Playing, bool) {
	m := link(h).Query("playing", object)
	return Playing{
		Clip:   m.Text(0),
		Time:   m.Float(1),
		Length: m.Float(2),
		Speed:  m.Float(3),
	}, m.Len() > 0
}

// ReadNode returns a node of an object's mesh as it is posed now, if there is one
// with the name.
func (h *Host) ReadNode(object int, name string) (Node, bool) {
	m := link(h).Query("node", object, name)
	return Node{
		Pose:    PoseOf(m.Floats(0)),
		Scale:   VecOf(m.Floats(1)),
		World:   PoseOf(m.Floats(2)),
		Visible: m.Int(3) != 0,
	}, m.Len() > 0
}

// ReadWindow returns the size of the window, or of a headless run's picture.
func (h *Host) ReadWindow() Window {
	m := link(h).Query("window")
	return Window{
		Width:  m.Int(0),
		Height: m.Int(1),
		Scale:  m.Float(2),
	}
}

// ReadWidget returns the value that the user last gave a widget of this server's,
// if they have given one, even if the widget is gone.
func (h *Host) ReadWidget(name string) (Widget, bool) {
	m := link(h).Query("widget", name)
	return Widget{
		Kind:  m.Text(0),
		Value: m.Float(1),
	}, m.Len() > 0
}

// Ray returns the first triangle of the scene within reach from a point, if there
// is one. The direction may have any length.
func (h *Host) Ray(from Vec3, direction Vec3, reach float64) (Hit, bool) {
	m := link(h).Query("ray", from, direction, reach)
	return Hit{
		Object:   m.Int(0),
		Point:    VecOf(m.Floats(1)),
		Normal:   VecOf(m.Floats(2)),
		Distance: m.Float(3),
	}, m.Len() > 0
}

// Load returns what has been stored under a key for this world's origin, if
// anything.
func (h *Host) Load(key string) ([]byte, bool) {
	m := link(h).Query("load", key)
	return m.Bytes(0), m.Len() > 0
}

// ReadSound returns how a sound is going, if it has loaded.
func (h *Host) ReadSound(sound int) (Sound, bool) {
	m := link(h).Query("sound", sound)
	return Sound{
		Playing: m.Int(0) != 0,
		Time:    m.Float(1),
		Length:  m.Float(2),
		Waiting: m.Float(3),
		Level:   m.Float(4),
	}, m.Len() > 0
}

// ReadBands returns a sound's amplitudes in up to 256 bands, from 40 Hz to 16 kHz
// in equal musical steps.
func (h *Host) ReadBands(sound int, count int) []float64 {
	m := link(h).Query("bands", sound, count)
	return guest.List(m, 1, func(i int) float64 {
		return m.Float(i)
	})
}
