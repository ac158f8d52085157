package obj

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/zstar-go/zstar/runtime/format/internal/build"
	"github.com/zstar-go/zstar/runtime/scene"
)

// maxParts is how often faces may change material and keep their order.
const maxParts = 256

func (r *reader) mesh() (*scene.Mesh, error) {
	if err := r.checkVertices(); err != nil {
		return nil, err
	}
	looks, err := r.looks()
	if err != nil {
		return nil, err
	}
	m := &scene.Mesh{Colors: r.vertexColors(), Cloud: len(r.corners) == 0 && len(r.positions) > 0}
	m.Positions, m.Origin = build.Positions(r.positions)
	if err := r.addFaces(m, looks); err != nil {
		return nil, err
	}
	for _, e := range r.lines {
		last := int32(-1)
		for _, c := range r.corners[e.first:e.end] {
			v := paint(m, c.vertex, &looks[e.material])
			if last >= 0 {
				m.Lines = append(m.Lines, [2]int32{last, v})
			}
			last = v
		}
	}
	for _, e := range r.points {
		for _, c := range r.corners[e.first:e.end] {
			m.Points = append(m.Points, paint(m, c.vertex, &looks[e.material]))
		}
	}
	build.Finish(m)
	return m, r.job.Fit(len(m.Positions), "vertices")
}

func (r *reader) checkVertices() error {
	for _, list := range [][]element{r.faces, r.lines, r.points} {
		for _, e := range list {
			for _, c := range r.corners[e.first:e.end] {
				if int(c.vertex) >= len(r.positions) {
					r.at.Line = int(e.line)
					return fmt.Errorf("there is no vertex %d: the file has %d", c.vertex+1, len(r.positions))
				}
			}
		}
	}
	return nil
}

// paint returns a vertex in the colour of a line's or point's material. That is
// a copy, so that faces which share the vertex keep their colour.
func paint(m *scene.Mesh, v int32, look *build.Look) int32 {
	if !look.Set {
		return v
	}
	for len(m.Colors) < len(m.Positions) {
		m.Colors = append(m.Colors, build.White)
	}
	m.Positions = append(m.Positions, m.Positions[v])
	m.Colors = append(m.Colors, build.Tint(m.Colors[v], look.Material.Color))
	return int32(len(m.Positions) - 1)
}

// orderFaces keeps the file's order if it can. Plain faces must come first, and
// each change of material costs the renderer a call.
func (r *reader) orderFaces(looks []build.Look) {
	rank := func(e element) int32 {
		if looks[e.material].Set {
			return e.material
		}
		return 0
	}
	changes := 0
	for i := 1; i < len(r.faces); i++ {
		if rank(r.faces[i]) == rank(r.faces[i-1]) {
			continue
		}
		if changes++; changes > maxParts || rank(r.faces[i]) == 0 {
			slices.SortFunc(r.faces, func(a, b element) int {
				return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.first, b.first))
			})
			return
		}
	}
}

func (r *reader) addFaces(m *scene.Mesh, looks []build.Look) error {
	r.orderFaces(looks)
	faces := build.Faces{Job: r.job, Mesh: m, Normals: len(r.normals) > 0, UVs: len(r.uvs) > 0}
	if err := faces.Reserve(r.triangles); err != nil {
		return err
	}
	var corners []build.Corner
	var groups []int32
	material := int32(0)
	for _, e := range r.faces {
		r.at.Line = int(e.line)
		corners = corners[:0]
		for _, c := range r.corners[e.first:e.end] {
			corners = append(corners, build.Corner{
				Vertex: c.vertex, Normal: lookUp(r, r.normals, c.normal), UV: lookUp(r, r.uvs, c.uv),
			})
		}
		first := len(m.Triangles)
		if err := faces.Add(corners); err != nil {
			return err
		}
		if look := &looks[e.material]; look.Set && e.material != material && len(m.Triangles) > first {
			material = e.material
			m.Parts = append(m.Parts, scene.Part{First: first, Material: look.Material})
		}
		for r.grouped && len(groups) < len(m.Triangles) {
			groups = append(groups, e.group)
		}
	}
	if !r.grouped {
		return nil // Missing normals are computed when the mesh is drawn.
	}
	return build.Shade(r.job, m, math.Pi, groups)
}

func lookUp[T any](r *reader, values []T, index int32) (value T) {
	if int(index) >= len(values) {
		r.job.Warn(r.at, "a face names a normal or texture coordinate that the file lacks")
	} else if index >= 0 {
		value = values[index]
	}
	return value
}
