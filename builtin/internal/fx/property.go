package fx

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
)

// values holds any property, in its first places.
type values = [6]float32

// property is something that a tween can change.
type property struct {
	name string
	// of is what the ID names.
	of string
	// get reports false if the ID names nothing. set is only called if it does.
	get func(s *scene.Scene, id int) (values, bool)
	set func(s *scene.Scene, id int, v values)
	// shown, if not nil, is what the user sees of a property that can be smoothed.
	shown func(s *scene.Scene, id int) values
}

// These index properties.
const (
	pose = iota
	scale
	color
	opacity
	glow
	life
	cameraPose
	strength
)

var properties = [...]property{
	pose: {
		name: "pose", of: "object",
		get:   getter(func(o *scene.Object) values { return o.Pose }),
		set:   func(s *scene.Scene, id int, v values) { s.Teleport(id, s.Objects.Edit(id), v[:]) },
		shown: func(s *scene.Scene, id int) values { return s.ShownPose(id, s.Objects.Get(id)) },
	},
	scale: {
		name: "scale", of: "object",
		get: getter(func(o *scene.Object) values { return values{o.Scale[0], o.Scale[1], o.Scale[2]} }),
		set: func(s *scene.Scene, id int, v values) { s.Objects.Edit(id).Scale = mgl32.Vec3(v[:3]) },
	},
	color: {
		name: "color", of: "object",
		get: getter(func(o *scene.Object) values {
			if !o.Colored {
				return channels(0xffffff)
			}
			return channels(o.Color)
		}),
		set: func(s *scene.Scene, id int, v values) {
			o := s.Objects.Edit(id)
			o.Color, o.Colored = rgb(v[0], v[1], v[2]), true
		},
	},
	opacity: {
		name: "opacity", of: "object",
		get: getter(func(o *scene.Object) values { return values{o.Opacity} }),
		set: func(s *scene.Scene, id int, v values) { s.Objects.Edit(id).Opacity = mgl32.Clamp(v[0], 0, 1) },
	},
	glow: {
		name: "glow", of: "object",
		get: getter(func(o *scene.Object) values { return values{o.Glow} }),
		set: func(s *scene.Scene, id int, v values) { s.Objects.Edit(id).Glow = max(v[0], 0) },
	},
	// life has no value: its tween is only there for its ending.
	life: {
		name: "life", of: "object",
		get: getter(func(*scene.Object) values { return values{} }),
	},
	cameraPose: {
		name: "pose", of: "camera",
		get:   func(s *scene.Scene, _ int) (values, bool) { return s.Camera.Pose, true },
		set:   func(s *scene.Scene, _ int, v values) { s.MoveCamera(v[:], false) },
		shown: func(s *scene.Scene, _ int) values { return s.ShownCamera() },
	},
	strength: {
		name: "strength", of: "light",
		get: func(s *scene.Scene, id int) (values, bool) {
			if l := s.Lights.Get(id); l != nil {
				return values{l.Strength}, true
			}
			return values{}, false
		},
		set: func(s *scene.Scene, id int, v values) { s.Lights.Edit(id).Strength = max(v[0], 0) },
	},
}

func getter(read func(*scene.Object) values) func(*scene.Scene, int) (values, bool) {
	return func(s *scene.Scene, id int) (values, bool) {
		if o := s.Objects.Get(id); o != nil {
			return read(o), true
		}
		return values{}, false
	}
}

// channels returns red, green and blue, from 0 to 255.
func channels(c scene.RGB) values {
	return values{float32(c >> 16), float32(c >> 8 & 0xff), float32(c & 0xff)}
}

func rgb(r, g, b float32) scene.RGB {
	channel := func(v float32) scene.RGB { return scene.RGB(mgl32.Clamp(v, 0, 255) + 0.5) }
	return channel(r)<<16 | channel(g)<<8 | channel(b)
}
