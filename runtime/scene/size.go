package scene

import (
	"fmt"
	"slices"
)

// A scene counts its data, and an allowance for the renderer's copies of it. Each size
// is at least half of the most that the thing takes once it is drawn, so the memory
// stays within twice the count. These are in bytes.
const (
	// objectBytes allows for its motion, and its place in a picture's lists.
	objectBytes = 512
	// A mesh, a part of one and a texture each have objects in the graphics driver.
	meshBytes, partBytes, textureBytes = 2048, 2048, 1024
	// pixelBytes allows for a copy with mipmaps.
	pixelBytes = 5
	// maskShare is how many times smaller than a texture its alpha mask is.
	maskShare = 10
	// highRangeBytes is more for a pixel's three floats, and a copy of them.
	highRangeBytes = 12
	// vertexBytes allows for a copy with a normal, a UV and a colour.
	vertexBytes = 36
	// triangleBytes allows for two copies, a normal and the links from its vertices.
	triangleBytes = 36
	// splitBytes is more for a triangle that may be drawn with vertices of its own.
	splitBytes            = 60
	lineBytes, pointBytes = 16, 8
	// A second UV and a tangent are copied as they are.
	uv2Bytes, tangentBytes = 8, 16
	// nodeBytes is for each entry in one of a model's or an animation's lists.
	nodeBytes, jointBoxBytes = 96, 32
	// riggedBytes allows for a copy of a model's vertex with its joints, and targetBytes for
	// its share of a morph target and a copy of that.
	riggedBytes, influenceBytes, targetBytes = 32, 24, 32
	// riggedTriangleBytes allows for the joints of a triangle that is drawn with vertices of its own.
	riggedTriangleBytes = 48
	// paintedBytes is for a pixel's two copies in floats, and programBytes and codeBytes allow for
	// a driver's compiled forms of a shader, and of each byte of its text.
	paintedBytes, programBytes, codeBytes = 32, 512 << 10, 64
	// These are never copied by themselves.
	normalBytes, uvBytes, colorBytes = 12, 8, 4
)

// MaxCreased is the most triangles that a mesh may have for the renderer to give each
// its own vertices just for sharp edges.
const MaxCreased = 250_000

// Bytes returns the size of the scene, as its limit counts it.
func (s *Scene) Bytes() int64 { return s.dataBytes + objectBytes*int64(s.Objects.Len()) }

func (s *Scene) charge(more int64) error {
	if more > 0 && s.Bytes()+more > s.Limits.Bytes {
		return fmt.Errorf("more than the limit of %d MiB of scene data", s.Limits.Bytes>>20)
	}
	s.dataBytes += more
	return nil
}

// Bytes returns what the texture counts for in a scene, or 0 for nil.
func (t *Texture) Bytes() int64 {
	if t == nil {
		return 0
	}
	pixels := int64(t.Image.Rect.Dx()) * int64(t.Image.Rect.Dy())
	if t.Painter.Set {
		return 4*textureBytes + (pixelBytes+paintedBytes)*pixels
	}
	return textureBytes + pixelBytes*pixels + highRangeBytes*int64(len(t.HighRange)/3)
}

// Bytes returns what the mesh and its own textures count for in a scene, or 0 for nil.
func (m *Mesh) Bytes() int64 {
	if m == nil {
		return 0
	}
	size := meshBytes + m.arrayBytes() + m.Model.Bytes()
	// The renderer has a copy of a texture for each way in which it is read.
	type use struct {
		texture *Texture
		inColor bool
		mask    float32
	}
	seen := map[use]bool{}
	count := func(u use, bytes int64) {
		if !seen[u] {
			seen[u], size = true, size+bytes
		}
	}
	for i := range m.Parts {
		material := &m.Parts[i].Material
		for _, used := range material.Maps() {
			count(use{texture: used.Texture, inColor: material.InColor(used)}, used.Texture.Bytes())
		}
		if t, mask := material.ColorMap.Texture, material.Mask(); mask > 0 {
			count(use{texture: t, mask: mask}, t.Bytes()/maskShare+textureBytes)
		}
	}
	return size
}

// Bytes returns what the model counts for in a scene, or 0 for nil.
func (m *Model) Bytes() int64 {
	if m == nil {
		return 0
	}
	return m.bytes
}

func (m *Model) size(shape *Mesh) int64 {
	size := int64(nodeBytes*(len(m.Nodes)+len(m.Joints)+len(m.Morphs)+len(m.Pieces)) + riggedBytes*len(shape.Positions) + riggedTriangleBytes*min(len(shape.Triangles), MaxCreased))
	if m.Shape != nil {
		size += meshBytes + m.Shape.arrayBytes()
	}
	for _, n := range m.Nodes {
		size += int64(len(n.Name))
	}
	for _, p := range m.Pieces {
		size += int64(influenceBytes*len(p.Influences) + jointBoxBytes*len(p.reach) + (nodeBytes+targetBytes*p.Vertices.Len())*len(p.Targets))
	}
	for _, c := range m.Clips {
		size += int64(nodeBytes + len(c.Name))
		for _, t := range c.Tracks {
			size += int64(nodeBytes + 4*(len(t.Times)+len(t.Values)))
		}
	}
	return size
}

func (a *Animation) bytes() (size int64) {
	if a == nil {
		return 0
	}
	for _, p := range slices.Concat(a.Playing, a.Blended) {
		size += int64(nodeBytes + len(p.Clip))
	}
	for _, o := range a.Nodes {
		size += int64(nodeBytes + len(o.Name))
	}
	for _, m := range a.Morphs {
		size += int64(nodeBytes + len(m.Name))
	}
	return nodeBytes + size
}

func (m *Mesh) arrayBytes() int64 {
	return m.sizeOfTriangles(len(m.Triangles)) + int64(vertexBytes*len(m.Positions)+
		normalBytes*(len(m.Normals)+len(m.CornerNormals))+uvBytes*(len(m.UVs)+len(m.CornerUVs))+colorBytes*(len(m.Colors)+len(m.CornerColors))+
		uv2Bytes*len(m.UVs2)+tangentBytes*len(m.Tangents)+lineBytes*len(m.Lines)+pointBytes*len(m.Points)+partBytes*len(m.Parts))
}

// sizeFunc returns what one of a mesh's slices would count for at a length.
type sizeFunc func(m *Mesh, length int) int64

func each(bytes int64) sizeFunc {
	return func(_ *Mesh, length int) int64 { return bytes * int64(length) }
}

func (m *Mesh) sizeOfTriangles(length int) int64 {
	split := min(length, MaxCreased)
	if len(m.CornerNormals)+len(m.CornerUVs)+len(m.CornerColors) > 0 {
		split = length
	}
	return triangleBytes*int64(length) + splitBytes*int64(split)
}
