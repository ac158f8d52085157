package obj

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/zstar-go/zstar/runtime/format/internal/build"
	"github.com/zstar-go/zstar/runtime/format/internal/load"
	"github.com/zstar-go/zstar/runtime/scene"
)

// material is what an MTL file says under one name. Both tables are by keyword, in lower case.
type material struct {
	// values are colours, or one number three times.
	values map[string]mgl64.Vec3
	maps   map[string]textureMap
}

func newMaterial() *material {
	return &material{map[string]mgl64.Vec3{}, map[string]textureMap{}}
}

// mapKeywords has the usual spelling for each of those of the maps that are read.
var mapKeywords = map[string]string{
	"map_kd": "map_kd", "map_ks": "map_ks", "map_ke": "map_ke", "map_ns": "map_ns", "map_pr": "map_pr", "map_pm": "map_pm",
	"map_d": "map_d", "map_opacity": "map_d", "map_ka": "map_ka", "bump": "bump", "map_bump": "bump",
	"norm": "norm", "map_norm": "norm", "map_normal": "norm", "map_kn": "norm",
}

func (m *material) statement(job *load.Job, keyword string, rest []byte, at load.Place) {
	switch usual, isMap := mapKeywords[keyword]; {
	case isMap:
		if t := readMap(rest, at); t.name != "" {
			m.maps[usual] = t
		}
	case strings.HasPrefix(keyword, "map_"), keyword == "disp", keyword == "decal", keyword == "refl":
		job.Warn(at, "%s maps are ignored", load.Quote(keyword))
	}
	switch keyword {
	case "kd", "ks", "ke", "ns", "ni", "d", "tr", "illum", "pr", "pm", "ps", "pc", "aniso":
	default:
		return
	}
	var v [3]float32
	n, err := numbers(bytes.TrimPrefix(bytes.TrimSpace(rest), []byte("-halo")), v[:], 1)
	if n < 3 {
		v[1], v[2] = v[0], v[0]
	}
	switch {
	case err != nil:
		job.Warn(at, "a statement is ignored: %v", err)
	case (keyword == "ps" || keyword == "pc" || keyword == "aniso") && v[0] != 0:
		job.Warn(at, "sheen, clear coat and anisotropy are ignored")
	default:
		m.values[keyword] = build.Wide(v)
	}
}

// references returns the URLs of the pictures that look will open.
func (m *material) references() (refs []string) {
	for _, keyword := range slices.Sorted(maps.Keys(m.maps)) {
		if keyword != "map_ka" {
			refs = append(refs, load.References(m.maps[keyword].name)[0])
		}
	}
	return refs
}

func (m *material) number(keyword string, otherwise float64) float64 {
	if v, ok := m.values[keyword]; ok {
		return v[0]
	}
	return otherwise
}

// factor returns what multiplies a map. Maya and others write black beside a map that is meant to replace it.
func (m *material) factor(keyword string, mapped scene.Map, otherwise float64) mgl64.Vec3 {
	v, ok := m.values[keyword]
	switch {
	case mapped.Texture != nil && v == (mgl64.Vec3{}):
		return mgl64.Vec3{1, 1, 1}
	case !ok:
		return mgl64.Vec3{otherwise, otherwise, otherwise}
	}
	return v
}

func rgb(v mgl64.Vec3) scene.RGB { return build.RGB(build.Color(v[0], v[1], v[2], 1)) }

func fraction(v float64) float32 { return float32(max(0, min(v, 1))) }

