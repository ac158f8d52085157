// Code generated from the table of messages by sdk/internal/gen. DO NOT EDIT.

package script

import (
	"github.com/d5/tengo/v2"
	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

// defineQueries adds z.read. What is absent reads as undefined.
func (s *scope) defineQueries(z *namespace) {
	z.define("read.object(object int)", func(a arguments) (tengo.Object, error) {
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
	z.define("read.pose(object int)", func(a arguments) (tengo.Object, error) {
		m, err := s.query("pose", a.int(0))
		if m.Len() == 0 {
			return nil, err
		}
		return newArray(m.Floats(0), widen), nil
	})
	z.define("read.objects()", func(a arguments) (tengo.Object, error) {
		m, err := s.query("objects")
		if m.Len() == 0 {
			return nil, err
		}
		return newArray(guest.UnpackIDs(m.Bytes(0)), newInt), nil
	})
	z.define("read.poses(objects ids)", func(a arguments) (tengo.Object, error) {
		m, err := s.query("poses", a.ints(0))
		if m.Len() == 0 {
			return nil, err
		}
		return newPoses(m.Floats(0)), nil
	})
	z.define("read.camera()", func(a arguments) (tengo.Object, error) {
		m, err := s.query("camera")
		if m.Len() == 0 {
			return nil, err
		}
		return newArray(m.Floats(0), widen), nil
	})
	z.define("read.config(key string)", func(a arguments) (tengo.Object, error) {
		m, err := s.query("config", a.text(0))
		if m.Len() == 0 {
			return nil, err
		}
		return newString(m.Text(0)), nil
	})
	z.define("read.eye()", func(a arguments) (tengo.Object, error) {
		m, err := s.query("eye")
		if m.Len() == 0 {
			return nil, err
		}
		return newArray(m.Floats(0), widen), nil
	})
	z.define("read.clips(mesh int)", func(a arguments) (tengo.Object, error) {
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
	z.define("read.nodes(mesh int)", func(a arguments) (tengo.Object, error) {
		m, err := s.query("nodes", a.int(0))
		if err != nil {
			return nil, err
		}
		return &tengo.Array{Value: guest.List(m, 1, func(i int) tengo.Object {
			return newString(m.Text(i))
		})}, nil
	})
	z.define("read.morphs(mesh int)", func(a arguments) (tengo.Object, error) {
		m, err := s.query("morphs", a.int(0))
		if err != nil {
			return nil, err
		}
		return &tengo.Array{Value: guest.List(m, 1, func(i int) tengo.Object {
			return newString(m.Text(i))
		})}, nil
	})
	z.define("read.playing(object int)", func(a arguments) (tengo.Object, error) {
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
	z.define("read.node(object int, name string)", func(a arguments) (tengo.Object, error) {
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
}

// defineEvents adds a z.on_ function for each event.
func (s *scope) defineEvents(z *namespace) {
	s.defineEvent(z, "key", func(m wire.Message) arguments {
		return arguments{newString(m.Text(0)), newBool(m.Int(1) != 0)}
	})
	s.defineEvent(z, "mouse", func(m wire.Message) arguments {
		return arguments{&tengo.Map{Value: fields{
			"action": newString(m.Text(0)),
			"button": newString(m.Text(1)),
			"x":      newFloat(m.Float(2)),
			"y":      newFloat(m.Float(3)),
			"dx":     newFloat(m.Float(4)),
			"dy":     newFloat(m.Float(5)),
		}}}
	})
	s.defineEvent(z, "look", func(m wire.Message) arguments {
		return arguments{newFloat(m.Float(0)), newFloat(m.Float(1))}
	})
	s.defineEvent(z, "gamepad", func(m wire.Message) arguments {
		return arguments{newString(m.Text(0)), newFloat(m.Float(1))}
	})
	s.defineEvent(z, "control", func(m wire.Message) arguments {
		return arguments{newString(m.Text(0)), newInt(m.Int(2))}
	})
	s.defineEvent(z, "widget", func(m wire.Message) arguments {
		return arguments{newString(m.Text(0)), newFloat(m.Float(1))}
	})
	s.defineEvent(z, "pick", func(m wire.Message) arguments {
		return arguments{&tengo.Map{Value: fields{
			"action": newString(m.Text(0)),
			"object": newInt(m.Int(1)),
			"point":  newArray(m.Floats(2), widen),
		}}}
	})
}
