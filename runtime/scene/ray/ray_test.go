package ray

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	std "github.com/zstar-go/zstar/runtime/format/shape"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/sdk/collide"
)

func point(r *rand.Rand, size float32) mgl32.Vec3 {
	return mgl32.Vec3{r.Float32() - 0.5, r.Float32() - 0.5, r.Float32() - 0.5}.Mul(size)
}

func scatter(t testing.TB, s *scene.Scene, r *rand.Rand, id int, size float32) {
	at, turn := point(r, size), point(r, 360)
	if err := s.Place(id, 1, append(at[:], turn[:]...)); err != nil {
		t.Fatal(err)
	}
}

func cubes(t testing.TB, r *rand.Rand, count int, size float32) *scene.Scene {
	s := scene.New(scene.DefaultLimits())
	cube, _ := std.Std("cube")
	if err := s.PutMesh(1, cube); err != nil {
		t.Fatal(err)
	}
	for id := range count {
		scatter(t, s, r, id, size)
	}
	return s
}

func bruteForce(s *scene.Scene, r Ray) float64 {
	best := math.Inf(1)
	for p := range s.Placements() {
		vertices, indices := p.Mesh.Flat()
		for i := 0; i < len(vertices); i += 3 {
			at := mgl32.TransformCoordinate(mgl32.Vec3(vertices[i:]), p.Matrix)
			copy(vertices[i:], at[:])
		}
		if h, ok := collide.NewMesh(vertices, indices).Ray(wide(r.From), wide(r.Direction), r.Reach); ok {
			best = min(best, h.Distance)
		}
	}
	return best
}

func TestRaysFollowChangesAndPreviews(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	base, hits := cubes(t, r, 40, 6), 0
	var c Caster
	for s, step := base, 0; step < 600; step++ {
		id := r.IntN(40)
		switch o := s.Objects.Edit(id); {
		case step%20 == 0:
			s = base
		case step%10 == 5:
			s = base.Preview()
		case o == nil || step%4 == 0:
			scatter(t, s, r, id, 6)
		case step%4 == 1:
			_ = s.SetParent(id, o, scene.To(r.IntN(40))) // a cycle is refused
		case step%8 == 2:
			s.RemoveObject(id)
		default:
			o.Scale, o.Hidden = point(r, 6), r.IntN(9) == 0
		}
		s.Touch()
		ray := Ray{From: point(r, 6), Direction: point(r, 1), Reach: 50}
		h, found := c.Cast(s, ray)
		if want := bruteForce(s, ray); found != (want < 99) || found && math.Abs(h.Distance-want) > 1e-3 {
			t.Fatalf("step %d: got %+v, want a distance of %v", step, h, want)
		}
		if found {
			hits++
		}
	}
	if hits < 150 {
		t.Errorf("only %d rays hit", hits)
	}
}

func TestPointsAndLinesAreHitWithinAFewPixels(t *testing.T) {
	s := cubes(t, nil, 0, 0)
	mesh := &scene.Mesh{Positions: []mgl32.Vec3{{0, 0, 0}, {2, -1, 0}, {2, 1, 0}}, Points: []int32{0, 9}, Lines: [][2]int32{{1, 2}}}
	if err := errors.Join(s.PutMesh(2, mesh), s.Place(7, 2, []float32{0, 0, -10})); err != nil {
		t.Fatal(err)
	}
	var c Caster
	for towards, want := range map[mgl32.Vec3]mgl32.Vec3{{0.02, 0, -10}: {0, 0, -10}, {0.05, 0, -10}: {}, {2.01, 0.5, -10}: {2, 0.5, -10}} {
		if h, _ := c.Cast(s, Ray{Direction: towards, Reach: 99, Pixel: 0.001}); h.Point.Sub(want).Len() > 0.01 {
			t.Errorf("towards %v it hits %+v", towards, h)
		}
		if h, found := c.Cast(s, Ray{Direction: towards, Reach: 99}); found {
			t.Errorf("a ray with no width hits %+v", h)
		}
	}
}

func BenchmarkObjects(b *testing.B) {
	for _, count := range []int{1000, 10_000, 100_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			r, size := rand.New(rand.NewPCG(1, 1)), float32(4*math.Cbrt(float64(count)))
			s, c := cubes(b, r, count, size), Caster{}
			for b.Loop() {
				c.Cast(s, Ray{From: point(r, size), Direction: point(r, 1), Reach: 20})
			}
		})
	}
}
