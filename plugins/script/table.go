// Code generated from the table of messages by sdk/internal/gen. DO NOT EDIT.

package script

import (
	"github.com/d5/tengo/v2"
	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

// defineQueries adds z.read. What is absent reads as undefined.
func (s *scope) defineQueries(z *namespace) {
	z.define("read.object(object int) returns an object, if it exists. Fields: {mesh, pose, scale, color, opacity, visible, world}.", func(a arguments) (tengo.Object, error) {
		m, err := s.query("object", a.int(0))
		if m.Len() == 0 {
			return nil, err
		}
		return &tengo.Map{Value: fields{
			"mesh":    newInt(m.Int(0)),
			"pose":    newArray(m.Floats(1), widen),
			"scale":   newArray(m.Floats(2), widen),
			"color":   newInt(m.Int(3)),
			"opacity": widen(float32(m.Float(4))),
			"visible": newBool(m.Int(5) != 0),
			"world":   newArray(m.Floats(6), widen),
		}}, nil
	})
	z.define("read.pose(object int) returns an object's pose, if it exists.", func(a arguments) (tengo.Object, error) {
		m, err := s.query("pose", a.int(0))
		if m.Len() == 0 {
			return nil, err
		}
		return newArray(m.Floats(0), widen), nil
	})
	z.define("read.objects() returns the ID of every object, in rising order.", func(a arguments) (tengo.Object, error) {
		m, err := s.query("objects")
		if m.Len() == 0 {
			return nil, err
		}
		return newArray(guest.UnpackIDs(m.Bytes(0)), newInt), nil
	})
	z.define("read.poses(objects ids) returns the pose of each of some objects. That of an absent one is zero.", func(a arguments) (tengo.Object, error) {
		m, err := s.query("poses", a.ints(0))
		if m.Len() == 0 {
			return nil, err
		}
		return newPoses(m.Floats(0)), nil
	})
	z.define("read.camera() returns the pose that the world last gave the camera.", func(a arguments) (tengo.Object, error) {
		m, err := s.query("camera")
		if m.Len() == 0 {
			return nil, err
		}
		return newArray(m.Floats(0), widen), nil
	})
	z.define("read.clock() returns the server's clock at the latest frame. Until the server has told it, it is the code's own. Fields: {time, seen, roundtrip}.", func(a arguments) (tengo.Object, error) {
		m, err := s.query("clock")
		if m.Len() == 0 {
			return nil, err
		}
		return &tengo.Map{Value: fields{
			"time":      newFloat(m.Float(0)),
			"seen":      newFloat(m.Float(1)),
			"roundtrip": newFloat(m.Float(2)),
		}}, nil
	})
	z.define("read.config(key string) returns the value that a `config` message gave a key, if one has.", func(a arguments) (tengo.Object, error) {
		m, err := s.query("config", a.text(0))
		if m.Len() == 0 {
			return nil, err
		}
		return newString(m.Text(0)), nil
	})
	z.define("read.eye() returns where the world is really seen from, with the user's own moves.", func(a arguments) (tengo.Object, error) {
		m, err := s.query("eye")
		if m.Len() == 0 {
			return nil, err
		}
		return newArray(m.Floats(0), widen), nil
	})
	z.define("read.clips(mesh int) returns the clips of a mesh, in the order of their indices. There are none until it has loaded. Fields: {name, length}.", func(a arguments) (tengo.Object, error) {
		m, err := s.query("clips", a.int(0))
		if err != nil {
			return nil, err
		}
		return &tengo.Array{Value: guest.List(m, 2, func(i int) tengo.Object {
			return &tengo.Map{Value: fields{
				"name":   newString(m.Text(i)),
				"length": widen(float32(m.Float(i + 1))),
			}}
		})}, nil
	})
	z.define("read.mesh(mesh int) returns the triangles of a mesh before any clip, if it has loaded. Fields: {vertices, indices}.", func(a arguments) (tengo.Object, error) {
		m, err := s.query("mesh", a.int(0))
		if m.Len() == 0 {
			return nil, err
		}
		return &tengo.Map{Value: fields{
			"vertices": newArray(m.Floats(0), widen),
			"indices":  newArray(m.Ints(1), newInt),
		}}, nil
	})
	z.define("read.nodes(mesh int) returns the names of a mesh's nodes and bones.", func(a arguments) (tengo.Object, error) {
		m, err := s.query("nodes", a.int(0))
		if err != nil {
			return nil, err
		}
		return &tengo.Array{Value: guest.List(m, 1, func(i int) tengo.Object {
			return newString(m.Text(i))
		})}, nil
	})
	z.define("read.morphs(mesh int) returns the names of a mesh's morph targets.", func(a arguments) (tengo.Object, error) {
		m, err := s.query("morphs", a.int(0))
		if err != nil {
			return nil, err
		}
		return &tengo.Array{Value: guest.List(m, 1, func(i int) tengo.Object {
			return newString(m.Text(i))
		})}, nil
	})
	z.define("read.playing(object int) returns the clip that an object plays, if it plays one and its mesh has loaded. Fields: {clip, time, length, speed}.", func(a arguments) (tengo.Object, error) {
		m, err := s.query("playing", a.int(0))
		if m.Len() == 0 {
			return nil, err
		}
		return &tengo.Map{Value: fields{
			"clip":   newString(m.Text(0)),
			"time":   widen(float32(m.Float(1))),
			"length": widen(float32(m.Float(2))),
			"speed":  widen(float32(m.Float(3))),
		}}, nil
	})
	z.define("read.node(object int, name string) returns a node of an object's mesh as it is posed now, if there is one with the name. Fields: {pose, scale, world, visible}.", func(a arguments) (tengo.Object, error) {
		m, err := s.query("node", a.int(0), a.text(1))
		if m.Len() == 0 {
			return nil, err
		}
		return &tengo.Map{Value: fields{
			"pose":    newArray(m.Floats(0), widen),
			"scale":   newArray(m.Floats(1), widen),
			"world":   newArray(m.Floats(2), widen),
			"visible": newBool(m.Int(3) != 0),
		}}, nil
	})
	z.define("read.window() returns the size of the window, or of a headless run's picture. Fields: {width, height, scale}.", func(a arguments) (tengo.Object, error) {
		m, err := s.query("window")
		if m.Len() == 0 {
			return nil, err
		}
		return &tengo.Map{Value: fields{
			"width":  newInt(m.Int(0)),
			"height": newInt(m.Int(1)),
			"scale":  widen(float32(m.Float(2))),
		}}, nil
	})
	z.define("read.widget(name string) returns the value that the user last gave a widget of this server's, if they have given one, even if the widget is gone. Fields: {kind, value}.", func(a arguments) (tengo.Object, error) {
		m, err := s.query("widget", a.text(0))
		if m.Len() == 0 {
			return nil, err
		}
		return &tengo.Map{Value: fields{
			"kind":  newString(m.Text(0)),
			"value": newFloat(m.Float(1)),
		}}, nil
	})
	z.define("ray(from vector, direction vector, reach number) returns the first triangle of the scene within reach from a point, if there is one. The direction may have any length. Fields: {object, point, normal, distance}.", func(a arguments) (tengo.Object, error) {
		m, err := s.query("ray", a.vector(0), a.vector(1), a.number(2))
		if m.Len() == 0 {
			return nil, err
		}
		return &tengo.Map{Value: fields{
			"object":   newInt(m.Int(0)),
			"point":    newArray(m.Floats(1), widen),
			"normal":   newArray(m.Floats(2), widen),
			"distance": widen(float32(m.Float(3))),
		}}, nil
	})
	z.define("load(key string) returns what has been stored under a key for this world's origin, if anything.", func(a arguments) (tengo.Object, error) {
		m, err := s.query("load", a.text(0))
		if m.Len() == 0 {
			return nil, err
		}
		return decodeStored(m.Bytes(0)), nil
	})
	z.define("read.sound(sound int) returns how a sound is going, if it has loaded. Fields: {playing, time, length, waiting, level}.", func(a arguments) (tengo.Object, error) {
		m, err := s.query("sound", a.int(0))
		if m.Len() == 0 {
			return nil, err
		}
		return &tengo.Map{Value: fields{
			"playing": newBool(m.Int(0) != 0),
			"time":    newFloat(m.Float(1)),
			"length":  newFloat(m.Float(2)),
			"waiting": newFloat(m.Float(3)),
			"level":   newFloat(m.Float(4)),
		}}, nil
	})
	z.define("read.bands(sound int, count int) returns a sound's amplitudes in up to 256 bands, from 40 Hz to 16 kHz in equal musical steps.", func(a arguments) (tengo.Object, error) {
		m, err := s.query("bands", a.int(0), a.int(1))
		if err != nil {
			return nil, err
		}
		return &tengo.Array{Value: guest.List(m, 1, func(i int) tengo.Object {
			return widen(float32(m.Float(i)))
		})}, nil
	})
}

// defineEvents adds a z.on_ function for each event.
func (s *scope) defineEvents(z *namespace) {
	s.defineEvent(z, "load", "has f(url, id, failure) run in the frame after a mesh, texture, sound or other asset has loaded under an ID, or has failed to. failure is \"\" or the cause.", func(m wire.Message) arguments {
		return arguments{newString(m.Text(0)), newInt(m.Int(1)), newString(m.Text(2))}
	})
	s.defineEvent(z, "key", "has f(key, down) run when a key goes down or up. Names are in lower case, such as \"a\", \"left\", \"space\" and \"f5\".", func(m wire.Message) arguments {
		return arguments{newString(m.Text(0)), newBool(m.Int(1) != 0)}
	})
	s.defineEvent(z, "mouse", "has f({action, button, x, y, dx, dy}) run for the mouse's moves, buttons and wheel.", func(m wire.Message) arguments {
		return arguments{&tengo.Map{Value: fields{
			"action": newString(m.Text(0)),
			"button": newString(m.Text(1)),
			"x":      newFloat(m.Float(2)),
			"y":      newFloat(m.Float(3)),
			"dx":     newFloat(m.Float(4)),
			"dy":     newFloat(m.Float(5)),
		}}}
	})
	s.defineEvent(z, "look", "has f(right, down) run in each frame in which the captured mouse has moved. With such a hook, a click captures the mouse. right and down are radians to turn, after the user's sensitivity and inversion.", func(m wire.Message) arguments {
		return arguments{newFloat(m.Float(0)), newFloat(m.Float(1))}
	})
	s.defineEvent(z, "gamepad", "has f(name, value) run when a button such as \"pad.a\" goes to 1 or 0, or an axis such as \"pad.leftx\" moves between -1 and 1.", func(m wire.Message) arguments {
		return arguments{newString(m.Text(0)), newFloat(m.Float(1))}
	})
	s.defineEvent(z, "control", "has f(name, value) run whenever a control, such as \"generic.turn.x\", is sent to the server.", func(m wire.Message) arguments {
		return arguments{newString(m.Text(0)), newInt(m.Int(2))}
	})
	s.defineEvent(z, "widget", "has f(name, value) run when the user works a button, slider, checkbox, list or colour picker of the HUD.", func(m wire.Message) arguments {
		return arguments{newString(m.Text(0)), newFloat(m.Float(1))}
	})
	s.defineEvent(z, "submit", "has f(name, text) run when the user presses Enter in a text field of the HUD.", func(m wire.Message) arguments {
		return arguments{newString(m.Text(0)), newString(m.Text(1))}
	})
	s.defineEvent(z, "dismiss", "has f(name) run when the user closes a modal panel of the HUD with Escape.", func(m wire.Message) arguments {
		return arguments{newString(m.Text(0))}
	})
	s.defineEvent(z, "resize", "has f(width, height) run when the window's size has changed.", func(m wire.Message) arguments {
		return arguments{newInt(m.Int(0)), newInt(m.Int(1))}
	})
	s.defineEvent(z, "pick", "has f({action, object, point}) run when the user clicks in the world.", func(m wire.Message) arguments {
		return arguments{&tengo.Map{Value: fields{
			"action": newString(m.Text(0)),
			"object": newInt(m.Int(1)),
			"point":  newArray(m.Floats(2), widen),
		}}}
	})
}
