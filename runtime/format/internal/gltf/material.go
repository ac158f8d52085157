package gltf

import (
	"image/color"
	"math"
	"slices"

	"github.com/zstar-go/zstar/runtime/format/internal/build"
	"github.com/zstar-go/zstar/runtime/scene"
)

type material struct {
	PBRMetallicRoughness struct {
		BaseColorFactor                            *[4]float64
		MetallicFactor, RoughnessFactor            *float32
		BaseColorTexture, MetallicRoughnessTexture *textureUse
	}
	NormalTexture, OcclusionTexture, EmissiveTexture *textureUse

	EmissiveFactor [3]float64
	AlphaMode      string
	AlphaCutoff    *float32
	DoubleSided    bool
	Extensions     struct {
		Unlit      *struct{}                           `json:"KHR_materials_unlit"`
		Glossiness *specularGlossiness                 `json:"KHR_materials_pbrSpecularGlossiness"`
		Emission   struct{ EmissiveStrength *float32 } `json:"KHR_materials_emissive_strength"`
		Refraction struct{ IOR float32 }               `json:"KHR_materials_ior"`
		Glass      struct {
			TransmissionFactor  float32
			TransmissionTexture *textureUse
		} `json:"KHR_materials_transmission"`
	}
}

type specularGlossiness struct {
	DiffuseFactor                             *[4]float64
	SpecularFactor                            *[3]float64
	GlossinessFactor                          *float32
	DiffuseTexture, SpecularGlossinessTexture *textureUse
}

// fromLinear converts three linear channels, and maybe an opacity, to sRGB.
func fromLinear(c []float64) color.NRGBA {
	out := [4]float64{3: 1}
	copy(out[:], c)
	for i, v := range out[:3] {
		if out[i] = 12.92 * v; v > 0.0031308 {
			out[i] = 1.055*math.Pow(v, 1/2.4) - 0.055
		}
	}
	return build.Color(out[0], out[1], out[2], out[3])
}

func fraction(v float32) float32 { return max(0, min(v, 1)) }

// slot is a place in a material for one of the file's textures.
type slot struct {
	// path is from the material, in the JSON.
	path    string
	use     *textureUse
	target  *scene.Map
	channel scene.Channel
}

