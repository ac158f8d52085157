package render

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/zstar-go/zstar/runtime/scene"
)

const (
	// maxLights bounds the point and directional lights in a picture.
	maxLights = 32
	// ambientShare is the light that an ambient light of strength 1 gives, where the
	// other types give 1 to a face that is square to them.
	ambientShare = 0.25
	// headlightAmbient is the part of the headlight that reaches every face.
	headlightAmbient = 0.15
	// leastAmbient keeps shapes from being pure black in a world with no ambient light.
	leastAmbient = 0.03
	// fromAbove is how much more ambient light a face gets for looking up, which gives shape to shade.
	fromAbove = 0.3
	// sunBounce is the share of the sun that shiny surfaces find around them in a world with no environment.
	sunBounce = 0.3
)

var (
	// headlightHighlight is above and to the left of the eye.
	headlightHighlight = mgl32.Vec4{-0.5, 0.65, 0.572}
	// allAround is the cone of a lamp that is not a spot.
	allAround = mgl32.Vec4{3: 1}
)

// lamp is the shaders' Lamp.
type lamp struct{ place, color, cone mgl32.Vec4 }

type rankedLight struct {
	lamp
	id    int
	score float32
}

// setLights chooses the lights. The shaders have a cheap place for one directional
// light, the sun, which casts shadows if any does. The others are lamps.
func (f *frame) setLights(s *scene.Scene, cone *frustum) (lampCount int, casts bool) {
	u := &f.uniforms
	if s.Lights.Len() == 0 && s.Environment == nil {
		u.ambient = mgl32.Vec4{headlightAmbient, headlightAmbient, headlightAmbient}
		u.sunDirection, u.sunColor = cone.forward.Mul(-1).Vec4(0), mgl32.Vec4{1, 1, 1}.Mul(1-headlightAmbient)
		u.highlightDirection, u.environmentColor = u.view.Transpose().Mul4x1(headlightHighlight), mgl32.Vec4{1, 1, 1}
		return 0, false
	}
	u.ambient = f.rankLights(s, cone).Vec4(fromAbove)
	chosen := f.ranked[:min(len(f.ranked), maxLights)]
	if len(chosen) > 0 && chosen[0].place.W() == 0 && chosen[0].cone == allAround {
		u.sunDirection, u.sunColor, casts = chosen[0].place, chosen[0].color, s.Shadow == scene.To(chosen[0].id)
		chosen = chosen[1:]
	}
	for i, l := range chosen {
		if u.lamps[i], f.features = l.lamp, f.features|lamps; l.cone != allAround {
			f.features |= spots
		}
	}
	u.highlightDirection, u.environmentColor = u.sunDirection, u.ambient.Vec3().Add(u.sunColor.Vec3().Mul(sunBounce)).Vec4(0)
	return len(chosen), casts
}

// rankLights lists the lights that reach the view: the one that casts shadows,
// then directional ones, then those brightest at the eye. It returns the ambient light.
func (f *frame) rankLights(s *scene.Scene, cone *frustum) mgl32.Vec3 {
	var ambient mgl32.Vec3
	hasAmbient := s.Environment != nil
	f.ranked = f.ranked[:0]
	for id, light := range s.Lights.All() {
		color := linear(light.Color).Mul(mgl32.Clamp(light.Strength, 0, 1e6))
		l := rankedLight{lamp{color: color.Vec4(0), cone: coneOf(light)}, id, color[0] + color[1] + color[2]}
		switch at := light.Position.Sub(cone.eye); {
		case light.Type == scene.AmbientLight:
			ambient, hasAmbient = ambient.Add(color.Mul(ambientShare)), true
			continue
		case !(l.score > 0):
			continue
		case light.Type == scene.DirectionalLight:
			l.place = direction(light.Position).Vec4(0)
			if s.Shadow == scene.To(id) {
				l.score = mgl32.MaxValue
			}
		case !(length(at) < farthest):
			l.place = direction(at).Vec4(0)
		case light.Range <= 0:
			// It never fades, so distance only decides between equals.
			l.place, l.score = at.Vec4(1), l.score*(1+1/(1+length(at)))
		case cone.sees(at, light.Range):
			far := length(at) / light.Range
			l.place, l.color[3], l.score = at.Vec4(1), min(1/(light.Range*light.Range), 1e30), l.score/(1+far*far)
		default:
			continue
		}
		f.ranked = append(f.ranked, l)
	}
	slices.SortFunc(f.ranked, func(a, b rankedLight) int {
		return cmp.Or(cmp.Compare(a.place.W(), b.place.W()), cmp.Compare(b.score, a.score), cmp.Compare(a.id, b.id))
	})
	if !hasAmbient {
		return mgl32.Vec3{leastAmbient, leastAmbient, leastAmbient}
	}
	return ambient
}

// coneOf returns a lamp's cone, which fades as glTF's spot lights do once it is squared.
func coneOf(light *scene.Light) mgl32.Vec4 {
	spot := light.Spot
	if spot == nil || light.Type != scene.PointLight {
		return allAround
	}
	outer, inner := math.Cos(mgl64.DegToRad(float64(spot.Angle))), math.Cos(mgl64.DegToRad(float64(spot.Inner)))
	scale := 1 / max(inner-outer, 1e-5)
	return direction(spot.Direction).Mul(float32(-scale)).Vec4(float32(-outer * scale))
}

// direction returns v with length 1, or straight up if it has none.
func direction(v mgl32.Vec3) mgl32.Vec3 {
	if v == (mgl32.Vec3{}) {
		return mgl32.Vec3{0, 1, 0}
	}
	d := mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])}.Normalize()
	return mgl32.Vec3{float32(d[0]), float32(d[1]), float32(d[2])}
}
