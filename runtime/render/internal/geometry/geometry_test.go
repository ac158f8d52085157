package geometry

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/format/shape"
	"github.com/zstar-go/zstar/runtime/scene"
)

// After any edits, rewriting what Apply names gives what a new layout would.
func TestEditsMatchNewLayout(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		const count = 40
		point := func(i int) mgl32.Vec3 { return mgl32.Vec3{float32(i / 2), random.Float32() * 0.3, float32(i % 2)} }
		m := &scene.Mesh{Cloud: seed%3 == 0}
		for i := range count {
			m.Positions = append(m.Positions, point(i))
			m.Triangles = append(m.Triangles, [3]int32{int32(i), int32(i + 1 + i%2), int32(i + 2 - i%2)})
		}
		if seed%2 == 0 {
			m.CornerUVs = make([]mgl32.Vec2, 5)
		}
		s := scene.New(scene.DefaultLimits())
		err := s.PutMesh(0, m)
		l := New(m)
		vertices := l.AppendVertices(nil, scene.Span{End: l.Len()})
		for range 10 {
			version := m.Version
			for range 1 + random.IntN(2) {
				if i := random.IntN(count); random.IntN(2) == 0 {
					err = s.EditMesh(0).Positions(i, []mgl32.Vec3{point(i)})
				} else {
					err = s.EditMesh(0).Triangles(i, [][3]int32{{random.Int32N(count + 3), random.Int32N(count), random.Int32N(count)}})
				}
			}
			edit, ok := m.EditsSince(version)
			if err != nil || !ok || edit.Layout {
				t.Fatal(err, ok, edit)
			}
			for _, span := range l.Apply(edit) {
				copy(vertices[span.First:], l.AppendVertices(nil, span))
			}
			fresh := New(m)
			fresh.split, fresh.shared = l.split, l.shared
			if !slices.Equal(vertices, fresh.AppendVertices(nil, scene.Span{End: l.Len()})) {
				t.Fatalf("seed %d: the vertices differ after %+v", seed, edit)
			}
		}
	}
}

func TestCreasesStaySharp(t *testing.T) {
	// A cylinder whose caps share the side's vertices, with no normals.
	m := shape.Cylinder(1, 2, shape.Whole)
	for i, triangle := range m.Triangles {
		for k, v := range triangle {
			m.Triangles[i][k] = int32(slices.IndexFunc(m.Positions, func(p mgl32.Vec3) bool { return p.Sub(m.Positions[v]).Len() < 1e-4 }))
		}
	}
	m.Normals = nil
	l := New(m)
	vertices := l.AppendVertices(nil, scene.Span{End: l.Len()})
	for _, i := range l.AppendIndices(nil, scene.Span{End: len(m.Triangles)}) {
		v := vertices[i]
		outwards := mgl32.Vec3{v.Position.X(), 0, v.Position.Z()}
		if v.Normal.Sub(outwards).Len() > 0.02 && v.Normal.Sub(mgl32.Vec3{0, v.Position.Y(), 0}).Len() > 0.02 {
			t.Fatalf("the normal at %v is %v", v.Position, v.Normal)
		}
	}
}

func TestSolid(t *testing.T) {
	for name, want := range map[string]bool{"cube": true, "sphere": true, "cylinder": true, "cone": true, "plane": false, "grid": false} {
		m, _ := shape.Std(name)
		if New(m).Solid() != want {
			t.Errorf("%s: want %v", name, want)
		}
	}
	for name, spoil := range map[string]func(*scene.Mesh){
		"open": func(m *scene.Mesh) { m.Triangles = m.Triangles[4:] },
		"inside out": func(m *scene.Mesh) {
			for i := range m.Triangles {
				slices.Reverse(m.Triangles[i][:])
			}
		},
	} {
		m, _ := shape.Std("cube")
		if spoil(m); New(m).Solid() {
			t.Errorf("a cube that is %s counts as solid", name)
		}
	}
}

func TestFacetsOfACube(t *testing.T) {
	cube := shape.Box(mgl32.Vec3{1, 2, 3})
	l := New(cube)
	vertices, triangles := l.Facets()
	if !l.Faceted() || len(vertices) != 8 || New(shape.Sphere(1)).Faceted() {
		t.Errorf("a cube should be faceted with 8 vertices, not %d, and a sphere should not be", len(vertices))
	}
	for i, corners := range triangles {
		a, b, c := vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]
		wound := b.Position.Sub(a.Position).Cross(c.Position.Sub(a.Position)).Normalize()
		if want := cube.Normals[cube.Triangles[i][0]]; c.Normal != want || !wound.ApproxEqual(want) {
			t.Errorf("triangle %d has the normal %v and is wound for %v, want %v", i, c.Normal, wound, want)
		}
	}
}
