package obj

import (
	"bytes"
	"net/url"
	"path"
	"regexp"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/zstar-go/zstar/runtime/format/internal/build"
	"github.com/zstar-go/zstar/runtime/format/internal/load"
	"github.com/zstar-go/zstar/runtime/scene"
)

// material is what an MTL file says under one name.
type material struct {
	diffuse, emissive mgl64.Vec3
	opacity           float64
	// hasDiffuse and hasOpacity are true after Kd and d.
	hasDiffuse, hasOpacity bool

	texture       mention
	offset, scale [3]float32
	clamp         bool
}

// looks returns the look of each material in use. It is plain for one that no
// library has.
func (r *reader) looks() ([]build.Look, error) {
	looks := make([]build.Look, len(r.used))
	complete, named, read := true, map[string]bool{}, map[string]bool{}
	for _, library := range r.libraries {
		for _, name := range libraryNames(library.name) {
			if named[name] {
				continue
			}
			named[name] = true
			f, err := try(name, func(ref string) (load.File, error) { return r.job.Open(r.file, ref) })
			if err == nil && !read[f.Name] {
				read[f.Name] = true
				err = r.readLibrary(f, looks)
			}
			if err != nil {
				complete = false
				r.job.Warn(library.at, "material library %s: %v", load.Quote(name), err)
			}
			if err := r.job.Node(); err != nil {
				return nil, err
			}
		}
	}
	for i, used := range r.used {
		if i > 0 && complete && !looks[i].Set {
			r.job.Warn(used.at, "material %s is in no library", load.Quote(used.name))
		}
	}
	return looks, r.job.Err()
}

var libraryName = regexp.MustCompile(`(?i)"[^"]+"|\S.*?(\.mtl(\s|$)|$)`)

// libraryNames splits a list of files whose names may hold blanks.
func libraryNames(list string) []string {
	const most = 100
	names := libraryName.FindAllString(list, most)
	for i := range names {
		names[i] = strings.TrimSpace(names[i])
	}
	return names
}

// references returns the URLs to try for a file name. Tools write the paths of
// their own machine, so the last is for a file that lies beside this one.
func references(name string) []string {
	name = strings.ReplaceAll(strings.Trim(name, `"`), `\`, "/")
	if strings.Contains(name, "://") || strings.HasPrefix(name, "data:") {
		return []string{name}
	}
	escape := func(p string) string { return (&url.URL{Path: p}).String() }
	name = path.Clean(name)
	if base := path.Base(name); base == name || strings.Index(name, ":/") == 1 {
		return []string{escape(base)}
	}
	return []string{escape(name), escape(path.Base(name))}
}

// try returns the first result for a file name, or else the first error.
func try[T any](name string, open func(ref string) (T, error)) (result T, first error) {
	for _, ref := range references(name) {
		v, err := open(ref)
		if err == nil {
			return v, nil
		}
		if first == nil {
			first = err
		}
	}
	return result, first
}

// readLibrary sets the looks that are not yet set.
func (r *reader) readLibrary(f load.File, looks []build.Look) error {
	data, err := r.job.Unpack(f.Data)
	if err != nil {
		return err
	}
	found := map[int32]*material{}
	var order []int32
	var current *material
	at := load.Place{Name: f.Name}
	err = statements(r.job, load.Text(data), &at, func(keyword, rest []byte) error {
		if bytes.EqualFold(keyword, []byte("newmtl")) {
			current = nil
			if index := r.usedIndex[name(rest)]; index > 0 && !looks[index].Set && found[index] == nil {
				current = &material{diffuse: mgl64.Vec3{0.8, 0.8, 0.8}, opacity: 1}
				found[index], order = current, append(order, index)
			}
		} else if current != nil {
			if err := current.statement(strings.ToLower(string(keyword)), rest, at); err != nil {
				r.job.Warn(at, "a statement is ignored: %v", err)
			}
		}
		return nil
	})
	var refs []string
	for _, index := range order {
		if name := found[index].texture.name; name != "" {
			refs = append(refs, references(name)[0])
		}
	}
	r.job.Prefetch(f, refs)
	for _, index := range order {
		looks[index] = found[index].look(r.job, f)
	}
	return err
}

func (m *material) statement(keyword string, rest []byte, at load.Place) error {
	switch keyword {
	case "map_kd":
		m.texture = mention{name(m.options(rest)), at}
		return nil
	case "kd", "ke", "d", "tr":
	default:
		return nil
	}
	var v [3]float32
	n, err := numbers(bytes.TrimPrefix(bytes.TrimSpace(rest), []byte("-halo")), v[:], 1)
	if n < 3 {
		v[1], v[2] = v[0], v[0]
	}
	switch value := build.Wide(v); {
	case err != nil:
	case keyword == "kd":
		m.diffuse, m.hasDiffuse = value, true
	case keyword == "ke":
		m.emissive = value
	case keyword == "d":
		m.opacity, m.hasOpacity = value[0], true
	case !m.hasOpacity && value[0] < 1: // Some tools write Tr 1 for opaque.
		m.opacity = 1 - value[0]
	}
	return err
}

// options reads what comes before a texture's name, and returns the rest.
func (m *material) options(rest []byte) []byte {
	m.offset, m.scale, m.clamp = [3]float32{}, [3]float32{1, 1, 1}, false
	for {
		option, after := load.CutWord(rest)
		var ignored [3]float32
		switch string(option) {
		case "-o":
			rest = cutNumbers(after, &m.offset)
		case "-s":
			rest = cutNumbers(after, &m.scale)
		case "-t", "-mm", "-bm", "-boost", "-texres":
			rest = cutNumbers(after, &ignored)
		case "-clamp":
			option, rest = load.CutWord(after)
			m.clamp = string(option) == "on"
		case "-blendu", "-blendv", "-cc", "-imfchan", "-type", "-colorspace":
			_, rest = load.CutWord(after)
		default:
			return rest
		}
	}
}

func cutNumbers(rest []byte, values *[3]float32) []byte {
	for i := range values {
		word, after := load.CutWord(rest)
		v, err := load.Float(word)
		if err != nil {
			break
		}
		values[i], rest = v, after
	}
	return rest
}

func (m *material) look(job *load.Job, library load.File) build.Look {
	look := build.Look{Set: true}
	diffuse := m.diffuse
	if m.texture.name != "" {
		texture, err := try(m.texture.name, func(ref string) (*scene.Texture, error) { return job.OpenTexture(library, ref, load.PictureOptions{}) })
		if err != nil {
			job.Warn(m.texture.at, "texture %s: %v", load.Quote(m.texture.name), err)
		}
		// Maya writes a black Kd beside a texture that is meant to replace it.
		if err == nil && !m.hasDiffuse || diffuse == (mgl64.Vec3{}) {
			diffuse = mgl64.Vec3{1, 1, 1}
		}
		look.Material = scene.Material{ColorMap: scene.Map{Texture: texture, Sampler: scene.Clamping(m.clamp, m.clamp)}}
		offset, scale := build.Wide(m.offset), build.Wide(m.scale)
		look.UV = mgl64.Translate2D(offset[0], offset[1]).Mul3(mgl64.Scale2D(scale[0], scale[1]))
	}
	look.Material.Color = build.Color(diffuse[0], diffuse[1], diffuse[2], m.opacity)
	look.Material.Emissive = build.RGB(build.Color(m.emissive[0], m.emissive[1], m.emissive[2], 1))
	return look
}
