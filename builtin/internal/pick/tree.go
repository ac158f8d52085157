package pick

import (
	"maps"
	"weak"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/zstar-go/zstar/runtime/scene"
)

const (
	// bigMesh is the number of triangles that earns a mesh a tree.
	bigMesh  = 2048
	leafSize = 32
	// Past maxDepth, triangles that resist being parted are left in one leaf.
	maxDepth = 48
)

// bvhCache holds the trees of big meshes, without keeping the meshes alive.
type bvhCache map[weak.Pointer[scene.Mesh]]*tree

// tree is a hierarchy of boxes around one version of a mesh. A node is split only
// when a ray enters it, so no pick costs more than a few passes over the mesh.
type tree struct {
	version uint64
	root    *node
}

// node has triangles, by their numbers, until it is split into halves.
type node struct {
	box       scene.Box
	triangles []int32
	halves    *[2]node
}

func (f bvhCache) prune() {
	maps.DeleteFunc(f, func(mesh weak.Pointer[scene.Mesh], _ *tree) bool { return mesh.Value() == nil })
}

// meets returns the least t at which a ray meets a mesh, or best if that is less.
func (f bvhCache) meets(m *scene.Mesh, r ray, best float64) float64 {
	if root := f.root(m); root != nil {
		return root.meets(m, r, best, 0)
	}
	// Few triangles are cut by a plane that the ray lies in, and that is quick to tell.
	normal := r.direction.Cross(mgl64.Vec3{0.48, 0.6, 0.64})
	level := normal.Dot(r.origin)
	side := func(vertex int32) float64 {
		p := &m.Positions[vertex]
		return float64(p[0])*normal[0] + float64(p[1])*normal[1] + float64(p[2])*normal[2] - level
	}
	for i := range m.Triangles {
		t := &m.Triangles[i]
		if !m.Has(t[:]...) {
			continue
		}
		if a := side(t[0]); a*side(t[1]) <= 0 || a*side(t[2]) <= 0 {
			best = min(best, r.crosses(corners(m, int32(i))))
		}
	}
	return best
}

// root returns a mesh's tree, or nil if it is not worth one: it is small, or has
// changed since the last ray and may well change again.
func (f bvhCache) root(m *scene.Mesh) *node {
	if len(m.Triangles) < bigMesh {
		return nil
	}
	key := weak.Make(m)
	t := f[key]
	if t == nil || t.version != m.Version {
		f[key] = &tree{version: m.Version}
		return nil
	}
	if t.root == nil {
		t.root = &node{box: m.Extent(), triangles: make([]int32, 0, len(m.Triangles))}
		for i := range m.Drawable() {
			t.root.triangles = append(t.root.triangles, int32(i))
		}
	}
	return t.root
}

func corners(m *scene.Mesh, triangle int32) [3]mgl32.Vec3 {
	t := m.Triangles[triangle]
	return [3]mgl32.Vec3{m.Positions[t[0]], m.Positions[t[1]], m.Positions[t[2]]}
}

func (n *node) meets(m *scene.Mesh, r ray, best float64, depth int) float64 {
	if n.halves == nil && len(n.triangles) > leafSize && depth < maxDepth {
		n.split(m)
	}
	if n.halves == nil {
		for _, triangle := range n.triangles {
			best = min(best, r.crosses(corners(m, triangle)))
		}
		return best
	}
	near, far := &n.halves[0], &n.halves[1]
	nearEntry, farEntry := r.enters(near.box), r.enters(far.box)
	if farEntry < nearEntry {
		near, far, nearEntry, farEntry = far, near, farEntry, nearEntry
	}
	if nearEntry < best {
		best = near.meets(m, r, best, depth+1)
	}
	if farEntry < best {
		best = far.meets(m, r, best, depth+1)
	}
	return best
}

// split parts the triangles by their first corners, across the middle of the axis
// along which a sample of those is most spread out.
func (n *node) split(m *scene.Mesh) {
	first := func(triangle int32) mgl32.Vec3 { return m.Positions[m.Triangles[triangle][0]] }
	all := n.triangles
	var sample scene.Box
	for i := 0; i < len(all); i += 1 + len(all)/256 {
		sample.Add(first(all[i]))
	}
	size, axis := sample.Max.Sub(sample.Min), 0
	for i := range size {
		if size[i] > size[axis] {
			axis = i
		}
	}
	middle, below := sample.Center()[axis], 0
	for i, triangle := range all {
		if first(triangle)[axis] < middle {
			all[i], all[below] = all[below], triangle
			below++
		}
	}
	if below == 0 || below == len(all) {
		below = len(all) / 2
	}
	n.triangles, n.halves = nil, &[2]node{{triangles: all[:below]}, {triangles: all[below:]}}
	for i := range n.halves {
		half := &n.halves[i]
		for _, triangle := range half.triangles {
			for _, vertex := range &m.Triangles[triangle] {
				half.box.Add(m.Positions[vertex])
			}
		}
	}
}
