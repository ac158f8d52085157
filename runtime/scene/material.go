package scene

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
)

// Shading is how a surface answers light.
type Shading uint8

// The kinds of shading. Each reads only the fields of a Material that name it.
const (
	// Matte scatters light evenly, and reflects nothing.
	Matte Shading = iota
	// Unlit shows its own colour whatever the light.
	Unlit
	// Phong is Matte with the lights' highlights added, as in an MTL file.
	Phong
	// MetalRough is glTF's physically based material.
	MetalRough
	// SpecularGloss is that of glTF's KHR_materials_pbrSpecularGlossiness.
	SpecularGloss
)

// Material is a surface from a mesh file. Materials can be compared with ==. Each map
// multiplies the value that it is named after.
type Material struct {
	Shading Shading
	// SingleSided hides the faces that are wound clockwise as seen from the eye.
	SingleSided bool

	// Color has the opacity too. It multiplies the vertex colours.
	Color      color.NRGBA
	ColorMap   Map
	OpacityMap Map
	// Opaque ignores all alpha. Otherwise a Cutoff above 0 makes each pixel
	// either opaque or, with an alpha below it, absent.
	Opaque bool
	Cutoff float32

	// Emissive is light that the surface gives off, times 1 + EmissiveBoost.
	Emissive      RGB
	EmissiveBoost float32
	EmissiveMap   Map

	// NormalMap is in tangent space, with green towards the top of the picture.
	// NormalScale multiplies its slopes.
	NormalMap   Map
	NormalScale float32
	// BumpMap holds heights, and counts only without a NormalMap. BumpScale
	// multiplies its slopes, and is 1 for MTL's usual ones.
	BumpMap   Map
	BumpScale float32
	// OcclusionMap dims the ambient light and the environment, by a strength from 0 to 1.
	OcclusionMap      Map
	OcclusionStrength float32

	// Metal, Rough and Transmission are from 0 to 1, for MetalRough.
	Metal, Rough, Transmission          float32
	MetalMap, RoughMap, TransmissionMap Map
	// IOR is the index of refraction, for MetalRough. Below 1 it counts as the usual 1.5.
	IOR float32

	// Specular is the colour of highlights, for Phong and SpecularGloss.
	Specular    RGB
	SpecularMap Map
	// Gloss is from 0 to 1 for SpecularGloss. For Phong it is the exponent.
	Gloss    float32
	GlossMap Map
}

// Maps returns all of the material's maps, whether or not they have a texture.
func (m *Material) Maps() [11]*Map {
	return [...]*Map{
		&m.ColorMap, &m.OpacityMap, &m.EmissiveMap, &m.NormalMap, &m.BumpMap, &m.OcclusionMap,
		&m.MetalMap, &m.RoughMap, &m.TransmissionMap, &m.SpecularMap, &m.GlossMap,
	}
}

// InColor reports whether one of the material's maps reads its texture as sRGB colours,
// or reads the alpha that goes with those.
func (m *Material) InColor(used *Map) bool {
	return used == &m.ColorMap || used == &m.EmissiveMap || used == &m.SpecularMap || used.Channel == Alpha
}

// Mask returns the least alpha that a pixel of the ColorMap needs to be shown, if that
// alone decides, and the map has mipmaps that would blur it. Otherwise it returns 0.
func (m *Material) Mask() float32 {
	t := m.ColorMap.Texture
	if m.Opaque || !(m.Cutoff > 0) || t == nil || !t.Translucent || m.ColorMap.Sampler.Mipmap == NoMipmap || m.OpacityMap.Texture != nil {
		return 0
	}
	return m.Cutoff * 255 / float32(m.Color.A)
}

// Map is a texture as a material reads it. Colours are read as sRGB, and all else as
// it is stored. A map with no texture has no effect.
type Map struct {
	Texture *Texture
	Sampler Sampler
	// Channel is the one that a map of single numbers reads.
	Channel Channel
	// SecondUVs reads the mesh's UVs2 in place of its UVs.
	SecondUVs bool
	// Transform takes the mesh's (u, v, 1) to the picture, where (0, 0) is the bottom
	// left corner. If it is all zeros, the UVs are used as they are.
	Transform mgl32.Mat3
}

// Channel is one of the four values of a pixel.
type Channel uint8

// The channels.
const (
	Red Channel = iota
	Green
	Blue
	Alpha
)

// Sampler says how a texture is read. Its zero value repeats, smoothly and with mipmaps.
type Sampler struct {
	WrapU, WrapV Wrap
	// Magnify is for a texture that is shown larger than it is, and Minify for one that
	// is shown smaller. Mipmap chooses between its smaller copies.
	Magnify, Minify, Mipmap Filter
}

// Clamping returns the usual sampler, which stops repeating along the axes that are true.
func Clamping(u, v bool) (s Sampler) {
	if u {
		s.WrapU = Clamp
	}
	if v {
		s.WrapV = Clamp
	}
	return s
}

// Wrap is what a texture shows outside 0 to 1.
type Wrap uint8

// The ways to wrap.
const (
	Repeat Wrap = iota
	Clamp
	MirroredRepeat
)

// Filter is how values between those of a texture are found.
type Filter uint8

// The filters.
const (
	Linear Filter = iota
	Nearest
	// NoMipmap, as a Sampler's Mipmap, always reads the full picture.
	NoMipmap
)
