package collide

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/zstar-go/zstar/sdk"
)

func v(x, y, z float64) sdk.Vec3 { return sdk.Vec3{X: x, Y: y, Z: z} }

func anywhere(r *rand.Rand, size float64) sdk.Vec3 {
	return v(r.Float64()-0.5, r.Float64()-0.5, r.Float64()-0.5).Scale(size)
}

// hills is a surface around the origin, of 2 × side² triangles.
func hills(side int32) *Mesh {
	var vertices []float32
	var indices []int32
	for z := range side + 1 {
		for x := range side + 1 {
			vertices = append(vertices, float32(x-side/2), float32(3*math.Sin(float64(x)/3)*math.Cos(float64(z)/4)), float32(z-side/2))
			if i := z*(side+1) + x; x < side && z < side {
				indices = append(indices, i, i+1, i+side+1, i+1, i+side+2, i+side+1)
			}
		}
	}
	return NewMesh(vertices, indices)
}

// clutter is a closed room, 20 wide, with boxes at all angles in it.
func clutter(r *rand.Rand, boxes int) *Level {
	l, box := NewLevel(), NewBox(v(1, 1, 1))
	l.Add(0, box, sdk.Pose{}, v(20, 20, 20))
	for id := 1; id <= boxes; id++ {
		at := anywhere(r, 20)
		l.Add(id, box, sdk.Pose{X: at.X, Y: at.Y, Z: at.Z, Pitch: 360 * r.Float64(), Spin: 360 * r.Float64()}, anywhere(r, 4).Add(v(2.1, 2.1, 2.1)))
	}
	return l
}

func TestRaysAndSpheresAgreeWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	l := clutter(r, 30)
	l.Add(99, hills(12), sdk.Pose{Roll: 20}, v(1, -1, 2))
	for i := range 500 {
		if i%7 == 0 {
			l.Place(1+r.IntN(30), sdk.At(anywhere(r, 20)))
		}
		from, direction := anywhere(r, 19), anywhere(r, 1).Unit()
		ray, sphere := math.Inf(1), math.Inf(1)
		for _, p := range l.parts {
			for index := range int32(len(p.mesh.indices) / 3) {
				if distance, ok := p.triangle(index).crossing(from, direction); ok {
					ray = min(ray, distance)
				}
				if h, ok := (Capsule{from, from, 0.3}).advance(direction, 100, p.triangle(index).separation); ok {
					sphere = min(sphere, h.Distance)
				}
			}
		}
		if h, _ := l.Ray(from, direction, 100); math.Abs(h.Distance-ray) > 1e-9 || h.Normal.Dot(direction) > 0 {
			t.Fatalf("ray %d gives %+v, want a distance of %v", i, h, ray)
		}
		if h, _ := l.Sphere(from, direction, 0.3, 100); math.Abs(h.Distance-sphere) > 1e-6 || h.Distance > ray {
			t.Fatalf("sphere %d gives %+v, want a distance of %v", i, h, sphere)
		}
	}
}

func TestNoRaySlipsThroughAVertex(t *testing.T) {
	m := hills(20)
	for x := -9.0; x < 10; x++ {
		if _, ok := m.Ray(v(x, 10, x), v(0, -1, 0), 20); !ok {
			t.Errorf("it missed at %v", x)
		}
	}
}

func person(at sdk.Vec3) Character {
	return Character{Position: at, Radius: 0.4, Height: 1.8, Step: 0.4, Slope: 50}
}

func TestACapsuleNeverPassesThrough(t *testing.T) {
	for seed := range uint64(20) {
		r := rand.New(rand.NewPCG(seed, 2))
		l, c := clutter(r, 60), person(sdk.Vec3{})
		for touches := true; touches; _, touches = l.Overlap(c.Capsule()) {
			c.Position = anywhere(r, 14)
		}
		for step := range 300 {
			if c.Velocity.Y -= 0.3; step%10 == 0 {
				c.Velocity = anywhere(r, math.Pow(10, 4*r.Float64()))
			}
			l.Move(&c, 1.0/60)
			h, touches := l.Overlap(c.Capsule())
			if p := c.Position; touches || max(math.Abs(p.X), math.Abs(p.Y), math.Abs(p.Z)) > 10 {
				t.Fatalf("seed %d, step %d: it is at %v, touching %+v", seed, step, p, h)
			}
		}
	}
}

// walk returns where a person gets in two seconds from the origin, on a floor with one more box.
func walk(pose sdk.Pose, size, velocity sdk.Vec3) Character {
	l, c := NewLevel(), person(v(0, 0.1, 0))
	l.Add(1, NewBox(v(100, 1, 100)), sdk.Pose{Y: -0.5}, sdk.Vec3{})
	l.Add(2, NewBox(size), pose, sdk.Vec3{})
	for range 120 {
		c.Velocity = v(velocity.X, c.Velocity.Y-0.3, velocity.Z)
		l.Move(&c, 1.0/60)
	}
	return c
}

func TestWalking(t *testing.T) {
	for name, c := range map[string]struct {
		pose                 sdk.Pose
		size, velocity, want sdk.Vec3
	}{
		"up a step":       {sdk.Pose{X: 12}, v(20, 0.7, 20), v(3, 0, 0), v(6, 0.35, 0)},
		"at a ledge":      {sdk.Pose{X: 12}, v(20, 1, 20), v(3, 0, 0), v(1.6, 0, 0)},
		"along a wall":    {sdk.Pose{X: 12}, v(20, 9, 40), v(3, 0, 2), v(1.6, 0, 4)},
		"up a slope":      {sdk.Pose{X: 2, Roll: 30}, v(40, 0.001, 20), v(3, 0, 0), v(6, 2.37, 0)},
		"at a steep one":  {sdk.Pose{X: 2, Roll: 70}, v(40, 0.001, 20), v(3, 0, 0), v(1.72, 0, 0)},
		"under a ceiling": {sdk.Pose{X: 12, Y: 2}, v(20, 1, 20), v(3, 0, 0), v(1.6, 0, 0)},
	} {
		if got := walk(c.pose, c.size, c.velocity); got.Position.Sub(c.want).Len() > 0.15 || !got.Grounded {
			t.Errorf("%s: it got to %v, want %v", name, got.Position, c.want)
		}
	}
}

func TestRidingAPlatform(t *testing.T) {
	l, c := NewLevel(), person(v(1, 0.51, 0))
	l.Add(1, NewBox(v(4, 1, 4)), sdk.Pose{}, sdk.Vec3{})
	for step := -5; step <= 90; step++ {
		n := float64(max(0, step))
		l.Place(1, sdk.Pose{X: n / 10, Y: 2 * math.Sin(n*math.Pi/90), Spin: n})
		c.Velocity.Y -= 0.3
		l.Move(&c, 1.0/60)
	}
	if c.Position.Sub(v(9, 0.5, -1)).Len() > 0.02 || c.Ground != 1 {
		t.Errorf("it is at %v", c.Position)
	}
}

func BenchmarkRayInAMillionTriangles(b *testing.B) {
	m, r := hills(708), rand.New(rand.NewPCG(1, 1))
	for b.Loop() {
		at := anywhere(r, 600)
		m.Ray(v(at.X, 10, at.Z), anywhere(r, 2).Sub(v(0, 1.2, 0)), 1000)
	}
}
