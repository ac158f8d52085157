// Package build turns what the readers find into one mesh.
package build

import (
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/format/internal/load"
	"github.com/zstar-go/zstar/runtime/format/internal/polygon"
	"github.com/zstar-go/zstar/runtime/scene"
)

// Corner is a corner of a face.
type Corner struct {
	Vertex int32
	Normal mgl32.Vec3
	UV     mgl32.Vec2
	Color  color.NRGBA
}

// Faces adds polygons to a mesh that has its positions.
type Faces struct {
	Job  *load.Job
	Mesh *scene.Mesh
	// Normals, UVs and Colors say which of the corners' values to keep.
	Normals, UVs, Colors bool

	splitter polygon.Splitter
	outline  []mgl32.Vec3
}

// Reserve makes room for the triangles to come, if the mesh may have so many.
func (f *Faces) Reserve(triangles int) error {
	if err := f.Job.Fit(triangles, "triangles"); err != nil {
		return err
	}
	m := f.Mesh
	m.Triangles = slices.Grow(m.Triangles, triangles)
	if f.Normals {
		m.CornerNormals = slices.Grow(m.CornerNormals, 3*triangles)
	}
	if f.UVs {
		m.CornerUVs = slices.Grow(m.CornerUVs, 3*triangles)
	}
	if f.Colors {
		m.CornerColors = slices.Grow(m.CornerColors, 3*triangles)
	}
	return nil
}

// Add adds a face, whose vertices must exist. It leaves out one with a vertex that is Missing.
func (f *Faces) Add(corners []Corner) error {
	m := f.Mesh
	f.outline = f.outline[:0]
	for _, c := range corners {
		f.outline = append(f.outline, m.Positions[c.Vertex])
	}
	if slices.ContainsFunc(f.outline, Missing) {
		return f.Job.Work(len(corners))
	}
	triangles, err := f.splitter.Split(f.outline, f.Job.Work)
	if err != nil {
		return err
	}
	for _, t := range triangles {
		m.Triangles = append(m.Triangles, [3]int32{corners[t[0]].Vertex, corners[t[1]].Vertex, corners[t[2]].Vertex})
		for _, i := range t {
			if f.Normals {
				m.CornerNormals = append(m.CornerNormals, corners[i].Normal)
			}
			if f.UVs {
				m.CornerUVs = append(m.CornerUVs, corners[i].UV)
			}
			if f.Colors {
				m.CornerColors = append(m.CornerColors, corners[i].Color)
			}
		}
	}
	return f.Job.Work(1 + len(corners))
}

// White is the colour that changes nothing that it multiplies.
var White = color.NRGBA{R: 255, G: 255, B: 255, A: 255}

// Color returns the colour with channels from 0 to 1.
func Color(r, g, b, a float64) color.NRGBA {
	return color.NRGBA{R: channel(r), G: channel(g), B: channel(b), A: channel(a)}
}

func channel(v float64) uint8 {
	if v > 0 {
		return uint8(math.Round(min(v, 1) * 255))
	}
	return 0
}

// RGB returns a colour without its opacity.
func RGB(c color.NRGBA) scene.RGB { return scene.RGB(c.R)<<16 | scene.RGB(c.G)<<8 | scene.RGB(c.B) }

// Tint multiplies two colours.
func Tint(a, b color.NRGBA) color.NRGBA {
	times := func(x, y uint8) uint8 { return uint8((int(x)*int(y) + 127) / 255) }
	return color.NRGBA{R: times(a.R, b.R), G: times(a.G, b.G), B: times(a.B, b.B), A: times(a.A, b.A)}
}