// convert sets all of out but its maps, and returns the slots that the file has textures for.
func (m *material) convert(out *scene.Material) []slot {
	white, pbr := [4]float64{1, 1, 1, 1}, &m.PBRMetallicRoughness
	base := or(pbr.BaseColorFactor, white)
	slots := []slot{{"pbrMetallicRoughness.baseColorTexture", pbr.BaseColorTexture, &out.ColorMap, 0}}
	switch g, glass := m.Extensions.Glossiness, m.Extensions.Glass; {
	case m.Extensions.Unlit != nil:
		out.Shading = scene.Unlit
	case g != nil:
		const path = "extensions.KHR_materials_pbrSpecularGlossiness."
		specular := or(g.SpecularFactor, [3]float64{1, 1, 1})
		base, out.Shading = or(g.DiffuseFactor, white), scene.SpecularGloss
		out.Specular, out.Gloss = build.RGB(fromLinear(specular[:])), fraction(or(g.GlossinessFactor, 1))
		slots = []slot{
			{path + "diffuseTexture", g.DiffuseTexture, &out.ColorMap, 0},
			{path + "specularGlossinessTexture", g.SpecularGlossinessTexture, &out.SpecularMap, 0},
			{path + "specularGlossinessTexture", g.SpecularGlossinessTexture, &out.GlossMap, scene.Alpha},
		}
	default:
		out.Shading, out.Metal, out.Rough = scene.MetalRough, fraction(or(pbr.MetallicFactor, 1)), fraction(or(pbr.RoughnessFactor, 1))
		out.Transmission, out.IOR = fraction(glass.TransmissionFactor), m.Extensions.Refraction.IOR
		slots = append(slots,
			slot{"pbrMetallicRoughness.metallicRoughnessTexture", pbr.MetallicRoughnessTexture, &out.MetalMap, scene.Blue},
			slot{"pbrMetallicRoughness.metallicRoughnessTexture", pbr.MetallicRoughnessTexture, &out.RoughMap, scene.Green},
			slot{"extensions.KHR_materials_transmission.transmissionTexture", glass.TransmissionTexture, &out.TransmissionMap, scene.Red})
	}
	if out.Shading != scene.Unlit {
		out.Emissive = build.RGB(fromLinear(m.EmissiveFactor[:]))
		out.EmissiveBoost = max(0, or(m.Extensions.Emission.EmissiveStrength, 1)) - 1
		if m.NormalTexture != nil {
			out.NormalScale = or(m.NormalTexture.Scale, 1)
		}
		if m.OcclusionTexture != nil {
			out.OcclusionStrength = fraction(or(m.OcclusionTexture.Strength, 1))
		}
		slots = append(slots, slot{"normalTexture", m.NormalTexture, &out.NormalMap, 0},
			slot{"emissiveTexture", m.EmissiveTexture, &out.EmissiveMap, 0},
			slot{"occlusionTexture", m.OcclusionTexture, &out.OcclusionMap, scene.Red})
	}
	out.Color, out.SingleSided = fromLinear(base[:]), !m.DoubleSided
	if m.AlphaMode == "MASK" {
		out.Cutoff = or(m.AlphaCutoff, 0.5)
	}
	if m.AlphaMode != "BLEND" && out.Cutoff <= 0 {
		out.Opaque, out.Color.A = true, 255
	}
	return slices.DeleteFunc(slots, func(s slot) bool { return s.use == nil })
}

// surface is a material as its primitives need it.
type surface struct {
	look build.Look
	// uvSets are the numbers of the TEXCOORD attributes that its maps read as UVs, and then as UVs2.
	uvSets []whole
}

// surface returns that of a primitive's material, which may be nil.
func (r *reader) surface(index *whole) *surface {
	if index == nil {
		return &surface{}
	}
	s := r.surfaces[*index]
	if s == nil {
		s = r.newSurface(*index)
		r.surfaces[*index] = s
	}
	return s
}

func (r *reader) newSurface(index whole) *surface {
	if index >= whole(len(r.doc.Materials)) || r.doc.Materials[index] == nil {
		r.warn("materials", index, "there is no such material")
		return &surface{}
	}
	s := &surface{look: build.Look{Set: true}}
	out := &s.look.Material
	for _, slot := range r.doc.Materials[index].convert(out) {
		if err := r.fill(s, slot); err != nil {
			r.job.Warn(r.slotPlace(index, slot), "%v", err)
			// A factor that scales a texture would, without it, light up the whole surface.
			if slot.target == &out.EmissiveMap {
				out.Emissive = 0
			}
		}
	}
	return s
}

// readSurface adds to a primitive's mesh the attributes that its material needs.
func (r *reader) readSurface(m *scene.Mesh, p *primitive) (err error) {
	s, n := r.surface(p.Material), len(m.Positions)
	first := whole(0) // for look.texture, if no map asks for any
	if len(s.uvSets) > 0 {
		first = s.uvSets[0]
	}
	if m.UVs, err = attribute(r, r.uvs, p.Attributes, uvAttribute(first), n); err == nil && len(s.uvSets) > 1 {
		m.UVs2, err = attribute(r, r.uvs, p.Attributes, uvAttribute(s.uvSets[1]), n)
	}
	// The specification has tangents count only with normals.
	if _, hasNormals := p.Attributes["NORMAL"]; err == nil && hasNormals && s.look.Material.NormalMap.Texture != nil {
		m.Tangents, err = attribute(r, r.quads, p.Attributes, "TANGENT", n)
	}
	return err
}
