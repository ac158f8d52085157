package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/format/internal/load"
	"github.com/zstar-go/zstar/runtime/scene"
)

type textureUse struct {
	Index, TexCoord whole
	// Scale is a normal map's, and Strength an occlusion map's.
	Scale, Strength *float32
	Extensions      struct {
		Transform *textureTransform `json:"KHR_texture_transform"`
	}
}

type textureTransform struct {
	Offset   [2]float32
	Rotation float32
	Scale    *[2]float32
	TexCoord *whole
}

type texture struct {
	Sampler, Source *whole
	Extensions      struct {
		WebP struct{ Source *whole } `json:"EXT_texture_webp"`
	}
}

type sampler struct{ WrapS, WrapT, MagFilter, MinFilter whole }

type picture struct {
	URI        string
	BufferView *whole
}

// These are by OpenGL's numbers. What they lack is the default: repeated, and smooth.
var (
	wraps   = map[whole]scene.Wrap{33071: scene.Clamp, 33648: scene.MirroredRepeat}
	filters = map[whole]struct{ within, mipmap scene.Filter }{
		9728: {scene.Nearest, scene.NoMipmap}, 9729: {scene.Linear, scene.NoMipmap},
		9984: {scene.Nearest, scene.Nearest}, 9985: {scene.Linear, scene.Nearest}, 9986: {scene.Nearest, scene.Linear},
	}
)

func (s sampler) convert() scene.Sampler {
	return scene.Sampler{
		WrapU: wraps[s.WrapS], WrapV: wraps[s.WrapT],
		Magnify: filters[s.MagFilter].within, Minify: filters[s.MinFilter].within, Mipmap: filters[s.MinFilter].mipmap,
	}
}

// matrix is for the scene's UVs, where V runs up. The file's runs down.
func (t *textureTransform) matrix() mgl32.Mat3 {
	flip, scale := mgl32.Translate2D(0, 1).Mul3(mgl32.Scale2D(1, -1)), or(t.Scale, [2]float32{1, 1})
	return flip.Mul3(mgl32.Translate2D(t.Offset[0], t.Offset[1])).Mul3(mgl32.HomogRotate2D(-t.Rotation)).
		Mul3(mgl32.Scale2D(scale[0], scale[1])).Mul3(flip)
}

func uvAttribute(set whole) string { return fmt.Sprint("TEXCOORD_", set) }

func (r *reader) slotPlace(material whole, s slot) string {
	return fmt.Sprintf("%s: materials[%d].%s", r.file.Name, material, s.path)
}

// fill sets one map of a surface, unless there is an error.
func (r *reader) fill(s *surface, slot slot) error {
	t, source, err := r.texture(slot.use)
	if err != nil {
		return err
	}
	out, set := scene.Map{Channel: slot.channel}, slot.use.TexCoord
	if transform := slot.use.Extensions.Transform; transform != nil {
		if out.Transform, set = transform.matrix(), or(transform.TexCoord, set); !load.Finite(out.Transform[:]...) {
			return errors.New("the texture's transform is too large")
		}
	}
	if !slices.Contains(s.uvSets, set) && len(s.uvSets) == 2 {
		return errors.New("a map is left out: a material can read only two sets of texture coordinates")
	}
	// The specification lets Exif be ignored, and its viewers do so.
	material := &s.look.Material
	options := load.PictureOptions{IgnoreExif: true, KeepColors: material.Opaque || slot.target != &material.ColorMap}
	if out.Texture, err = r.picture(source, options); err != nil {
		return fmt.Errorf("images[%d]: %w", source, err)
	}
	if !slices.Contains(s.uvSets, set) {
		s.uvSets = append(s.uvSets, set)
	}
	if out.SecondUVs = set != s.uvSets[0]; t.Sampler != nil && *t.Sampler < whole(len(r.doc.Samplers)) {
		out.Sampler = r.doc.Samplers[*t.Sampler].convert()
	}
	*slot.target = out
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
		return nil, 0, errors.New("a texture has no picture in a format that is read")
	}
	_, err = item(r.doc.Images, "images", *source)
	return t, *source, err
}

// pictureUse is an image as it is read for some purpose.
type pictureUse struct {
	index   whole
	options load.PictureOptions
}

type pictureResult struct {
	texture *scene.Texture
	err     error
}

func (r *reader) picture(index whole, options load.PictureOptions) (*scene.Texture, error) {
	result, ok := r.pictures[pictureUse{index, options}]
	if !ok {
		result.texture, result.err = r.decodePicture(r.doc.Images[index], options)
		r.pictures[pictureUse{index, options}] = result
	}
	return result.texture, result.err
}

func (r *reader) decodePicture(p picture, options load.PictureOptions) (*scene.Texture, error) {
	switch {
	case p.BufferView != nil:
		data, _, err := r.view(*p.BufferView)
		if err != nil {
			return nil, err
		}
		return r.job.Texture(load.File{Data: data}, options)
	case p.URI == "":
		return nil, errors.New("no uri or bufferView")
	}
	t, err := r.job.OpenTexture(r.file, p.URI, options)
	if err != nil {
		return nil, fmt.Errorf("texture %s: %w", load.Quote(p.URI), err)
	}
	return t, nil
}

// prefetch fetches buffers before pictures, which a mesh can do without if they are too large
// together. It must come before any decoding: "zstar serve" has no Draco decoder, and learns
// from these requests which files a model needs.
func (r *reader) prefetch() {
	var buffers, pictures []string
	add := func(list *[]string, uri string) {
		if uri != "" && !strings.HasPrefix(uri, "data:") {
			*list = append(*list, uri)
		}
	}
	for _, b := range r.doc.Buffers {
		if e := b.Extensions.meshopt(); e == nil || !e.Fallback {
			add(&buffers, b.URI)
		}
	}
	fetched := map[whole]bool{}
	for _, m := range r.doc.Materials {
		if m == nil {
			continue
		}
		for _, slot := range m.convert(&scene.Material{}) {
			if _, source, err := r.texture(slot.use); err == nil && !fetched[source] {
				fetched[source] = true
				add(&pictures, r.doc.Images[source].URI)
			}
		}
	}
	r.job.PrefetchBuffers(r.file, buffers)
	r.job.Prefetch(r.file, pictures)
}
