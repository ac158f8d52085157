package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/render/internal/gl"
	"github.com/zstar-go/zstar/runtime/scene"
)

// A material's maps lie in slots, which are also their texture units.
const (
	colorSlot = iota
	opacitySlot
	emissiveSlot
	normalSlot
	occlusionSlot
	specularSlot
	glossSlot
	transmissionSlot
	slots
)

// slotsOf returns the map in each slot. One that the material's shading does not read is nil.
func slotsOf(m *scene.Material) [slots]*scene.Map {
	in := [slots]*scene.Map{&m.ColorMap, &m.OpacityMap, &m.EmissiveMap, &m.NormalMap, &m.OcclusionMap}
	if m.NormalMap.Texture == nil {
		in[normalSlot] = &m.BumpMap
	}
	switch m.Shading {
	case scene.Unlit:
		in[normalSlot], in[occlusionSlot] = nil, nil
	case scene.MetalRough:
		in[specularSlot], in[glossSlot], in[transmissionSlot] = &m.MetalMap, &m.RoughMap, &m.TransmissionMap
	case scene.Phong, scene.SpecularGloss:
		in[specularSlot], in[glossSlot] = &m.SpecularMap, &m.GlossMap
	}
	return in
}

// placeSlots returns the shaders' slots, where the values are explained.
func placeSlots(m *scene.Material) (values [3 * slots]mgl32.Vec4) {
	for slot, used := range slotsOf(m) {
		if used == nil {
			continue
		}
		transform := used.Transform
		if transform == (mgl32.Mat3{}) {
			transform = mgl32.Ident3()
		}
		values[3*slot], values[3*slot+1], values[3*slot+2][used.Channel] = transform.Row(0).Vec4(0), transform.Row(1).Vec4(0), 1
		if used.SecondUVs {
			values[3*slot][3] = 1
		}
	}
	return values
}

// needsRange reports whether a material is one that is made for a linear stage of high range.
func needsRange(m *scene.Material) bool {
	return m.Shading == scene.MetalRough || m.Shading == scene.SpecularGloss || m.EmissiveBoost > 0
}

// load uploads the textures of a part's material, and reports whether there was time.
func (m *mesh) load(p *part, st *store) bool {
	material := &p.material
	p.maps = 0
	for slot, used := range slotsOf(material) {
		if used == nil || used.Texture == nil {
			continue
		}
		t := st.texture(used.Texture, reading{inColor: material.InColor(used)})
		if t == nil {
			return false
		}
		p.textures[slot] = gl.Binding{Texture: t, Sampler: gl.Sampler{Sampler: used.Sampler, Anisotropic: true}}
		p.maps |= colorMap<<slot | secondUVs.when(used.SecondUVs && m.hasUVs2) | transformed.when(used.Transform != mgl32.Mat3{})
		if used == &material.BumpMap {
			p.maps ^= normalMap | bumpMap
		}
	}
	p.maps |= tangents.when(p.maps&normalMap != 0 && m.hasTangents)
	if mask := material.Mask(); mask > 0 {
		t := st.texture(material.ColorMap.Texture, reading{mask: mask})
		p.textures[opacitySlot], p.maps = gl.Binding{Texture: t, Sampler: p.textures[colorSlot].Sampler}, p.maps|coverageMap
		return t != nil
	}
	return true
}

// style is what a batch adds to the materials of its mesh.
type style struct {
	colored, faded, textured, translucent, hasMaterial, additive bool
	// setsAlpha and setsFinish are those of its shader.
	setsAlpha, setsFinish bool
}

// surface is a part of a mesh in one style.
type surface struct {
	part     *part
	features features
	// color is the part's own in linear values, or white if the object's replaces it.
	color mgl32.Vec3
	// A pixel is absent if its alpha is below cutoff. Otherwise its alpha is floor at least.
	cutoff, floor float32
	// opaque surfaces are drawn first, in any order, and blended ones afterwards.
	// One that has opaque pixels among others is both.
	opaque, blended bool
}

var shadings = [...]features{scene.Unlit: unlit, scene.Phong: phong, scene.MetalRough: metalRough, scene.SpecularGloss: specularGloss}

// surface is for a part whose textures are loaded.
func (m *mesh) surface(p *part, how style) surface {
	material, c := &p.material, p.material.Color
	s := surface{part: p, features: m.featuresOf(p, how) | additive.when(how.additive), color: mgl32.Vec3{toLinear[c.R], toLinear[c.G], toLinear[c.B]}}
	if how.colored {
		s.color = mgl32.Vec3{1, 1, 1}
	} else if p.bare && s.features&(colorMap|painted) == 0 {
		s.color = linear(plain)
	}

	translucent := how.translucent
	if t := material.ColorMap.Texture; !how.textured && t != nil {
		translucent = t.Translucent
	}
	varies := m.seeThrough || s.features&opacityMap != 0 || s.features&colorMap != 0 && translucent
	switch {
	case how.setsAlpha && material.Cutoff == 0:
		s.blended, s.opaque = true, true
	case material.Opaque || c.A == 255 && !varies:
		s.floor, s.opaque = 1, true
	case material.Cutoff > 0:
		s.features, s.cutoff, s.floor, s.opaque = s.features|cutout, material.Cutoff, 1, true
	default:
		s.blended, s.opaque = true, c.A == 255
	}
	if how.faded || s.features&transmitting != 0 {
		s.blended, s.opaque = true, false
	}
	return s
}

func (m *mesh) featuresOf(p *part, how style) features {
	switch p.mode {
	case gl.Lines:
		return unlit | lines | painted.when(m.painted)
	case gl.Points:
		return unlit | points | painted.when(m.painted)
	}
	material := &p.material
	f := p.maps | shadings[material.Shading] | painted.when(m.painted) | colorMap.when(how.textured)
	f &^= coverageMap.when(how.textured || m.seeThrough)
	if how.hasMaterial {
		f = f&^(unlit|phong|specularGloss|specularMap|glossMap) | metalRough | ownMaterial
	}
	if how.setsFinish && f&metalRough == 0 {
		f = f&^(unlit|phong|specularGloss|specularMap|glossMap) | metalRough
	}
	if material.Shading == scene.MetalRough && material.Transmission > 0 && !how.additive {
		return f | transmitting | frosted.when(how.hasMaterial || material.Rough > 0.05)
	}
	return f &^ transmissionMap
}

// values returns the shaders' values, where they are explained.
func (s *surface) values() [5]mgl32.Vec4 {
	m := &s.part.material
	bumps, specular, transmission := m.NormalScale, linear(m.Specular), float32(0)
	if s.features&bumpMap != 0 {
		bumps = m.BumpScale
	}
	if s.features&metalRough != 0 {
		ior := m.IOR
		if !(ior >= 1) {
			ior = 1.5
		}
		straightBack := (ior - 1) / (ior + 1)
		specular = mgl32.Vec3{1, 1, 1}.Mul(straightBack * straightBack)
	}
	finish := mgl32.Vec4{0, 1}
	if m.Shading == scene.MetalRough {
		transmission, finish = m.Transmission, mgl32.Vec4{m.Metal, m.Rough}
	}
	return [...]mgl32.Vec4{
		s.color.Vec4(float32(m.Color.A) / 255),
		linear(m.Emissive).Mul(1 + m.EmissiveBoost).Vec4(bumps),
		{s.cutoff, s.floor, m.OcclusionStrength, transmission},
		specular.Vec4(m.Gloss),
		finish,
	}
}
