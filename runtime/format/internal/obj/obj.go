// Package obj reads Wavefront OBJ files and their MTL materials.
package obj

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/zstar-go/zstar/runtime/format/internal/build"
	"github.com/zstar-go/zstar/runtime/format/internal/load"
	"github.com/zstar-go/zstar/runtime/scene"
)

// Is reports whether text holds a vertex or a face. The format has no header.
func Is(text []byte) bool {
	for len(text) > 0 {
		var line []byte
		line, text = load.CutLine(text)
		keyword, rest := load.CutWord(line)
		if string(keyword) == "v" || string(keyword) == "f" {
			word, _ := load.CutWord(rest)
			if len(word) > 0 && bytes.IndexByte([]byte("+-.0123456789\\"), word[0]) >= 0 {
				return true
			}
		}
	}
	return false
}

// corner has indices from 0, or -1 for none. They are checked last, because
// they may name what comes later.
type corner struct{ vertex, uv, normal int32 }

// element is a face, a line or a set of points.
type element struct {
	first, end      int32
	line            int32
	material, group int32
}

type reader struct {
	job  *load.Job
	file load.File
	at   load.Place

	positions []mgl64.Vec3
	normals   []mgl32.Vec3
	uvs       []mgl32.Vec2
	// colors is as long as the last coloured vertex needs. A red of -1 means none.
	colors               []mgl32.Vec3
	corners              []corner
	faces, lines, points []element
	// The counts are of what the elements will become.
	triangles, segments, dots int

	libraries []mention
	// used has the materials' names. The first is for having none.
	used      []mention
	usedIndex map[string]int32
	material  int32
	group     int32
	grouped   bool
	// short is the line of the last element with too few corners.
	short int
}

// mention is a name, and where it first came up.
type mention struct {
	name string
	at   load.Place
}

// Read reads an OBJ file.
func Read(job *load.Job, f load.File) (*scene.Mesh, error) {
	r := reader{job: job, file: f, at: load.Place{Name: f.Name}, used: []mention{{}}, usedIndex: map[string]int32{"": 0}}
	if err := statements(job, f.Data, &r.at, r.statement); err != nil {
		return nil, err
	}
	if r.short == r.at.Line && !load.LineBreak(f.Data, len(f.Data)-1) {
		return nil, r.at.Errorf("the file ends inside a face or line")
	}
	m, err := r.mesh()
	return m, r.at.Wrap(err)
}

func (r *reader) statement(keyword, rest []byte) error {
	var v [3]float32
	switch string(keyword) {
	case "v":
		return r.vertex(rest)
	case "vt":
		r.optional(rest, v[:2], 1, "texture coordinate")
		r.uvs = append(r.uvs, mgl32.Vec2(v[:2]))
		return r.job.Fit(len(r.uvs)/3, "triangles' worth of texture coordinates")
	case "vn":
		r.optional(rest, v[:3], 3, "normal")
		r.normals = append(r.normals, build.Unit(build.Wide(mgl32.Vec3(v[:3]))))
		return r.job.Fit(len(r.normals)/3, "triangles' worth of normals")
	case "f", "fo":
		return r.element(rest, &r.faces, 3, &r.triangles, "triangles")
	case "l":
		return r.element(rest, &r.lines, 2, &r.segments, "lines")
	case "p":
		return r.element(rest, &r.points, 1, &r.dots, "points")
	case "s":
		word, _ := load.CutWord(rest)
		group, _ := strconv.ParseInt(string(word), 10, 32) // "off" is group 0.
		if string(word) == "on" {
			group = 1
		}
		r.group, r.grouped = int32(group), true
	case "usemtl":
		return r.use(name(rest))
	case "mtllib":
		r.libraries = append(r.libraries, mention{name(rest), r.at})
		return r.job.Node()
	case "curv", "surf":
		r.job.Warn(r.at, "free-form curves and surfaces are not drawn")
	}
	return nil
}

