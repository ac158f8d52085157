package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/zstar-go/zstar/runtime/format/internal/build"
	"github.com/zstar-go/zstar/runtime/format/internal/load"
	"github.com/zstar-go/zstar/runtime/scene"
)

const clampToEdge = 33071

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

// material returns nil unless index names a material.
func (r *reader) material(index *whole) *material {
	if index == nil || *index >= whole(len(r.doc.Materials)) {
		return nil
	}
	return r.doc.Materials[*index]
}

// base returns the base colour and its texture. m may be nil.
func (m *material) base() (factor [4]float64, use *textureUse) {
	white := [4]float64{1, 1, 1, 1}
	switch {
	case m == nil:
		return white, nil
	case m.Extensions.Glossiness != nil:
		return or(m.Extensions.Glossiness.DiffuseFactor, white), m.Extensions.Glossiness.DiffuseTexture
	}
	return or(m.PBRMetallicRoughness.BaseColorFactor, white), m.PBRMetallicRoughness.BaseColorTexture
}

// uvSet returns which of a primitive's texture coordinates its material uses.
func (r *reader) uvSet(material *whole) whole {
	_, use := r.material(material).base()
	if use == nil {
		return 0
	}
	if t := use.Extensions.Transform; t != nil {
		return or(t.TexCoord, use.TexCoord)
	}
	return use.TexCoord
}

func (r *reader) look(index *whole) build.Look {
	if index == nil {
		return build.Look{}
	}
	look, ok := r.looks[*index]
	if !ok {
		look = r.newLook(*index)
		r.looks[*index] = look
	}
	return look
}

func (r *reader) newLook(index whole) build.Look {
	m := r.material(&index)
	if m == nil {
		r.warn("materials", index, "there is no such material")
		return build.Look{}
	}
	factor, use := m.base()
	look := build.Look{Set: true, Material: scene.Material{Color: fromLinear(factor[:])}}
	if m.Extensions.Unlit != nil {
		look.Material.Shading = scene.Unlit
	}
	if m.AlphaMode == "MASK" {
		look.Material.Cutoff = or(m.AlphaCutoff, 0.5)
	}
	if m.AlphaMode != "BLEND" && look.Material.Cutoff <= 0 {
		look.Material.Opaque, look.Material.Color.A = true, 255
	}
	// A factor that scales a texture would, without it, light up the whole surface.
	if m.EmissiveTexture == nil {
		look.Material.Emissive = build.RGB(fromLinear(m.EmissiveFactor[:]))
	}
	if use != nil {
		if err := r.applyTexture(&look, use); err != nil {
			r.warn("materials", index, "%v", err)
		}
	}
	return look
}

func (r *reader) applyTexture(look *build.Look, use *textureUse) error {
	t, source, err := r.texture(use)
	if err != nil {
		return err
	}
	if look.Material.ColorMap.Texture, err = r.picture(source); err != nil {
		return err
	}
	if t.Sampler != nil && *t.Sampler < whole(len(r.doc.Samplers)) {
		s := r.doc.Samplers[*t.Sampler]
		look.Material.ColorMap.Sampler = scene.Clamping(s.WrapS == clampToEdge, s.WrapT == clampToEdge)
	}
	if t := use.Extensions.Transform; t != nil {
		// The transform is in glTF's coordinates, where V runs down.
		flip, scale := mgl64.Translate2D(0, 1).Mul3(mgl64.Scale2D(1, -1)), or(t.Scale, [2]float64{1, 1})
		look.UV = flip.Mul3(mgl64.Translate2D(t.Offset[0], t.Offset[1])).Mul3(mgl64.HomogRotate2D(-t.Rotation)).
			Mul3(mgl64.Scale2D(scale[0], scale[1])).Mul3(flip)
	}
	return nil
}

// texture returns a texture and the index of its image, which exists.
func (r *reader) texture(use *textureUse) (*texture, whole, error) {
	t, err := item(r.doc.Textures, "textures", use.Index)
	if err != nil {
		return nil, 0, err
	}
	source := cmp.Or(t.Source, t.Extensions.WebP.Source)
	if source == nil {
		return nil, 0, fmt.Errorf("textures[%d] has no picture in a format that is read", use.Index)
	}
	_, err = item(r.doc.Images, "images", *source)
	return t, *source, err
}

// picture reports its failure to load an image only the first time.
func (r *reader) picture(index whole) (t *scene.Texture, err error) {
	if t, ok := r.pictures[index]; ok {
		return t, nil
	}
	switch p := r.doc.Images[index]; {
	case p.BufferView != nil:
		var data []byte
		if data, _, err = r.view(*p.BufferView); err == nil {
			t, err = r.job.Texture(load.File{Data: data}, load.PictureOptions{IgnoreExif: true})
		}
	case p.URI == "":
		err = errors.New("no uri or bufferView")
	default:
		if t, err = r.job.OpenTexture(r.file, p.URI, load.PictureOptions{IgnoreExif: true}); err != nil {
			err = fmt.Errorf("texture %s: %w", load.Quote(p.URI), err)
		}
	}
	if r.pictures[index] = t; err != nil {
		return nil, fmt.Errorf("images[%d]: %w", index, err)
	}
	return t, nil
}

// prefetch fetches buffers before pictures, which a mesh can do without if they
// are too large together.
func (r *reader) prefetch() {
	var buffers, pictures []string
	add := func(list *[]string, uri string) {
		if uri != "" && !strings.HasPrefix(uri, "data:") {
			*list = append(*list, uri)
		}
	}
	for _, b := range r.doc.Buffers {
		add(&buffers, b.URI)
	}
	fetched := map[whole]bool{}
	for _, m := range r.doc.Materials {
		if _, use := m.base(); use != nil {
			if _, source, err := r.texture(use); err == nil && !fetched[source] {
				fetched[source] = true
				add(&pictures, r.doc.Images[source].URI)
			}
		}
	}
	r.job.PrefetchBuffers(r.file, buffers)
	r.job.Prefetch(r.file, pictures)
}
