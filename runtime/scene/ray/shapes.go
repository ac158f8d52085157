package ray

import (
	"maps"
	"unsafe"
	"weak"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/sdk/collide"
	"github.com/zstar-go/zstar/sdk/collide/bvh"
)

// shapes holds the indexed form of each mesh that a ray has come near.
type shapes struct {
	still map[weak.Pointer[scene.Mesh]]*shape
	// posed last as long as their postures do, and have so many triangles and vertices in all.
	posed map[*scene.Posture]*shape
	steps int
}

// maxPosedSteps bounds the memory of the posed shapes.
const maxPosedSteps = 1 << 22

// shape is one version of a mesh. It shares the mesh's slices.
type shape struct {
	version   uint64
	positions []mgl32.Vec3
	triangles *collide.Mesh
	// segments are its lines, and its points as lines with no length. They are indexed on first use.
	segments [][2]int32
	tree     *bvh.Tree
	mesh     weak.Pointer[scene.Mesh]
}

func (all *shapes) prune() {
	maps.DeleteFunc(all.still, func(key weak.Pointer[scene.Mesh], s *shape) bool {
		mesh := key.Value()
		return mesh == nil || mesh.Version != s.version
	})
	all.posed, all.steps = nil, 0
}

func (all *shapes) of(p *scene.Placement) *shape {
	if p.Posture != nil {
		if all.posed[p.Posture] == nil {
			if all.steps += p.Steps(); all.posed == nil || all.steps > maxPosedSteps {
				all.posed, all.steps = map[*scene.Posture]*shape{}, p.Steps()
			}
			all.posed[p.Posture] = newShape(p.Shown(), p.Mesh)
		}
		return all.posed[p.Posture]
	}
	key := weak.Make(p.Mesh)
	if s := all.still[key]; s == nil || s.version != p.Mesh.Version {
		if all.still == nil {
			all.still = map[weak.Pointer[scene.Mesh]]*shape{}
		}
		all.still[key] = newShape(p.Mesh, p.Mesh)
	}
	return all.still[key]
}

// newShape returns the shape of a mesh as it is shown.
func newShape(shown, mesh *scene.Mesh) *shape {
	return &shape{
		version: mesh.Version, positions: shown.Positions, mesh: weak.Make(mesh),
		triangles: collide.NewLazyMesh(flatten(shown.Positions), flatten(shown.Triangles)),
	}
}

// flatten returns the same memory, since a copy of a large mesh would take longer than a ray.
func flatten[T any, Triple ~[3]T](triples []Triple) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(triples))), 3*len(triples))
}

// cast returns the first hit within reach. Points and lines count if they are within spread
// of the ray for each unit along it.
func (s *shape) cast(r *localRay, reach, spread float64) (best Hit, found bool) {
	stretch := r.localDirection.Len()
	if h, ok := s.triangles.Ray(r.localFrom, r.localDirection, reach*stretch); ok {
		reach, found = h.Distance/stretch, true
		best = Hit{Distance: reach, Point: narrow(r.from.Add(r.direction.Scale(reach))), Normal: narrow(combine(&r.inverse, h.Normal).Unit())}
	}
	if spread == 0 {
		return best, found
	}
	s.indexSegments()
	// In the mesh's space the cone is wider, by as much as the scale is uneven.
	cone := bvh.NewRay(array(r.localFrom), array(r.localDirection), [3]float64{}, reach)
	cone.Spread = spread * max(r.axes[0].Len(), r.axes[1].Len(), r.axes[2].Len()) * max(r.inverse[0].Len(), r.inverse[1].Len(), r.inverse[2].Len())
	s.tree.Along(&cone, func(i int32) {
		a, b := r.toWorld(s.positions[s.segments[i][0]]), r.toWorld(s.positions[s.segments[i][1]])
		// Seen along the ray, it is the point of the segment that is nearest to the middle.
		start, along := a.Sub(r.from).Cross(r.direction), b.Sub(a).Cross(r.direction)
		share := 0.0
		if length := along.Dot(along); length > 0 {
			share = max(0, min(1, -start.Dot(along)/length))
		}
		point := a.Lerp(b, share)
		if distance := point.Sub(r.from).Dot(r.direction); distance < cone.Reach && start.Add(along.Scale(share)).Len() < spread*distance {
			best, found, cone.Reach = Hit{Distance: distance, Point: narrow(point), Normal: narrow(r.direction.Scale(-1))}, true, distance
		}
	})
	return best, found
}

func (s *shape) indexSegments() {
	if s.tree != nil {
		return
	}
	var items []bvh.Item
	add := func(a, b int32) {
		if min(a, b) >= 0 && int(max(a, b)) < len(s.positions) {
			item := bvh.Item{Box: bvh.Box{Min: s.positions[a], Max: s.positions[a]}, Index: int32(len(items))}
			item.Box.Add(&bvh.Box{Min: s.positions[b], Max: s.positions[b]})
			items, s.segments = append(items, item), append(s.segments, [2]int32{a, b})
		}
	}
	mesh := s.mesh.Value() // the placement keeps it alive
	for _, line := range mesh.Lines {
		add(line[0], line[1])
	}
	for _, point := range mesh.Points {
		add(point, point)
	}
	for i := 0; mesh.Cloud && i < len(s.positions); i++ {
		add(int32(i), int32(i))
	}
	s.tree = bvh.NewTree(items)
}
