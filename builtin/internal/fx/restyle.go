package fx

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
)

const maxStyles = 1024

// styleKey names one of a server's own styles.
type styleKey struct {
	server *client.Server
	name   string
}

type ownStyle struct {
	*style
	owner
}

// styleProperty is something about a style that a world can set, in the world's own units.
type styleProperty struct {
	// It takes from fewest to most values, each from low to high.
	fewest, most int
	low, high    float32
	// set runs for each of a style's kinds.
	set func(s *style, k *kind, v []float32)
}

func single(low, high float32, set func(s *style, k *kind, v float32)) styleProperty {
	return styleProperty{1, 1, low, high, func(s *style, k *kind, v []float32) { set(s, k, v[0]) }}
}

var styleProperties = map[string]styleProperty{
	"life": {1, 2, 0.001, 600, func(_ *style, k *kind, v []float32) { k.life = [2]float32{slices.Min(v), slices.Max(v)} }},
	"speed": {1, 2, 0, maxLength, func(s *style, k *kind, v []float32) {
		fastest := max(slices.Max(v), 1e-6)
		k.slowest, k.Gravity, k.Sway = slices.Min(v)/fastest, k.Gravity.Mul(s.speed/fastest), k.Sway*s.speed/fastest
		k.field *= s.speed / fastest
	}},
	"direction": {3, 3, -maxLength, maxLength, func(_ *style, k *kind, v []float32) { k.aim = aim(mgl32.Vec3(v)) }},
	"spread": single(0, 180, func(_ *style, k *kind, v float32) {
		k.spread = max(1e-9, float32(1-math.Cos(float64(mgl32.DegToRad(v)))))
	}),
	"radius":  single(0, maxLength, func(s *style, k *kind, v float32) { k.radius, k.field = v/s.size, 0 }),
	"gravity": {3, 3, -maxLength, maxLength, func(s *style, k *kind, v []float32) { k.Gravity = mgl32.Vec3(v).Mul(1 / s.speed) }},
	"drag":    single(0, 1000, func(_ *style, k *kind, v float32) { k.Drag = v }),
	"sway":    single(0, maxLength, func(s *style, k *kind, v float32) { k.Sway = v / s.speed }),
	"size": {1, scene.MaxKeys, 0, maxLength, func(s *style, k *kind, v []float32) {
		k.Sizes = slices.Clone(v)
		for i := range v {
			k.Sizes[i] /= s.size
		}
		k.largest = slices.Max(k.Sizes)
	}},
	"color": {1, scene.MaxKeys, 0, 0xffffff, func(s *style, k *kind, v []float32) {
		s.color, k.Colors, k.Heat, k.Soot, k.Gray, k.motley = 0xffffff, nil, 0, 0, 0, false
		for _, color := range v {
			k.Colors = append(k.Colors, scene.RGB(color))
		}
	}},
	"opacity": {1, scene.MaxKeys, 0, 1, func(_ *style, k *kind, v []float32) { k.Opacities, k.FadeIn, k.FadeOut = v, 0, 0 }},
	"glow":    {1, scene.MaxKeys, 0, 1, func(_ *style, k *kind, v []float32) { k.Glows = v }},
	"bright":  single(0, 1000, func(_ *style, k *kind, v float32) { k.Bright = v - 1 }),
	"variety": single(0, 1, func(_ *style, k *kind, v float32) { k.variety = v }),
	"twinkle": single(0, 1, func(_ *style, k *kind, v float32) { k.Twinkle = v }),
	"streak":  single(0, 10, func(_ *style, k *kind, v float32) { k.Streak = v }),
	"spin":    single(0, 1e5, func(_ *style, k *kind, v float32) { k.Spin = mgl32.DegToRad(v) }),
	"texture": {0, 1, -1 << 24, 1 << 24, func(_ *style, k *kind, v []float32) {
		if k.Texture = (scene.Ref{}); len(v) > 0 {
			k.Texture = scene.To(int(v[0]))
		}
	}},
	"count": single(1, maxCount, func(s *style, _ *kind, v float32) { s.count = v }),
	"rate":  single(0.001, maxCount, func(s *style, _ *kind, v float32) { s.rate = v }),
}

// aim returns a turn that takes the Y axis to a direction.
func aim(direction mgl32.Vec3) mgl32.Mat3 {
	if !(direction.Len() > 1e-18) {
		return mgl32.Ident3()
	}
	y := direction.Normalize()
	x := mgl32.Vec3{1, 0, 0}
	if mgl32.Abs(y[0]) > 0.9 {
		x = mgl32.Vec3{0, -y[0], 0}
	}
	z := x.Cross(y).Normalize()
	return mgl32.Mat3FromCols(y.Cross(z), y, z)
}

// styleOf returns a server's own style with a name, or else the built-in one, or nil.
func (e *effects) styleOf(server *client.Server, name string) *style {
	if own, ok := e.styles[styleKey{server, name}]; ok {
		return own.style
	}
	return styles[name]
}

// stylesOf returns all that a server can name.
func (e *effects) stylesOf(server *client.Server) map[string]*style {
	all := maps.Clone(styles)
	for key, own := range e.styles {
		if key.server == server {
			all[key.name] = own.style
		}
	}
	return all
}

func (e *effects) putStyle(c *client.Call, s *style) error {
	key := styleKey{c.Server, c.Text(0)}
	if key.name == "" || len(key.name) > maxName {
		return fmt.Errorf("a name must have from 1 to %d bytes", maxName)
	}
	if _, known := e.styles[key]; !known && len(e.styles) == maxStyles {
		return fmt.Errorf("more than the limit of %d styles", maxStyles)
	}
	e.styles[key] = ownStyle{s, ownerOf(c)}
	return nil
}

func (e *effects) newStyle(c *client.Call) error {
	if c.Text(1) == "" {
		return e.putStyle(c, plainStyle)
	}
	base, err := choose(c, 1, "the base", styles, "")
	if err != nil {
		return err
	}
	return e.putStyle(c, styles[base])
}

func (e *effects) setStyle(c *client.Call) error {
	name, err := choose(c, 1, "the property", styleProperties, "")
	old, p, values := e.styleOf(c.Server, c.Text(0)), styleProperties[name], slices.Clone(c.Floats(2))
	switch {
	case err != nil:
		return err
	case old == nil:
		return errors.New("there is no such style; fx.style makes one")
	case len(values) < p.fewest || len(values) > p.most:
		return fmt.Errorf("%s takes from %d to %d values, not %d", name, p.fewest, p.most, len(values))
	case slices.ContainsFunc(values, func(v float32) bool { return v < p.low || v > p.high }):
		return fmt.Errorf("the values of %s must be from %g to %g", name, p.low, p.high)
	}
	s := new(*old)
	s.kinds = nil
	for _, k := range old.kinds {
		k = new(*k)
		p.set(s, k, values)
		s.kinds = append(s.kinds, k)
	}
	if name == "speed" {
		s.speed = max(slices.Max(values), 1e-6)
	}
	return e.putStyle(c, s)
}
