package main

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/format/shape"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/scene/ray"
	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/collide"
)

func measureRays() {
	const side, rays = 708, 50_000
	r := rand.New(rand.NewPCG(1, 1))
	var vertices []float32
	var indices []int32
	for i := range int32((side + 1) * (side + 1)) {
		x, z := i%(side+1), i/(side+1)
		if vertices = append(vertices, float32(x), float32(3*math.Sin(float64(x)/3)*math.Cos(float64(z)/4)), float32(z)); x < side && z < side {
			indices = append(indices, i, i+1, i+side+1, i+1, i+side+2, i+side+1)
		}
	}
	each := func(cast func()) func() float64 {
		return func() float64 {
			return timed(func() {
				for range rays {
					cast()
				}
			}) / rays
		}
	}
	hills := collide.NewMesh(vertices, indices)
	amount("A ray in a million triangles", 1e6*medians(each(func() {
		hills.Ray(sdk.Vec3{X: side * r.Float64(), Y: 10, Z: side * r.Float64()}, sdk.Vec3{X: r.Float64() - 0.5, Y: -0.5, Z: r.Float64() - 0.5}, 1000)
	}))[0], "µs", atMost(5))

	among := func(count int) func() float64 {
		s, size, caster := scene.New(scene.DefaultLimits()), float32(4*math.Cbrt(float64(count))), ray.Caster{}
		point := func(size float32) mgl32.Vec3 {
			return mgl32.Vec3{r.Float32() - 0.5, r.Float32() - 0.5, r.Float32() - 0.5}.Mul(size)
		}
		cube, _ := shape.Std("cube")
		check(s.PutMesh(1, cube))
		for id := range count {
			at := point(size)
			check(s.Place(id, 1, at[:]))
		}
		return each(func() { caster.Cast(s, ray.Ray{From: point(size), Direction: point(1), Reach: 1000}) })
	}
	times := medians(among(objects), among(objects/10))
	cost("A ray among 10,000 objects", times[0], "among 1,000", times[1], atMost(2))
}
