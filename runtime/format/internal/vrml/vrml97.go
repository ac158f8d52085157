package vrml

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/zstar-go/zstar/runtime/format/internal/build"
	"github.com/zstar-go/zstar/runtime/scene"
)

// visit draws a VRML97 node. The matrix is relative to the anchor.
func (w *world) visit(u use, matrix mgl64.Mat4) {
	if u.node == nil || !w.enter(u.node) {
		return
	}
	defer w.leave()
	switch u.kind {
	case "Transform", "Group", "Anchor", "Billboard", "Collision":
		outer := w.at
		w.visitChildren(u, w.descend(u, matrix))
		w.at = outer
	case "Switch":
		w.visit(w.choose(u, "choice", w.integer(u, "whichChoice", -1)), matrix)
	case "LOD":
		w.visit(w.choose(u, "level", 0), matrix)
	case "Inline":
		w.inline(u, "url", newState(matrix))
	case "Shape":
		w.shape(u, matrix)
	default:
		w.skip(u.node)
	}
}

func (w *world) visitChildren(u use, matrix mgl64.Mat4) {
	v, owner := u.get("children")
	for i := 0; v != nil && i < len(v.nodes) && w.err == nil; i++ {
		w.visit(w.resolve(v.nodes[i], owner.in), matrix)
	}
}

// choose also accepts X3D's name for the field, which some tools write.
func (w *world) choose(u use, field string, i int) use {
	if u.field(field) == nil {
		field = "children"
	}
	return w.child(u, field, i)
}

// appearance is an Appearance node's looks for faces, and for lines and points.
type appearance struct {
	faces, lines build.Look
	// replaces is true if the texture takes the place of all other colours.
	replaces bool
}

func (w *world) shape(u use, matrix mgl64.Mat4) {
	g := w.child(u, "geometry", 0)
	if g.node == nil {
		return
	}
	a := w.appearance(w.child(u, "appearance", 0))
	if size, ok := w.solidSize(g, g.kind); ok {
		w.add(u.node, w.solid(g.kind, w.parts(g)), matrix.Mul4(scaling(size)), a.faces, build.Deformation{})
		return
	}
	piece := w.piece(geometry{g, a.faces.Material.ColorMap.Texture != nil, a.replaces})
	if piece == nil {
		return
	}
	look := a.faces
	if len(piece.Triangles) == 0 {
		look = a.lines
	}
	if len(piece.Colors)+len(piece.CornerColors) > 0 && look.Set {
		look.Material.Color = whiten(look.Material.Color)
	}
	w.add(u.node, piece, matrix, look, w.morphs(g, piece))
}

func whiten(c color.NRGBA) color.NRGBA { return color.NRGBA{R: 255, G: 255, B: 255, A: c.A} }

func (w *world) appearance(u use) appearance {
	a, ok := w.appearances[u]
	if ok || u.node == nil {
		return a
	}
	if m := w.child(u, "material", 0); m.node != nil {
		opacity := 1 - w.number(m, "transparency", 0)
		diffuse, emissive := rgba(w.tuple(m, "diffuseColor", 0.8, 0.8, 0.8), opacity), rgba(w.tuple(m, "emissiveColor", 0, 0, 0), opacity)
		a.faces = build.Look{Set: true, Material: scene.Material{Color: diffuse, Emissive: build.RGB(emissive)}}
		a.lines = lineLook(diffuse, emissive)
	}
	t := w.child(u, "texture", 0)
	if p := w.texture(t); p.Texture != nil {
		m := &a.faces.Material
		if !a.faces.Set {
			a.faces.Set, m.Color, m.Shading = true, build.White, scene.Unlit
		}
		m.ColorMap = scene.Map{Texture: p.Texture, Sampler: scene.Clamping(!w.flag(t, "repeatS"), !w.flag(t, "repeatT"))}
		if a.replaces = !p.grey; a.replaces {
			m.Color = whiten(m.Color)
		}
		if p.Translucent {
			m.Color.A = 255
		}
		a.faces.UV = w.textureTransform(w.child(u, "textureTransform", 0))
	}
	w.appearances[u] = a
	return a
}

// lineLook prefers the emissive colour, as lines are not lit.
func lineLook(diffuse, emissive color.NRGBA) build.Look {
	if build.RGB(emissive) == 0 {
		emissive = diffuse
	}
	return build.Look{Set: true, Material: scene.Material{Color: emissive}}
}

func (w *world) texture(u use) picture {
	switch {
	case u.node == nil:
	case u.kind == "ImageTexture":
		return w.imageTexture(u, "url")
	case u.kind == "PixelTexture":
		return w.pixelTexture(u)
	default:
		w.skip(u.node)
	}
	return picture{}
}

// textureTransform works in the opposite order to a Transform: a coordinate is
// translated first and scaled last.
func (w *world) textureTransform(u use) mgl64.Mat3 {
	center, scale, move := w.tuple(u, "center", 0, 0), w.tuple(u, "scale", 1, 1), w.tuple(u, "translation", 0, 0)
	return mgl64.Translate2D(-center[0], -center[1]).Mul3(mgl64.Scale2D(scale[0], scale[1])).
		Mul3(mgl64.HomogRotate2D(w.number(u, "rotation", 0))).Mul3(mgl64.Translate2D(center[0]+move[0], center[1]+move[1]))
}
