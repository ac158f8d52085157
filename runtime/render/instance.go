package render

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/render/internal/gl"
	"github.com/zstar-go/zstar/runtime/scene"
)

// instance is one object as the vertex shaders read it.
type instance struct {
	// axes each end with one coordinate of the position, relative to the eye.
	axes                     [3]mgl32.Vec4
	color                    mgl32.Vec4
	glow, size, metal, rough float32
	// An object with a posture has the texel at which that starts, and its index in the frame's.
	postureStart, posture int32
}

var instanceLayout = &gl.Layout{Size: unsafe.Sizeof(instance{}), PerInstance: true, Inputs: []gl.Input{
	{Location: 4, Count: 4, Number: gl.Float32},
	{Location: 5, Count: 4, Number: gl.Float32, Offset: 16},
	{Location: 6, Count: 4, Number: gl.Float32, Offset: 32},
	{Location: 7, Count: 4, Number: gl.Float32, Offset: unsafe.Offsetof(instance{}.color)},
	{Location: 8, Count: 4, Number: gl.Float32, Offset: unsafe.Offsetof(instance{}.glow)},
	{Location: 9, Count: 1, Number: gl.Int32, Offset: unsafe.Offsetof(instance{}.postureStart)},
}}

func newInstance(p *scene.Placement, eye mgl32.Vec3) instance {
	m, o := &p.Matrix, p.Object
	in := instance{
		axes:  [3]mgl32.Vec4{{m[0], m[1], m[2], m[12] - eye[0]}, {m[4], m[5], m[6], m[13] - eye[1]}, {m[8], m[9], m[10], m[14] - eye[2]}},
		color: mgl32.Vec4{1, 1, 1, min(o.Opacity, 1)},
		glow:  o.Glow, size: o.PointSize, metal: o.Metal, rough: o.Rough,
	}
	if o.Colored {
		*(*mgl32.Vec3)(in.color[:3]) = linear(o.Color)
	}
	return in
}

func (in *instance) position() mgl32.Vec3 {
	return mgl32.Vec3{in.axes[0][3], in.axes[1][3], in.axes[2][3]}
}

// ball returns a ball around a box in the instance's mesh.
func (in *instance) ball(box *scene.Box) (center mgl32.Vec3, radius float32) {
	var half mgl32.Vec3
	center = in.position()
	for i := range in.axes {
		axis, middle := &in.axes[i], (box.Min[i]+box.Max[i])/2
		center[0], center[1], center[2] = center[0]+axis[0]*middle, center[1]+axis[1]*middle, center[2]+axis[2]*middle
		half[i] = length(mgl32.Vec3{axis[0], axis[1], axis[2]}) * (box.Max[i] - middle)
	}
	return center, length(half)
}

// reach returns how far a box in the instance's mesh goes from its middle along a direction.
func (in *instance) reach(box *scene.Box, direction mgl32.Vec3) (sum float32) {
	for i := range in.axes {
		sum += mgl32.Abs(in.axes[i].Vec3().Dot(direction)) * (box.Max[i] - box.Min[i]) / 2
	}
	return sum
}
