package ply

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/zstar-go/zstar/runtime/format/internal/build"
	"github.com/zstar-go/zstar/runtime/format/internal/load"
	"github.com/zstar-go/zstar/runtime/scene"
)

// build completes the mesh, once all elements are read.
func (r *reader) build(textures []texture) error {
	m := r.mesh
	m.Cloud = len(m.Positions) > 0 && len(r.faces)+len(m.Lines) == 0
	if len(r.faces) == 0 || len(m.UVs)+len(r.cornerUVs) == 0 {
		textures = nil
	}
	if err := cmp.Or(r.addFaces(r.openTextures(textures)), r.paintLines()); err != nil {
		return err
	}
	build.Finish(m)
	return nil
}

// openTextures returns nil for each that is missing.
func (r *reader) openTextures(textures []texture) []*scene.Texture {
	var refs []string
	for _, t := range textures {
		refs = append(refs, load.References(t.name)[0])
	}
	r.job.Prefetch(r.file, refs)
	opened := make([]*scene.Texture, len(textures))
	for i, t := range textures {
		var err error
		if opened[i], err = r.job.OpenTextureByName(r.file, t.name, load.PictureOptions{}); err != nil {
			r.job.Warn(t.at, "texture %s: %v", load.Quote(t.name), err)
		}
	}
	return opened
}

func (r *reader) addFaces(textures []*scene.Texture) error {
	m, colored, textured := r.mesh, false, 0
	for i := range r.faces {
		f := &r.faces[i]
		if colored = colored || f.colored; f.texture < 0 || int(f.texture) >= len(textures) || textures[f.texture] == nil {
			f.texture = -1
		} else {
			textured++
		}
	}
	// Plain faces must come first.
	if byTexture := func(a, b face) int { return cmp.Compare(a.texture, b.texture) }; !slices.IsSortedFunc(r.faces, byTexture) {
		slices.SortFunc(r.faces, func(a, b face) int { return cmp.Or(byTexture(a, b), cmp.Compare(a.first, b.first)) })
	}
	// A scan's colours are a coarser copy of its texture, and would darken that.
	faces := build.Faces{Job: r.job, Mesh: m, UVs: len(r.cornerUVs) > 0, Colors: colored || textured > 0 && len(m.Colors) > 0}
	if err := faces.Reserve(r.triangles); err != nil {
		return err
	}
	var corners []build.Corner
	texture := int32(-1)
	for _, f := range r.faces {
		corners = corners[:0]
		for i := f.first; i < f.end; i++ {
			corners = append(corners, r.corner(f, i))
		}
		first := len(m.Triangles)
		if err := faces.Add(corners); err != nil {
			return err
		}
		if f.texture != texture && len(m.Triangles) > first {
			texture = f.texture
			m.Parts = append(m.Parts, scene.Part{First: first, Material: scene.Material{Color: build.White, ColorMap: scene.Map{Texture: textures[texture]}}})
		}
	}
	return nil
}

func (r *reader) corner(f face, i int32) build.Corner {
	c := build.Corner{Vertex: r.corners[i], Color: build.White}
	if int(i) < len(r.cornerUVs) {
		c.UV = r.cornerUVs[i]
	}
	switch {
	case f.texture >= 0:
	case f.colored:
		c.Color = f.color
	case len(r.mesh.Colors) > 0:
		c.Color = r.mesh.Colors[c.Vertex]
	}
	return c
}

// paintLines gives each coloured line vertices of its own, since colours belong to those.
func (r *reader) paintLines() error {
	m := r.mesh
	if err := r.job.Fit(len(m.Positions)+2*len(r.lineColors), "vertices"); err != nil || len(r.lineColors) == 0 {
		return err
	}
	if m.Colors == nil {
		m.Colors = slices.Repeat([]color.NRGBA{build.White}, len(m.Positions))
	}
	for i, c := range r.lineColors {
		for k, v := range m.Lines[i] {
			m.Lines[i][k] = int32(len(m.Positions))
			m.Positions, m.Colors = append(m.Positions, m.Positions[v]), append(m.Colors, c)
		}
	}
	return nil
}