// look opens the material's maps, which are named relative to its library.
func (m *material) look(job *load.Job, library load.File) build.Look {
	open := func(keyword string) scene.Map { return m.maps[keyword].open(job, library, keyword != "map_kd") }
	out := scene.Material{ColorMap: open("map_kd"), EmissiveMap: open("map_ke")}
	if ambient, ok := m.maps["map_ka"]; ok && ambient.name != m.maps["map_kd"].name {
		job.Warn(ambient.at, `"map_ka" maps are ignored`)
	}

	diffuse, opacity := m.factor("kd", out.ColorMap, 0.8), 1.0
	if _, named := m.maps["map_kd"]; named && diffuse == (mgl64.Vec3{}) {
		diffuse = mgl64.Vec3{1, 1, 1}
	}
	if clear := m.number("tr", 0); clear < 1 { // Some tools write Tr 1 for opaque.
		opacity = 1 - clear
	}
	out.Color = build.Color(diffuse[0], diffuse[1], diffuse[2], m.number("d", opacity))
	// Tools name the colour map again to say that its alpha counts, as it does anyway.
	if t := m.maps["map_d"]; t.name != m.maps["map_kd"].name {
		if out.OpacityMap = open("map_d"); out.OpacityMap.Texture != nil && out.OpacityMap.Texture.Translucent && t.channel == "" {
			out.OpacityMap.Channel = scene.Alpha
		}
	}

	// A colour that scales a map would, without it, light up the whole surface.
	if _, named := m.maps["map_ke"]; !named || out.EmissiveMap.Texture != nil {
		emissive := m.factor("ke", out.EmissiveMap, 0)
		strength := max(1, emissive[0], emissive[1], emissive[2])
		out.Emissive, out.EmissiveBoost = rgb(emissive.Mul(1/strength)), float32(strength-1)
	}
	m.setBumps(&out, open)
	m.setShading(&out, open)
	return build.Look{Set: true, Material: out}
}

func (m *material) setBumps(out *scene.Material, open func(string) scene.Map) {
	if out.NormalMap = open("norm"); out.NormalMap.Texture != nil {
		out.NormalScale = m.maps["norm"].strength
		return
	}
	// Blender and others write normal maps under the same keyword as heights.
	switch bump := open("bump"); {
	case bump.Texture == nil:
	case holdsNormals(bump.Texture):
		out.NormalMap, out.NormalScale = bump, m.maps["bump"].strength
	default:
		out.BumpMap, out.BumpScale = bump, m.maps["bump"].strength
	}
}

// holdsNormals reports whether a picture is mostly the light blue of a normal that points straight out.
func holdsNormals(t *scene.Texture) bool {
	const samples = 1000
	pix, lead, count := t.Image.Pix, 0, 0
	for i := 0; i < len(pix); i += 4 * (len(pix)/4/samples | 1) {
		lead, count = lead+int(pix[i+2])-(int(pix[i])+int(pix[i+1]))/2, count+1
	}
	return lead > 40*count
}

func (m *material) setShading(out *scene.Material, open func(string) scene.Map) {
	has := func(keyword string) bool {
		_, isValue := m.values[keyword]
		_, isMap := m.maps["map_"+keyword]
		return isValue || isMap
	}
	if has("pr") || has("pm") {
		out.Shading, out.RoughMap, out.MetalMap = scene.MetalRough, open("map_pr"), open("map_pm")
		out.Rough, out.Metal = fraction(m.factor("pr", out.RoughMap, 1)[0]), fraction(m.factor("pm", out.MetalMap, 0)[0])
		// Tools write Ni 1 when they mean nothing by it, and that would reflect no light.
		if ior := m.number("ni", 0); ior > 1 {
			out.IOR = float32(ior)
		}
		return
	}
	// The illumination models below 2 have no highlights, and one with no exponent would cover all.
	const usualExponent, largestExponent = 30, 1000
	exponent := m.number("ns", usualExponent)
	if m.number("illum", 2) < 2 || exponent < 1 {
		return
	}
	specularMap := open("map_ks")
	if specular := rgb(m.factor("ks", specularMap, 0)); specular != 0 {
		out.Shading, out.Specular, out.SpecularMap = scene.Phong, specular, specularMap
		out.Gloss, out.GlossMap = float32(min(exponent, largestExponent)), open("map_ns")
	}
}
