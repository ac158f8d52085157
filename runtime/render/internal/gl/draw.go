package gl

import (
	"image"
	"math/bits"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// Units is the number of textures that a call can read.
const Units = 20

// Mode is a kind of primitive.
type Mode uint32

// The modes.
const (
	Points    Mode = gl.POINTS
	Lines     Mode = gl.LINES
	Triangles Mode = gl.TRIANGLES
	Strip     Mode = gl.TRIANGLE_STRIP
)

// Blend is how much of what is there already stays under a new colour.
type Blend uint32

// The ways to blend. With none, nothing stays.
const (
	// Over leaves what the colour's alpha does not cover.
	Over Blend = gl.ONE_MINUS_SRC_ALPHA
	// Add leaves all of it.
	Add Blend = gl.ONE
	// Filter leaves as much of each channel as the shader's second output says.
	Filter Blend = gl.SRC1_COLOR
)

// Test is how a pixel's depth must compare with the depth that is there.
type Test uint32

// The tests. With none, depth is neither read nor written.
const (
	Less           Test = gl.LESS
	Greater        Test = gl.GREATER
	GreaterOrEqual Test = gl.GEQUAL
)

// Side is a side of a triangle.
type Side uint32

// The sides.
const (
	Front Side = gl.FRONT
	Back  Side = gl.BACK
)

// State is where and how a call draws. A field's zero value turns it off.
type State struct {
	Target *Target
	// Scissor is the only part to draw in, counted from the bottom left.
	Scissor     image.Rectangle
	Blend       Blend
	Test        Test
	WritesDepth bool
	// Cull is the side to leave out. The front is wound counter-clockwise, unless Mirrored.
	Cull     Side
	Mirrored bool
	// Casting pushes depth back a little, and clamps it rather than clips.
	Casting bool
}

// Binding is a texture and how it is read.
type Binding struct {
	Texture *Texture
	Sampler Sampler
}

// Call is all that a draw call depends on, but for its program's uniforms.
type Call struct {
	State
	Program  *Program
	Textures [Units]Binding
	Streams  [4]Stream
	// Custom is the program's own uniform block, if it has one.
	Custom *Buffer
	// Indices has 32-bit numbers, or is nil for the vertices in order.
	Indices *Buffer
	Mode    Mode
}

// bound is how the context is set up now.
type bound struct {
	Call
	program     *Program
	framebuffer uint32
	viewport    image.Point
	locations   uint32
}

// changes sets a value, and reports whether it was another.
func changes[T comparable](value *T, to T) bool {
	differs := *value != to
	*value = to
	return differs
}

func enable(option uint32, on bool) bool {
	if on {
		gl.Enable(option)
	} else {
		gl.Disable(option)
	}
	return on
}

func (d *Device) apply(s *State) {
	d.bindTarget(s.Target)
	b := &d.bound
	if r := s.Scissor; changes(&b.Scissor, r) && enable(gl.SCISSOR_TEST, !r.Empty()) {
		gl.Scissor(int32(r.Min.X), int32(r.Min.Y), int32(r.Dx()), int32(r.Dy()))
	}
	if changes(&b.Blend, s.Blend) && enable(gl.BLEND, s.Blend != 0) {
		gl.BlendFunc(gl.ONE, uint32(s.Blend))
	}
	if changes(&b.Test, s.Test) && enable(gl.DEPTH_TEST, s.Test != 0) {
		gl.DepthFunc(uint32(s.Test))
	}
	if changes(&b.WritesDepth, s.WritesDepth) {
		gl.DepthMask(s.WritesDepth)
	}
	if changes(&b.Cull, s.Cull) && enable(gl.CULL_FACE, s.Cull != 0) {
		gl.CullFace(uint32(s.Cull))
	}
	if changes(&b.Mirrored, s.Mirrored) {
		front := uint32(gl.CCW)
		if s.Mirrored {
			front = gl.CW
		}
		gl.FrontFace(front)
	}
	if changes(&b.Casting, s.Casting) {
		enable(gl.DEPTH_CLAMP, s.Casting)
		enable(gl.POLYGON_OFFSET_FILL, s.Casting)
	}
}

func (d *Device) bindTextures(c *Call) {
	for unit, t := range &c.Textures {
		if t.Texture != nil && changes(&d.bound.Textures[unit], t) {
			gl.ActiveTexture(gl.TEXTURE0 + uint32(unit))
			gl.BindTexture(t.Texture.kind, t.Texture.id)
			gl.BindSampler(uint32(unit), d.sampler(t.Sampler))
			gl.ActiveTexture(gl.TEXTURE0 + Units)
		}
	}
}

func (d *Device) bindStreams(c *Call) {
	var locations uint32
	for i, s := range &c.Streams {
		if locations |= s.locations(); changes(&d.bound.Streams[i], s) && s.Buffer != nil {
			s.point()
		}
	}
	for differ := locations ^ d.bound.locations; differ != 0; differ &= differ - 1 {
		if i := uint32(bits.TrailingZeros32(differ)); locations&(1<<i) != 0 {
			gl.EnableVertexAttribArray(i)
		} else {
			gl.DisableVertexAttribArray(i)
		}
	}
	d.bound.locations = locations
}

// Draw draws count vertices from first on, for some instances.
func (d *Device) Draw(c *Call, first, count, instances int) {
	d.apply(&c.State)
	c.Program.use()
	d.bindTextures(c)
	d.bindStreams(c)
	if c.Custom != nil && changes(&d.bound.Custom, c.Custom) {
		gl.BindBufferBase(gl.UNIFORM_BUFFER, customBinding, c.Custom.id)
	}
	if c.Indices == nil {
		gl.DrawArraysInstanced(uint32(c.Mode), int32(first), int32(count), int32(instances))
		return
	}
	if changes(&d.bound.Indices, c.Indices) {
		gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, c.Indices.id)
	}
	gl.DrawElementsInstanced(uint32(c.Mode), int32(count), gl.UNSIGNED_INT, gl.PtrOffset(4*first), int32(instances)) //nolint:staticcheck // there is no WithOffset form
}
