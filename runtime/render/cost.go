package render

import (
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/render/internal/gl"

	"github.com/zstar-go/zstar/runtime/render/internal/geometry"
)

// Costs are rough nanoseconds on a software rasteriser with two cores. They only
// decide where a picture is cut into steps, never what is in it, and should err high.
const (
	callCost      = 5000
	primitiveCost = 150
	// jointsCost is more for a primitive in a posture, and targetCost for each morph target in use.
	jointsCost, targetCost = 150, 30
	// lineCost is higher because a geometry shader widens each line.
	lineCost = 1000
	// pixelCost is for a plain surface, and lampCost is added for each lamp.
	pixelCost, lampCost = 5, 1
	// operationCost is for one of those that a world's shader is measured in.
	operationCost = 0.25
	// edgePixels is how wide a triangle is at least, since pixels are shaded in blocks.
	edgePixels = 4
	// maxPointSize is the vertex shader's bound on points and lines, in pixels.
	maxPointSize = 256
)

// costly are the features that read a texture for each pixel, or take as long.
const costly = anyMap | shadowed | surrounded | frosted | peeled | linearStage

// estimator bounds the cost of drawing into one target.
type estimator struct {
	// pixels is the target's area, and diagonal its longest line.
	pixels, diagonal float32
	// zoom is the most pixels that a unit of length takes: at a distance of 1 in the
	// view, and at any distance in a shadow map, which has no cone.
	zoom float32
	cone *frustum
	// shadow takes a position to its place in a shadow map, from 0 to 1.
	shadow *mgl32.Mat4
	// pointScale is the pixels in a unit of a point's size.
	pointScale     float32
	samples, lamps float32
	// A world's shader adds to the cost of each vertex and pixel. If it has been probed, its pixels are counted elsewhere.
	perVertex, perPixel float32
	probed              bool
}

func viewEstimator(f *frame, samples int) estimator {
	w, h, lens := float32(f.size.X), float32(f.size.Y), f.uniforms.lens
	return estimator{
		pixels: w * h, diagonal: length(mgl32.Vec3{w, h}), cone: &f.cone, pointScale: lens.W(),
		zoom:    length(mgl32.Vec3{w, h, lens.Y() * h}) / 2, // things are largest in the corners
		samples: float32(max(1, samples)), lamps: f.uniforms.screen.Z(),
	}
}

func shadowEstimator(f *frame, layer int) estimator {
	return estimator{
		pixels: shadowSide * shadowSide, zoom: 1 / f.uniforms.shadowTexel[layer], shadow: &f.uniforms.shadowMatrix[layer],
		samples: 0.3, // there is only depth
	}
}

// pixel returns the cost of one pixel of a shader with some features.
func (e *estimator) pixel(f features) float32 {
	cost := pixelCost * (e.samples + 2*float32(bits.OnesCount64(uint64(f&costly))))
	if f&lamps != 0 {
		cost += lampCost * e.lamps
	}
	if f&(phong|physical) != 0 {
		cost *= 3
	}
	return cost + e.perPixel
}

// primitives returns the cost of n primitives of an instance, at a cost for each
// pixel. If they are triangles, they are among those of the patch.
func (e *estimator) primitives(mode gl.Mode, n int, p *geometry.Patch, in *instance, pixel float32) float32 {
	count, each := float32(n), primitiveCost+3*e.perVertex
	switch {
	case e.probed:
		return count * each
	case mode == gl.Triangles && e.perVertex > 0: // they could be anywhere
		return count * (each + pixel*e.pixels)
	case mode == gl.Triangles:
		return count*each + pixel*atMost(e.coverage(p, in), count*e.pixels)
	}
	size := atMost(in.size*e.pointScale, maxPointSize) + edgePixels
	if mode == gl.Lines {
		return count * (each + lineCost + pixel*size*e.diagonal)
	}
	return count * (each + pixel*size*size)
}

// coverage bounds the pixels of a patch. It is infinite if the eye may be on it.
func (e *estimator) coverage(p *geometry.Patch, in *instance) float32 {
	center, half := in.position(), mgl32.Vec3{}
	// These are the squares of the two largest scales.
	var largest, second float32
	for i := range in.axes {
		axis, middle := &in.axes[i], (p.Box.Min[i]+p.Box.Max[i])/2
		for k := range center {
			center[k] += axis[k] * middle
			half[k] += abs(axis[k]) * (p.Box.Max[i] - middle)
		}
		if squared := axis[0]*axis[0] + axis[1]*axis[1] + axis[2]*axis[2]; squared > largest {
			largest, second = squared, largest
		} else if squared > second {
			second = squared
		}
	}
	zoom := e.zoom
	if e.cone == nil {
		at, reach := e.shadow.Mul4x1(center.Vec4(1)), 0.5+length(half)*zoom/shadowSide
		if abs(at[0]-0.5) > reach || abs(at[1]-0.5) > reach {
			return 0
		}
	} else {
		if !e.cone.sees(center, length(half)) {
			return 0
		}
		var squaredDistance float32
		for k := range center {
			if gap := abs(center[k]) - half[k]; gap > 0 {
				squaredDistance += gap * gap
			}
		}
		zoom /= sqrt(squaredDistance)
	}
	return zoom * sqrt(largest) * (zoom*sqrt(second)*p.Area + edgePixels*p.Length)
}

func (e *estimator) particles(r *particleRun) float32 {
	return float32(r.count) * (2*primitiveCost + e.pixel(0)*atMost(r.angle*r.angle*e.zoom*e.zoom, e.pixels))
}

// atMost is min, but gives the limit for NaN.
func atMost(v, limit float32) float32 {
	if v < limit {
		return v
	}
	return limit
}

func sqrt(v float32) float32 { return float32(math.Sqrt(float64(v))) }

func abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }
