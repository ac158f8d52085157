package vrml

import (
	"cmp"
	"errors"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/zstar-go/zstar/runtime/format/internal/build"
	"github.com/zstar-go/zstar/runtime/scene"
)

// geometry is all that the mesh of a VRML97 geometry node depends on.
type geometry struct {
	use
	textured, colorless bool
}

func (w *world) piece(g geometry) *scene.Mesh {
	m, ok := w.pieces[g]
	if !ok {
		m = w.newPiece(g)
		w.pieces[g] = m
	}
	return m
}

func (w *world) newPiece(g geometry) *scene.Mesh {
	u := g.use
	switch g.kind {
	case "IndexedFaceSet":
		faces := w.surface(g)
		faces.coordinates, faces.index = w.coordinates(w.child(u, "coord", 0)), w.indices(u, "coordIndex")
		return w.faces(g.node, faces)
	case "ElevationGrid":
		return w.elevationGrid(g)
	case "Extrusion":
		return w.extrusion(g)
	case "IndexedLineSet":
		return w.lines(g.node, &indexed{
			coordinates: w.coordinates(w.child(u, "coord", 0)), index: w.indices(u, "coordIndex"), colors: w.colorAttribute(u),
		})
	case "PointSet":
		return w.dots(g.node, &indexed{
			coordinates: w.coordinates(w.child(u, "coord", 0)),
			colors:      attribute[color.NRGBA]{values: w.colors(w.child(u, "color", 0)), per: perCorner},
		})
	}
	w.skip(g.node)
	return nil
}

func (w *world) binding(u use, perVertexField string) per {
	if w.flag(u, perVertexField) {
		return perVertex
	}
	return perFace
}

func (w *world) colorAttribute(u use) attribute[color.NRGBA] {
	return attribute[color.NRGBA]{
		values: w.colors(w.child(u, "color", 0)), per: w.binding(u, "colorPerVertex"), index: w.indices(u, "colorIndex"),
	}
}

// surface reads the fields that the nodes made of faces have in common.
func (w *world) surface(g geometry) *indexed {
	u := g.use
	faces := &indexed{
		normals: attribute[mgl32.Vec3]{
			values: w.points(w.child(u, "normal", 0), "vector"), per: w.binding(u, "normalPerVertex"), index: w.indices(u, "normalIndex"),
		},
		uvs:       attribute[mgl32.Vec2]{values: w.uvs(w.child(u, "texCoord", 0)), per: perVertex, index: w.indices(u, "texCoordIndex")},
		clockwise: !w.flag(u, "ccw"), crease: w.number(u, "creaseAngle", 0), textured: g.textured,
	}
	if !g.colorless {
		faces.colors = w.colorAttribute(u)
	}
	return faces
}

// admitGrid checks the size of a sheet of quadrilaterals before it is made.
func (w *world) admitGrid(n *node, columns, rows int) bool {
	if columns < 2 || rows < 2 {
		return false
	}
	return !w.fail(n, cmp.Or(w.job.Fit(columns*rows, "vertices"), w.job.Fit(2*(columns-1)*(rows-1), "triangles"), w.job.Work(columns*rows)))
}

func (w *world) elevationGrid(g geometry) *scene.Mesh {
	u := g.use
	columns, rows, heights := w.integer(u, "xDimension", 0), w.integer(u, "zDimension", 0), w.numbers(u, "height", 1)
	if !w.admitGrid(g.node, columns, rows) {
		return nil
	}
	if len(heights) < columns*rows {
		w.fail(g.node, errors.New("the ElevationGrid has fewer heights than xDimension times zDimension"))
		return nil
	}
	faces := w.surface(g)
	dx, dz := w.number(u, "xSpacing", 1), w.number(u, "zSpacing", 1)
	mapped := len(faces.uvs.values) > 0
	for i, height := range heights[:columns*rows] {
		x, z := i%columns, i/columns
		faces.points = append(faces.points, build.Narrow(mgl64.Vec3{dx * float64(x), height, dz * float64(z)}))
		if !mapped {
			faces.uvs.values = append(faces.uvs.values, mgl32.Vec2{float32(x) / float32(columns-1), float32(z) / float32(rows-1)})
		}
		if v, below := int32(i), int32(i+columns); x < columns-1 && z < rows-1 {
			faces.index = append(faces.index, v, below, below+1, v+1, -1)
		}
	}
	return w.faces(g.node, faces)
}
