package ply

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/zstar-go/zstar/runtime/format/internal/build"
	"github.com/zstar-go/zstar/runtime/format/internal/load"
	"github.com/zstar-go/zstar/runtime/scene"
)

type reader struct {
	scanner
	file load.File
	mesh *scene.Mesh
	// vertices is known from the header, since faces may come first.
	vertices, triangles int

	faces []face
	// corners are the vertices of all faces. cornerUVs is as long, or empty.
	corners    []int32
	cornerUVs  []mgl32.Vec2
	lineColors []color.NRGBA
}

// face is a run of corners.
type face struct {
	first, end, texture int32
	color               color.NRGBA
	colored             bool
}

// Read reads a PLY file.
func Read(job *load.Job, f load.File) (*scene.Mesh, error) {
	r := reader{scanner: scanner{job: job, size: len(f.Data), at: load.Place{Name: f.Name}}, file: f, mesh: &scene.Mesh{}}
	h, body, err := readHeader(f.Data, &r.at)
	if err != nil {
		return nil, r.at.Wrap(err)
	}
	r.order, r.rest = h.order, body
	if i := slices.IndexFunc(h.elements, func(e element) bool { return e.name == "vertex" }); i >= 0 {
		r.vertices = h.elements[i].count
	}
	read := map[string]bool{}
	for i := range h.elements {
		e := &h.elements[i]
		if read[e.name] {
			return nil, e.at.Errorf("the element %s is there twice", load.Quote(e.name))
		}
		if read[e.name] = true; e.count == 0 {
			continue
		}
		if err := r.element(e); err != nil {
			return nil, err
		}
	}
	if err := r.build(h.textures); err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	return r.mesh, nil
}

func (r *reader) element(e *element) error {
	switch e.name {
	case "vertex":
		return r.readVertices(e)
	case "face", "tristrips":
		return r.readFaces(e)
	case "edge":
		return r.readEdges(e)
	case "camera", "range_grid": // how a scan was made
	default:
		r.job.Warn(e.at, "the element %s is ignored", load.Quote(e.name))
	}
	return r.rows(e, func(row) error { return nil })
}

func vector(values row, at []int) mgl64.Vec3 {
	return mgl64.Vec3{values.number(at[0]), values.number(at[1]), values.number(at[2])}
}

func uv(u, v float64) mgl32.Vec2 {
	if out := (mgl32.Vec2{float32(u), float32(v)}); load.Finite(out[:]...) {
		return out
	}
	return mgl32.Vec2{}
}

func (r *reader) readVertices(e *element) error {
	position, normal := e.findAll("x y z"), e.findAll("nx ny nz", "normal_x normal_y normal_z")
	mapping, colors := e.findAll("s t", "u v", "texture_u texture_v", "texture_s texture_t"), newColors(e)
	if position == nil {
		return e.at.Errorf("vertices need the properties x, y and z")
	}
	if err := r.job.Fit(e.count, "vertices"); err != nil {
		return e.at.Wrap(err)
	}
	if colors.splats {
		r.job.Warn(e.at, "Gaussian splats are drawn as points")
	}
	m, points := r.mesh, make([]mgl64.Vec3, 0, min(e.count, len(r.rest)/3))
	err := r.rows(e, func(values row) error {
		p := vector(values, position)
		if points = append(points, p); build.Missing(build.Narrow(p)) {
			build.WarnMissing(r.job, &r.scanner)
		}
		if normal != nil {
			m.Normals = append(m.Normals, build.Unit(vector(values, normal)))
		}
		if mapping != nil {
			m.UVs = append(m.UVs, uv(values.number(mapping[0]), values.number(mapping[1])))
		}
		colors.add(values)
		return nil
	})
	m.Positions, m.Origin = build.Positions(points)
	m.Colors = colors.list()
	return err
}

func (r *reader) vertex(index float64) (int32, error) {
	if !(index >= 0 && index < float64(r.vertices)) || index != math.Trunc(index) {
		return 0, fmt.Errorf("there is no vertex %.10g: the file has %d, numbered from 0", index, r.vertices)
	}
	return int32(index), nil
}

func (r *reader) readFaces(e *element) error {
	indices, mapping, texture := e.find(true, "vertex_indices", "vertex_index"), e.find(true, "texcoord"), e.find(false, "texnumber")
	if indices < 0 {
		return e.at.Errorf("faces need the list vertex_indices")
	}
	if e.name == "tristrips" {
		return r.rows(e, func(values row) error { return r.addStrips(values[indices]) })
	}
	if err := r.job.Fit(e.count, "triangles"); err != nil {
		return e.at.Wrap(err)
	}
	colors, first := newColors(e), len(r.faces)
	err := r.rows(e, func(values row) error {
		if len(values[indices]) < 3 {
			r.job.Warn(&r.scanner, "a face with fewer than three vertices is left out")
			return nil
		}
		if err := r.addFace(values[indices]...); err != nil {
			return err
		}
		f := &r.faces[len(r.faces)-1]
		if colors.add(values); texture >= 0 {
			f.texture = int32(max(-1, min(values.number(texture), maxHeaderLines)))
		}
		if mapping >= 0 {
			r.cornerUVs = append(r.cornerUVs, make([]mgl32.Vec2, len(r.corners)-len(r.cornerUVs))...)
			for i := range min(len(values[mapping])/2, len(values[indices])) {
				r.cornerUVs[int(f.first)+i] = uv(values[mapping][2*i], values[mapping][2*i+1])
			}
		}
		return nil
	})
	for i, c := range colors.list() {
		r.faces[first+i].color, r.faces[first+i].colored = c, true
	}
	return err
}

func (r *reader) addFace(indices ...float64) error {
	r.triangles += len(indices) - 2
	if err := r.job.Fit(r.triangles, "triangles"); err != nil {
		return err
	}
	first := len(r.corners)
	for _, index := range indices {
		v, err := r.vertex(index)
		if err != nil {
			return err
		}
		r.corners = append(r.corners, v)
	}
	r.faces = append(r.faces, face{first: int32(first), end: int32(len(r.corners))})
	return nil
}

// addStrips adds triangle strips, between which stands -1.
func (r *reader) addStrips(indices []float64) error {
	start := 0
	for i, index := range indices {
		if index == -1 {
			start = i + 1
		} else if odd := (i - start) % 2; i-start >= 2 {
			if err := r.addFace(indices[i-2+odd], indices[i-1-odd], index); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *reader) readEdges(e *element) error {
	ends, colors := e.findAll("vertex1 vertex2", "v1 v2", "vertex_1 vertex_2"), newColors(e)
	if ends == nil {
		r.job.Warn(e.at, "edges without the properties vertex1 and vertex2 are ignored")
		return r.rows(e, func(row) error { return nil })
	}
	if err := r.job.Fit(e.count, "lines"); err != nil {
		return e.at.Wrap(err)
	}
	err := r.rows(e, func(values row) error {
		from, err1 := r.vertex(values.number(ends[0]))
		to, err2 := r.vertex(values.number(ends[1]))
		r.mesh.Lines = append(r.mesh.Lines, [2]int32{from, to})
		colors.add(values)
		return cmp.Or(err1, err2)
	})
	r.lineColors = colors.list()
	return err
}
