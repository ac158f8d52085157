package pick

import (
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/zstar-go/zstar/runtime/scene"
)

// hills is a surface over x and z from 0 to side, of 2 × side² triangles.
func hills(side int32) *scene.Mesh {
	m := &scene.Mesh{}
	for z := range side + 1 {
		for x := range side + 1 {
			m.Positions = append(m.Positions, mgl32.Vec3{float32(x), float32(3 * math.Sin(float64(x)/3) * math.Cos(float64(z)/4)), float32(z)})
			if i := z*(side+1) + x; x < side && z < side {
				m.Triangles = append(m.Triangles, [3]int32{i, i + 1, i + side + 1}, [3]int32{i + 1, i + side + 2, i + side + 1})
			}
		}
	}
	return m
}

func randomRay(random *rand.Rand, side float64) ray {
	origin := mgl64.Vec3{random.Float64() * side, random.NormFloat64() * 8, random.Float64() * side}
	return ray{origin, mgl64.Vec3{random.Float64() * side, 0, random.Float64() * side}.Sub(origin).Normalize()}
}

func TestATreeFindsWhatEveryTriangleWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	soup, fan := hills(40), hills(40)
	for i := range soup.Triangles {
		// Some of these name vertices that do not exist.
		soup.Triangles[i][1] = random.Int32N(int32(len(soup.Positions)) + 50)
		fan.Triangles[i][0] = 0
	}
	for name, m := range map[string]*scene.Mesh{"hills": hills(40), "soup": soup, "fan": fan} {
		f, hits := bvhCache{}, 0
		for range 200 {
			r, want := randomRay(random, 40), never
			for _, corners := range m.Drawable() {
				want = min(want, r.crosses(corners))
			}
			got, treeless := f.meets(m, r, never), bvhCache{}.meets(m, r, never)
			if got != want || treeless != want {
				t.Fatalf("%s: %v meets it at %g, or %g with no tree, want %g", name, r, got, treeless, want)
			}
			if got < never {
				hits++
			}
		}
		if hits < 100 || f.root(m).halves == nil {
			t.Errorf("%s: only %d hits, or no tree", name, hits)
		}
	}
}

func TestNoRaySlipsThroughAVertex(t *testing.T) {
	f, m := bvhCache{}, hills(40)
	for _, p := range m.Positions {
		for _, direction := range []mgl64.Vec3{{0, -1, 0}, {0.1, -1, 0.07}} {
			if got := f.meets(m, ray{wide(p).Sub(direction.Mul(10)), direction}, never); math.Abs(got-10) > 1e-6 {
				t.Fatalf("towards %v along %v: %g", p, direction, got)
			}
		}
	}
}

func TestATreeGoesWithAnEditOrItsMesh(t *testing.T) {
	f, s := bvhCache{}, scene.New(scene.DefaultLimits())
	if err := s.PutMesh(1, hills(40)); err != nil {
		t.Fatal(err)
	}
	beside := ray{mgl64.Vec3{-5, 10, 0}, mgl64.Vec3{0, -1, 0}}
	for _, want := range []float64{never, 10} {
		for range 3 {
			if got := f.meets(s.Mesh(1), beside, never); got != want {
				t.Errorf("got %g, want %g", got, want)
			}
		}
		s.Mesh(1).Positions[0] = mgl32.Vec3{-5, 0, 0}
		s.Mesh(1).Version++
	}
	s.RemoveMesh(1)
	runtime.GC()
	if f.prune(); len(f) != 0 {
		t.Error("the tree outlives its mesh")
	}
}

// BenchmarkMillionTriangles times a mesh's first ray, its second, which starts the
// tree, and later ones from all over.
func BenchmarkMillionTriangles(b *testing.B) {
	m, random := hills(708), rand.New(rand.NewPCG(1, 1))
	for name, before := range map[string]func(bvhCache){
		"first":  func(f bvhCache) { clear(f) },
		"second": func(f bvhCache) { clear(f); f.root(m) },
		"later":  func(bvhCache) {},
	} {
		b.Run(name, func(b *testing.B) {
			f := bvhCache{}
			for range 100 {
				f.meets(m, randomRay(random, 708), never)
			}
			for b.Loop() {
				before(f)
				f.meets(m, randomRay(random, 708), never)
			}
		})
	}
}
