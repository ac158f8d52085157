package render

import (
	"github.com/zstar-go/zstar/runtime/render/internal/gl"
	"github.com/zstar-go/zstar/runtime/scene"
)

// batchKey is what objects must have in common to be drawn by one call.
type batchKey struct {
	// model is nil unless the objects have postures. mesh is then its bind shape.
	mesh                 *scene.Mesh
	model                *scene.Model
	texture              scene.Ref
	effect               *effect
	colored, hasMaterial bool
	additive             bool
	// faded objects have an opacity below 1.
	faded bool
	// exposed objects are so near that the eye may be inside.
	exposed, mirrored bool
}

// batch is the objects with one key.
type batch struct {
	key batchKey
	// box is around the mesh.
	box     scene.Box
	texture *scene.Texture
	effect  *effect
	// seen are in view. unseen are not, but may cast a shadow into it.
	seen, unseen []instance

	// The rest is set once there is something to draw.
	mesh    *mesh
	rig     *rig
	picture *gl.Texture
	look
	// convex is true if a ray meets one front face and one back face at most, solid if back
	// faces can be left out of opaque surfaces, and faceted if normals can be.
	convex, solid, faceted bool
	// first is where seen and unseen lie in the frame's instances.
	first int
}

// look is a mesh's surfaces in one style. Batches share it, since there can be very
// many of both batches and surfaces.
type look struct {
	style    style
	surfaces []surface
	// blended is true if a surface must be drawn in order of distance, and features are those that any has.
	blended  bool
	features features
}

// dress uploads what the batch needs, and works out how it looks. The batch has no
// surfaces if there was no time for that.
func (b *batch) dress(st *store) {
	key := &b.key
	b.look, b.picture, b.rig = look{}, nil, nil
	if b.mesh = st.mesh(key.mesh); b.mesh == nil {
		return
	}
	if key.model != nil {
		if b.rig = b.mesh.rigged(st, key.mesh, key.model); b.rig == nil {
			return
		}
	}
	if b.texture != nil {
		if b.picture = st.texture(b.texture, asColor); b.picture == nil {
			return
		}
	}
	how := style{
		colored: key.colored, faded: key.faded || key.additive, hasMaterial: key.hasMaterial, additive: key.additive,
		textured: b.texture != nil, translucent: b.texture != nil && b.texture.Translucent,
	}
	if e := b.effect; e != nil {
		how.setsAlpha, how.setsFinish = e.program.SetsAlpha, e.program.SetsFinish
	}
	b.look = b.mesh.look(how, st)

	const worthExamining = 16
	still := key.model == nil && !b.effect.movesVertices()
	many := still && b.effect == nil && len(b.seen) >= worthExamining
	if many || still && b.blended {
		b.mesh.examine(st)
	}
	size := b.box.Max.Sub(b.box.Min)
	b.convex = still && (b.mesh.solid || min(size[0], size[1], size[2]) == 0)
	b.solid = many && b.mesh.solid && b.features&cutout == 0 && !b.blended && !key.exposed
	b.faceted = many && b.mesh.faceted && b.features&(normalMap|bumpMap) == 0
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
		if !m.load(&m.parts[i], st) {
			return look{}
		}
		s := m.surface(&m.parts[i], how)
		l.surfaces[i], l.blended, l.features = s, l.blended || s.blended, l.features|s.features
	}
	m.looks = append(m.looks, l)
	return l
}
