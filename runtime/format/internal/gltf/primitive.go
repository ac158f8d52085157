package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/zstar-go/zstar/runtime/format/internal/build"
	"github.com/zstar-go/zstar/runtime/scene"
)

// The primitive modes.
const (
	modePoints = iota
	modeLines
	modeLineLoop
	modeLineStrip
	modeTriangles
	modeTriangleStrip
	modeTriangleFan
)

// piece returns a primitive's mesh, or nil if it has no positions.
func (r *reader) piece(p *primitive) (*scene.Mesh, error) {
	if m, ok := r.pieces[p]; ok {
		return m, nil
	}
	err := r.decompress(p)
	if err != nil {
		return nil, err
	}
	m := &scene.Mesh{}
	if m.Positions, err = attribute(r, r.vectors, p.Attributes, "POSITION", -1); err != nil || len(m.Positions) == 0 {
		return nil, err
	}
	n := len(m.Positions)
	var errs [3]error
	m.Normals, errs[0] = attribute(r, r.vectors, p.Attributes, "NORMAL", n)
	errs[1] = r.readSurface(m, p)
	m.Colors, errs[2] = attribute(r, r.colors, p.Attributes, "COLOR_0", n)
	if err := cmp.Or(errs[:]...); err != nil {
		return nil, err
	}
	if err := r.connect(m, p); err != nil {
		return nil, err
	}
	if build.DropMissing(m) {
		build.WarnMissing(r.job, r.file.Name)
	}
	if m.Normals == nil {
		err = build.Shade(r.job, m, 0, nil)
	}
	r.pieces[p] = m
	return m, err
}

// attribute returns count values, or any number for -1, or nil if there is no
// such attribute.
func attribute[T any](r *reader, c column[T], attributes map[string]whole, name string, count int) ([]T, error) {
	index, ok := attributes[name]
	if !ok {
		return nil, nil
	}
	values, err := c.read(r, index)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", name, err)
	case count < 0:
		return values, nil
	case len(values) < count:
		return nil, fmt.Errorf("%s has %d values where %d are needed", name, len(values), count)
	}
	return values[:count], nil
}

// connect adds a primitive's points, lines or triangles.
func (r *reader) connect(m *scene.Mesh, p *primitive) error {
	n, at := len(m.Positions), func(i int) int32 { return int32(i) }
	if p.Indices != nil {
		indices, err := r.indices.read(r, *p.Indices)
		if err != nil {
			return fmt.Errorf("indices: %w", err)
		}
		if len(indices) > 0 && int(slices.Max(indices)) >= n {
			return fmt.Errorf("indices: there is no vertex %d among %d", slices.Max(indices), n)
		}
		n, at = len(indices), func(i int) int32 { return indices[i] }
	}
	var err error
	switch mode := or(p.Mode, modeTriangles); mode {
	case modePoints:
		m.Points, err = generate(r, n, "points", at)
	case modeLines:
		m.Lines, err = generate(r, n/2, "lines", func(i int) [2]int32 { return [2]int32{at(2 * i), at(2*i + 1)} })
	case modeLineLoop, modeLineStrip:
		count := n - 1
		if mode == modeLineLoop && n > 2 {
			count = n
		}
		m.Lines, err = generate(r, count, "lines", func(i int) [2]int32 { return [2]int32{at(i), at((i + 1) % n)} })
	case modeTriangles:
		m.Triangles, err = generate(r, n/3, "triangles", func(i int) [3]int32 { return [3]int32{at(3 * i), at(3*i + 1), at(3*i + 2)} })
	case modeTriangleStrip:
		m.Triangles, err = generate(r, n-2, "triangles", func(i int) [3]int32 { return [3]int32{at(i), at(i + 1 + i%2), at(i + 2 - i%2)} })
	case modeTriangleFan:
		m.Triangles, err = generate(r, n-2, "triangles", func(i int) [3]int32 { return [3]int32{at(i + 1), at(i + 2), at(0)} })
	default:
		err = errors.New("unknown mode")
	}
	return err
}

func generate[T any](r *reader, count int, what string, element func(int) T) ([]T, error) {
	count = max(count, 0)
	if err := cmp.Or(r.job.Fit(count, what), r.job.Work(3*count)); err != nil {
		return nil, err
	}
	list := make([]T, count)
	for i := range list {
		list[i] = element(i)
	}
	return list, nil
}
