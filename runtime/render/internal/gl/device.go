// Package gl is the renderer's only way to OpenGL. Each draw call states all that it
// depends on, so a picture can pause anywhere and leave the context to another.
package gl

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// Device is the current context: what it can do, and what has been made in it.
type Device struct {
	Name     string
	Software bool
	// ClipControl is true if depth can go from 0 to 1 with no rounding on the way.
	// Without it, fragment shaders write the depth themselves.
	ClipControl bool
	// Objects counts the buffers, textures and framebuffers that exist.
	Objects int
	// Uploaded is the bytes sent to buffers and textures that outlast a frame.
	Uploaded int64

	anisotropy   float32
	maxSide      int
	array, query uint32
	samplers     map[Sampler]uint32
	bound        bound
	err          error
}

// Open takes over the current context. It uses clip control if asked to, and if there is any.
func Open(clipControl bool) *Device {
	d := &Device{
		Name:     gl.GoStr(gl.GetString(gl.RENDERER)),
		maxSide:  int(min(integer(gl.MAX_TEXTURE_SIZE), integer(gl.MAX_RENDERBUFFER_SIZE))),
		samplers: map[Sampler]uint32{},
	}
	if d.Software = isSoftware(d.Name); d.Software {
		keepHeap()
	}
	for i := range uint32(integer(gl.NUM_EXTENSIONS)) {
		switch gl.GoStr(gl.GetStringi(gl.EXTENSIONS, i)) {
		case "GL_ARB_clip_control":
			d.ClipControl = clipControl
		case "GL_EXT_texture_filter_anisotropic":
			if !d.Software {
				gl.GetFloatv(gl.MAX_TEXTURE_MAX_ANISOTROPY, &d.anisotropy)
			}
		}
	}
	if d.ClipControl {
		gl.ClipControl(gl.LOWER_LEFT, gl.ZERO_TO_ONE)
	}
	gl.Enable(gl.PROGRAM_POINT_SIZE)
	gl.Enable(gl.TEXTURE_CUBE_MAP_SEAMLESS)
	gl.PolygonOffset(1.5, 4)
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	gl.ActiveTexture(gl.TEXTURE0 + Units)
	gl.DepthMask(false)
	d.array, d.query = generate(gl.GenVertexArrays), generate(gl.GenQueries)
	gl.BindVertexArray(d.array)
	return d
}

func isSoftware(name string) bool {
	return slices.ContainsFunc([]string{"llvmpipe", "softpipe", "swiftshader", "software", "basic render"}, func(word string) bool {
		return strings.Contains(strings.ToLower(name), word)
	})
}

// Close frees what the device made for itself.
func (d *Device) Close() {
	gl.UseProgram(0)
	remove(gl.DeleteVertexArrays, d.array)
	remove(gl.DeleteQueries, d.query)
	for _, id := range d.samplers {
		remove(gl.DeleteSamplers, id)
	}
}

// Err returns the first fault of the driver since the last call.
func (d *Device) Err() error {
	err := d.err
	d.err = nil
	if code := gl.GetError(); err == nil && code == gl.OUT_OF_MEMORY {
		err = fmt.Errorf("%s is out of memory", d.Name)
	} else if err == nil && code != gl.NO_ERROR {
		err = fmt.Errorf("OpenGL error %#x from %s", code, d.Name)
	}
	return err
}

// Fit returns the nearest size that a picture can have.
func (d *Device) Fit(width, height int) image.Point {
	return image.Pt(max(1, min(width, d.maxSide)), max(1, min(height, d.maxSide)))
}

// MaxSamples returns the most samples that a pixel can have.
func (d *Device) MaxSamples() int { return int(integer(gl.MAX_SAMPLES)) }

// Flush starts the driver on all that it was given.
func (d *Device) Flush() { gl.Flush() }

// Finish waits until the driver has done all that it was given.
func (d *Device) Finish() { gl.Finish() }

// Fence marks a point in the driver's work. Its zero value is none.
type Fence uintptr

// NewFence starts the driver on all that it was given, and marks the end of that.
func (d *Device) NewFence() Fence {
	f := gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
	gl.Flush()
	return Fence(f)
}

// Wait returns when the driver has got to the fence.
func (f Fence) Wait() {
	if f != 0 {
		gl.ClientWaitSync(uintptr(f), 0, uint64(time.Minute))
	}
}

// Free deletes the fence.
func (f Fence) Free() {
	if f != 0 {
		gl.DeleteSync(uintptr(f))
	}
}

// CountSamples runs draw, waits for the driver, and returns how many samples were drawn.
// What others draw while it pauses counts too.
func (d *Device) CountSamples(draw func()) int {
	gl.BeginQuery(gl.SAMPLES_PASSED, d.query)
	draw()
	gl.EndQuery(gl.SAMPLES_PASSED)
	var passed uint32
	gl.GetQueryObjectuiv(d.query, gl.QUERY_RESULT, &passed)
	return int(passed)
}

func integer(name uint32) int32 {
	var v int32
	gl.GetIntegerv(name, &v)
	return v
}

// generate makes a GL object with one of the gl.Gen functions.
func generate(gen func(int32, *uint32)) (id uint32) {
	gen(1, &id)
	return id
}

// remove deletes a GL object with one of the gl.Delete functions.
func remove(del func(int32, *uint32), id uint32) { del(1, &id) }

// create is generate for the objects that are counted.
func (d *Device) create(gen func(int32, *uint32)) uint32 {
	d.Objects++
	return generate(gen)
}

// release deletes a counted object, if there is one.
func (d *Device) release(del func(int32, *uint32), id *uint32) {
	if *id != 0 {
		remove(del, *id)
		*id = 0
		d.Objects--
	}
}
