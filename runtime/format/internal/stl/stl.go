// Package stl reads STL, both binary and text.
package stl

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/format/internal/build"
	"github.com/zstar-go/zstar/runtime/format/internal/load"
	"github.com/zstar-go/zstar/runtime/format/internal/picture"
	"github.com/zstar-go/zstar/runtime/scene"
)

const (
	headerBytes = 84
	facetBytes  = 50
)

// IsBinary reports whether data has the size that a binary header promises. The
// header's words prove nothing: many begin with "solid", as text does.
func IsBinary(data []byte) bool {
	return len(data) >= headerBytes && promised(data) == int64(len(data))
}

// SeemsBinary reports whether data starts as no text does. It may be a binary
// file of the wrong size.
func SeemsBinary(data []byte) bool {
	return bytes.IndexByte(data[:min(len(data), headerBytes+facetBytes)], 0) >= 0
}

func promised(data []byte) int64 {
	return headerBytes + facetBytes*int64(binary.LittleEndian.Uint32(data[headerBytes-4:]))
}

// ReadBinary reads a binary file.
func ReadBinary(job *load.Job, f load.File) (*scene.Mesh, error) {
	data := f.Data
	if len(data) < headerBytes || promised(data) > int64(len(data)) {
		return nil, fmt.Errorf("%s: byte %d: a binary STL file that is cut short, or not a mesh file", f.Name, len(data))
	}
	end := int(promised(data))
	if extra := len(data) - end; extra > max(end, 1024) || extra > 0 && end == headerBytes {
		return nil, fmt.Errorf("%s: byte 80: a binary STL file with a wrong count of triangles, or not a mesh file", f.Name)
	} else if extra >= facetBytes {
		job.Warn(fmt.Sprintf("%s: byte %d", f.Name, end), "what follows the last triangle is ignored")
	}
	count := (end - headerBytes) / facetBytes
	if err := job.Fit(count, "triangles"); err != nil {
		return nil, fmt.Errorf("%s: byte 80: %w", f.Name, err)
	}
	corners, facetColor := make([]mgl32.Vec3, 0, 3*count), coloring(data[:end])
	var colors []color.NRGBA
	for at := headerBytes; at < end; at += facetBytes {
		var facet [3]mgl32.Vec3
		for i := range 9 { // after the normal
			facet[i/3][i%3] = math.Float32frombits(binary.LittleEndian.Uint32(data[at+12+4*i:]))
		}
		if slices.ContainsFunc(facet[:], build.Missing) {
			build.WarnMissing(job, fmt.Sprintf("%s: byte %d", f.Name, at))
			continue
		}
		if corners = append(corners, facet[:]...); facetColor != nil {
			c := facetColor(spareBits(data, at))
			colors = append(colors, c, c, c)
		}
	}
	m, err := fromCorners(job, corners)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	m.CornerColors = colors
	return m, nil
}

func spareBits(data []byte, facet int) uint16 {
	return binary.LittleEndian.Uint16(data[facet+facetBytes-2:])
}

// coloring returns how a file's spare bits give its facets' colours, or nil if they do not.
// Both conventions have five bits for each channel, and a flag in the highest.
func coloring(data []byte) func(bits uint16) color.NRGBA {
	const flag = 1 << 15
	// Materialise Magics has a colour in the header, for the facets with the flag. Red is lowest.
	if _, rgba, ok := bytes.Cut(data[:headerBytes-4], []byte("COLOR=")); ok && len(rgba) >= 4 {
		return func(bits uint16) color.NRGBA {
			if bits&flag != 0 {
				return color.NRGBA{R: rgba[0], G: rgba[1], B: rgba[2], A: 255}
			}
			return color.NRGBA{R: picture.FiveBits(bits), G: picture.FiveBits(bits >> 5), B: picture.FiveBits(bits >> 10), A: 255}
		}
	}
	// VisCAM and SolidView flag the facets that have a colour. Blue is lowest.
	for at := headerBytes; at < len(data); at += facetBytes {
		if spareBits(data, at)&flag != 0 {
			return func(bits uint16) color.NRGBA {
				if bits&flag == 0 {
					return build.White
				}
				return color.NRGBA{R: picture.FiveBits(bits >> 10), G: picture.FiveBits(bits >> 5), B: picture.FiveBits(bits), A: 255}
			}
		}
	}
	return nil
}

// fromCorners makes a triangle of each three corners. They share no vertices,
// which shades them flat, unless the mesh would then have too many.
func fromCorners(job *load.Job, corners []mgl32.Vec3) (*scene.Mesh, error) {
	m := &scene.Mesh{Triangles: make([][3]int32, len(corners)/3)}
	if len(corners) <= job.Limits.MeshElements {
		m.Positions = corners
		for i := range corners {
			m.Triangles[i/3][i%3] = int32(i)
		}
		return m, nil
	}
	index := make(map[mgl32.Vec3]int32, len(corners)/6)
	for i, p := range corners {
		v, ok := index[p]
		if !ok {
			v = int32(len(m.Positions))
			index[p] = v
			m.Positions = append(m.Positions, p)
		}
		m.Triangles[i/3][i%3] = v
		if err := cmp.Or(job.Fit(len(m.Positions), "vertices"), job.Work(1)); err != nil {
			return nil, err
		}
	}
	return m, nil
}