// vertex reads a position, and a colour if three more numbers follow.
func (r *reader) vertex(rest []byte) error {
	var v [6]float64
	n := 0
	for last := false; n < len(v) && !last; n++ {
		var word []byte
		// A # starts a comment, except in Windows's words for NaN and infinity.
		if word, rest = load.CutWord(rest); bytes.IndexByte(word, '#') >= 0 && !load.NotFinite(word) {
			word, last = uncommented(word), true
		}
		if len(word) == 0 {
			break
		}
		var err error
		if v[n], err = load.Coordinate(word); err != nil {
			return err
		}
	}
	if n < 3 {
		return errors.New("too few numbers")
	}
	if c := build.Narrow(mgl64.Vec3(v[3:])); n == 6 && load.Finite(c[:]...) {
		for len(r.colors) < len(r.positions) {
			r.colors = append(r.colors, mgl32.Vec3{-1})
		}
		r.colors = append(r.colors, mgl32.Vec3{max(c[0], 0), c[1], c[2]})
	}
	if r.positions = append(r.positions, mgl64.Vec3(v[:3])); math.IsNaN(v[0] + v[1] + v[2]) {
		build.WarnMissing(r.job, r.at)
	}
	return r.job.Fit(len(r.positions), "vertices")
}

// optional reads values that a mesh can do without. Tools write NaN for some.
func (r *reader) optional(rest []byte, values []float32, least int, what string) {
	if _, err := numbers(rest, values, least); err != nil {
		clear(values)
		r.job.Warn(r.at, "a %s is ignored: %v", what, err)
	}
}

func (r *reader) use(name string) error {
	if name == "(null)" { // Blender's word for no material.
		name = ""
	}
	index, ok := r.usedIndex[name]
	if !ok {
		index = int32(len(r.used))
		r.used, r.usedIndex[name] = append(r.used, mention{name, r.at}), index
	}
	if r.material = index; ok {
		return nil
	}
	return r.job.Node()
}

// element reads an element that needs least corners, and adds to count one for
// those and one for each further corner.
func (r *reader) element(rest []byte, list *[]element, least int, count *int, what string) error {
	first := len(r.corners)
	for word, rest := load.CutWord(uncommented(rest)); len(word) > 0; word, rest = load.CutWord(rest) {
		c, err := r.corner(word)
		if r.corners = append(r.corners, c); len(r.corners)-first >= least {
			*count++
		}
		if err = cmp.Or(err, r.job.Fit(*count, what)); err != nil {
			return err
		}
	}
	if len(r.corners)-first < least {
		r.corners = r.corners[:first]
		r.short = r.at.Line
		r.job.Warn(r.at, "a face or line with too few vertices is left out")
		return nil
	}
	*list = append(*list, element{int32(first), int32(len(r.corners)), int32(r.at.Line), r.material, r.group})
	return nil
}

func (r *reader) corner(word []byte) (corner, error) {
	indices := [3]int32{-1, -1, -1}
	for k, count := range [3]int{len(r.positions), len(r.uvs), len(r.normals)} {
		var digits []byte
		if digits, word, _ = bytes.Cut(word, []byte("/")); k > 0 && len(digits) == 0 {
			continue
		}
		n, err := strconv.Atoi(string(digits))
		switch {
		case err != nil || n != int(int32(n)):
			return corner{}, errors.New("expected an index, such as 1, 1/2, 1//3 or 1/2/3")
		case n > 0:
			indices[k] = int32(n - 1)
		case n < 0 && count+n >= 0:
			indices[k] = int32(count + n)
		case k == 0:
			return corner{}, fmt.Errorf("there is no vertex %d: indices run from 1, or back from -1", n)
		}
	}
	return corner{indices[0], indices[1], indices[2]}, nil
}

// vertexColors takes channels to run to 255 if any is well above 1.
func (r *reader) vertexColors() []color.NRGBA {
	scale := 1.0
	for _, c := range r.colors {
		if max(c[0], c[1], c[2]) >= 2 {
			scale = 1.0 / 255
		}
	}
	if len(r.colors) == 0 {
		return nil
	}
	colors := slices.Repeat([]color.NRGBA{build.White}, len(r.positions))
	for i, c := range r.colors {
		if v := build.Wide(c).Mul(scale); c[0] >= 0 {
			colors[i] = build.Color(v[0], v[1], v[2], 1)
		}
	}
	return colors
}
