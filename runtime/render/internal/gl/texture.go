package gl

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/zstar-go/zstar/runtime/scene"
)

// Format is how pixels are stored and sent. Its zero value is none.
type Format struct{ stored, channels, number uint32 }

// The formats. Half has 16-bit floats, and is sent as three 32-bit ones.
var (
	Grey  = Format{gl.R8, gl.RED, gl.UNSIGNED_BYTE}
	RGBA  = Format{gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE}
	SRGB  = Format{gl.SRGB8_ALPHA8, gl.RGBA, gl.UNSIGNED_BYTE}
	Half  = Format{gl.RGBA16F, gl.RGB, gl.FLOAT}
	Float = Format{gl.RGBA32F, gl.RGBA, gl.FLOAT}
	Depth = Format{gl.DEPTH_COMPONENT32F, gl.DEPTH_COMPONENT, gl.FLOAT}
)

// Texture is a picture, a stack of them, or the six faces of a cube.
type Texture struct {
	Size image.Point
	// Version counts the calls of Mipmap, which follow each change.
	Version int

	dev      *Device
	id, kind uint32
	format   Format
}

func (d *Device) newTexture(kind uint32, f Format, size image.Point, levels int) *Texture {
	t := &Texture{Size: size, dev: d, id: d.create(gl.GenTextures), kind: kind, format: f}
	t.edit()
	gl.TexParameteri(kind, gl.TEXTURE_MAX_LEVEL, int32(levels-1))
	return t
}

// edit binds the texture on the unit that no program reads.
func (t *Texture) edit() { gl.BindTexture(t.kind, t.id) }

// NewTexture makes a picture whose pixels are not set.
func (d *Device) NewTexture(f Format, size image.Point) *Texture {
	t := d.newTexture(gl.TEXTURE_2D, f, size, 1)
	gl.TexImage2D(t.kind, 0, int32(f.stored), int32(size.X), int32(size.Y), 0, f.channels, f.number, nil)
	return t
}

// NewStack makes some pictures of one size.
func (d *Device) NewStack(f Format, size image.Point, layers int) *Texture {
	t := d.newTexture(gl.TEXTURE_2D_ARRAY, f, size, 1)
	gl.TexImage3D(t.kind, 0, int32(f.stored), int32(size.X), int32(size.Y), int32(layers), 0, f.channels, f.number, nil)
	return t
}

// NewCube makes a cube map with some levels, each half as wide as the one before.
func (d *Device) NewCube(f Format, side, levels int) *Texture {
	t := d.newTexture(gl.TEXTURE_CUBE_MAP, f, image.Pt(side, side), levels)
	for level := range int32(levels) {
		for face := range uint32(6) {
			gl.TexImage2D(gl.TEXTURE_CUBE_MAP_POSITIVE_X+face, level, int32(f.stored), int32(side)>>level, int32(side)>>level, 0, f.channels, f.number, nil)
		}
	}
	return t
}

// NewView makes a texture that reads a buffer as a list of four floats at a time.
func (d *Device) NewView(b *Buffer) *Texture {
	t := &Texture{dev: d, id: d.create(gl.GenTextures), kind: gl.TEXTURE_BUFFER}
	t.edit()
	gl.TexBuffer(t.kind, gl.RGBA32F, b.id)
	return t
}

// Free deletes the texture, which may be nil.
func (t *Texture) Free() {
	if t != nil {
		t.dev.release(gl.DeleteTextures, &t.id)
	}
}

// SetPixels sets a part of a picture from rows that start every rowLength pixels.
func SetPixels[T any](t *Texture, part image.Rectangle, rowLength int, values []T) {
	if part.Empty() {
		return
	}
	_, data := bytesOf(values)
	t.edit()
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(rowLength))
	gl.TexSubImage2D(t.kind, 0, int32(part.Min.X), int32(part.Min.Y), int32(part.Dx()), int32(part.Dy()), t.format.channels, t.format.number, data)
}

// TextureOf makes a picture with mipmaps, from rows as for SetPixels.
func TextureOf[T any](d *Device, f Format, size image.Point, rowLength int, values []T) *Texture {
	t := d.NewTexture(f, size)
	SetPixels(t, image.Rectangle{Max: size}, rowLength, values)
	t.Mipmap()
	const large = 16 << 20
	bytes, _ := bytesOf(values)
	if d.Uploaded += int64(bytes); bytes > large {
		gl.Finish() // so that the clock shows the time that it takes
	}
	return t
}

// Mipmap makes the smaller copies of a picture.
func (t *Texture) Mipmap() {
	t.Version++
	t.edit()
	gl.TexParameteri(t.kind, gl.TEXTURE_MAX_LEVEL, 1000)
	gl.GenerateMipmap(t.kind)
}

// Sampler says how a texture is read.
type Sampler struct {
	scene.Sampler
	// Compare reads how much of a depth texture is not nearer than a value.
	Compare bool
	// Anisotropic keeps a picture sharp on a surface that is seen at a slant, where the card can.
	Anisotropic bool
}

// The samplers of the renderer's own textures.
var (
	Smooth = Sampler{Sampler: scene.Clamping(true, true)}
	Exact  = Sampler{Sampler: scene.Sampler{Magnify: scene.Nearest, Minify: scene.Nearest, Mipmap: scene.NoMipmap}}
)

func (d *Device) sampler(s Sampler) uint32 {
	if id, ok := d.samplers[s]; ok {
		return id
	}
	wraps := [...]int32{scene.Repeat: gl.REPEAT, scene.Clamp: gl.CLAMP_TO_EDGE, scene.MirroredRepeat: gl.MIRRORED_REPEAT}
	// These are by the filter between mipmaps, and then within one.
	filters := [...][2]int32{
		scene.Linear:   {gl.LINEAR_MIPMAP_LINEAR, gl.NEAREST_MIPMAP_LINEAR},
		scene.Nearest:  {gl.LINEAR_MIPMAP_NEAREST, gl.NEAREST_MIPMAP_NEAREST},
		scene.NoMipmap: {gl.LINEAR, gl.NEAREST},
	}
	id := generate(gl.GenSamplers)
	gl.SamplerParameteri(id, gl.TEXTURE_WRAP_S, wraps[s.WrapU])
	gl.SamplerParameteri(id, gl.TEXTURE_WRAP_T, wraps[s.WrapV])
	gl.SamplerParameteri(id, gl.TEXTURE_MIN_FILTER, filters[s.Mipmap][s.Minify&scene.Nearest])
	gl.SamplerParameteri(id, gl.TEXTURE_MAG_FILTER, filters[scene.NoMipmap][s.Magnify&scene.Nearest])
	// Some cards smooth whatever is filtered anisotropically.
	if s.Anisotropic && d.anisotropy > 1 && s.Magnify == scene.Linear && s.Minify == scene.Linear && s.Mipmap == scene.Linear {
		gl.SamplerParameterf(id, gl.TEXTURE_MAX_ANISOTROPY, min(8, d.anisotropy))
	}
	if s.Compare {
		gl.SamplerParameteri(id, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE)
	}
	d.samplers[s] = id
	return id
}
