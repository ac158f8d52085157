package shape

import (
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
)

func TestSurfaces(t *testing.T) {
	for name, area := range map[string]float64{
		"cube": 6, "plane": 1, "sphere": math.Pi, "cylinder": 1.5 * math.Pi, "cone": math.Pi * (1 + math.Sqrt(5)) / 4,
	} {
		t.Run(name, func(t *testing.T) {
			m, _ := Std(name)
			count, box, got := m.Measure()
			corner := mgl32.Vec3{0.5, 0.5, 0.5}
			if name == "plane" {
				corner[1] = 0
			}
			if box.Max != corner || box.Min != corner.Mul(-1) || math.Abs(got-area) > area*0.01 || name == "cube" && count != 12 {
				t.Errorf("%d triangles, box %v, area %v", count, box, got)
			}
			for i, p := range m.Drawable() {
				v, facing := m.Triangles[i], p[1].Sub(p[0]).Cross(p[2].Sub(p[0])).Normalize()
				if facing.Dot(p[0]) < 0 || !(facing.Dot(m.Normals[v[0]]) > 0.95) {
					t.Fatalf("triangle %d faces %v, with normal %v", i, facing, m.Normals[v[0]])
				}
				a, b := m.UVs[v[1]].Sub(m.UVs[v[0]]), m.UVs[v[2]].Sub(m.UVs[v[0]])
				if a[0]*b[1]-a[1]*b[0] <= 0 {
					t.Fatalf("triangle %d has the picture mirrored", i)
				}
				if math.Abs(float64(facing[1])) < 0.9 && a[1]*(p[1][1]-p[0][1]) < 0 {
					t.Fatalf("triangle %d has the picture upside down", i)
				}
			}
		})
	}
}

func TestLines(t *testing.T) {
	grid, _ := Std("grid")
	if want := (scene.Box{Min: mgl32.Vec3{-0.5, 0, -0.5}, Max: mgl32.Vec3{0.5, 0, 0.5}, Filled: true}); len(grid.Lines) != 22 || grid.Extent() != want {
		t.Errorf("the grid has %d lines in %v", len(grid.Lines), grid.Extent())
	}
	axes, _ := Std("axes")
	for i, want := range []color.NRGBA{{R: 255, A: 255}, {G: 255, A: 255}, {B: 255, A: 255}} {
		if end := axes.Lines[i][1]; axes.Positions[end][i] != 1 || axes.Colors[end] != want {
			t.Errorf("axis %d ends at %v in %v", i, axes.Positions[end], axes.Colors[end])
		}
	}
}

func TestNames(t *testing.T) {
	if want := []string{"axes", "cone", "cube", "cylinder", "grid", "plane", "quad", "sphere"}; !slices.Equal(Names(), want) {
		t.Errorf("names %v", Names())
	}
	if _, ok := Std("teapot"); ok {
		t.Error("an unknown name has a mesh")
	}
}
