package render

import (
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
)

// batchKey is what objects must have in common to be drawn by one call.
type batchKey struct {
	mesh    *scene.Mesh
	texture scene.Ref
	colored bool
	// faded objects have an opacity below 1.
	faded bool
	// exposed objects may show their back faces: the eye is near, or they are mirrored.
	exposed bool
}

// batch is the objects with one key.
type batch struct {
	// box is around the mesh.
	box     scene.Box
	texture *scene.Texture
	// seen are in view. unseen are not, but may cast a shadow into it.
	seen, unseen []instance

	// The rest is set once there is something to draw.
	mesh      *mesh
	textureID uint32
	look
	// solid is true if back faces can be left out of opaque surfaces.
	solid bool
	// first is where seen and unseen lie in the frame's instances.
	first int
}

// surface is a part of a mesh in one style.
type surface struct {
	part     *part
	features features
	tint     mgl32.Vec4
	emissive mgl32.Vec3
	// texture is the material's, unless the batch has its own.
	texture uint32
	// clamp has a bit for U and one for V.
	clamp int
	// A pixel is absent if its alpha is below cutoff. Otherwise its alpha is floor at least.
	cutoff, floor float32
	// opaque surfaces are drawn first, in any order, and blended ones afterwards.
	// One that has opaque pixels among others is both.
	opaque, blended bool
}

// style is what a batch adds to the materials of its mesh.
type style struct{ colored, faded, textured, translucent bool }

// look is a mesh's surfaces in one style. Batches share it, since there can be very
// many of both batches and surfaces.
type look struct {
	style    style
	surfaces []surface
	// blended is true if a surface must be drawn in order of distance, and holes if
	// one has pixels cut out.
	blended, holes bool
}

// dress uploads what the batch needs, and works out how it looks. The batch has no
// surfaces if there was no time for that.
func (b *batch) dress(key batchKey, st *store) {
	b.look, b.textureID = look{}, 0
	if b.mesh = st.mesh(key.mesh); b.mesh == nil {
		return
	}
	if b.texture != nil {
		if b.textureID = st.texture(b.texture); b.textureID == 0 {
			return
		}
	}
	b.look = b.mesh.look(style{key.colored, key.faded, b.texture != nil, b.texture != nil && b.texture.Translucent}, st)
	const worthExamining = 16
	b.solid = !b.holes && !b.blended && !key.exposed && len(b.seen) >= worthExamining && b.mesh.isSolid(st)
}

func (m *mesh) look(how style, st *store) look {
	for _, l := range m.looks {
		if l.style == how {
			return l
		}
	}
	if !st.inTime() {
		return look{}
	}
	l := look{style: how, surfaces: make([]surface, len(m.parts))}
	for i := range m.parts {
		s := m.surface(&m.parts[i], how)
		if s.features&textured != 0 && !how.textured {
			if s.texture = st.texture(s.part.material.ColorMap.Texture); s.texture == 0 {
				return look{}
			}
		}
		l.surfaces[i], l.blended, l.holes = s, l.blended || s.blended, l.holes || s.features&cutout != 0
	}
	m.looks = append(m.looks, l)
	return l
}

func (m *mesh) surface(p *part, how style) surface {
	material := &p.material
	s := surface{part: p, emissive: linear(material.Emissive)}
	hasTexture, translucent := how.textured, how.translucent
	if !hasTexture && material.ColorMap.Texture != nil {
		hasTexture, translucent = true, material.ColorMap.Texture.Translucent
	}
	switch {
	case p.mode == gl.LINES:
		s.features, hasTexture = unlit|lines, false
	case p.mode == gl.POINTS:
		s.features, hasTexture = unlit|points, false
	case material.Shading == scene.Unlit:
		s.features = unlit
	}
	if m.painted {
		s.features |= painted
	}
	if hasTexture {
		s.features |= textured
	}
	// A picture that is shown once must not get its far edge blended into the near one.
	once := p.bare && !m.tiles
	if material.ColorMap.Sampler.WrapU == scene.Clamp || once {
		s.clamp |= 1
	}
	if material.ColorMap.Sampler.WrapV == scene.Clamp || once {
		s.clamp |= 2
	}

	c := material.Color
	s.tint = mgl32.Vec4{toLinear[c.R], toLinear[c.G], toLinear[c.B], float32(c.A) / 255}
	if how.colored {
		s.tint = mgl32.Vec4{1, 1, 1, s.tint.W()}
	} else if p.bare && !hasTexture && !m.painted {
		s.tint = linear(plain).Vec4(1)
	}

	varies := m.seeThrough || hasTexture && translucent
	switch {
	case material.Opaque || c.A == 255 && !varies:
		s.floor, s.opaque = 1, true
	case material.Cutoff > 0:
		s.features, s.cutoff, s.floor, s.opaque = s.features|cutout, material.Cutoff, 1, true
	default:
		s.blended, s.opaque = true, c.A == 255
	}
	if how.faded {
		s.blended, s.opaque = true, false
	}
	return s
}
