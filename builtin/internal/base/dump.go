package base

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
)

// The extensions' state is under keys of their own.

type objectDump struct {
	Mesh int        `json:"mesh"`
	Pose scene.Pose `json:"pose"`
}

type lightDump struct {
	Type     int        `json:"type"`
	Position mgl32.Vec3 `json:"position"`
}

type meshDump struct {
	Triangles int     `json:"triangles"`
	Bounds    [6]any  `json:"bounds"`
	Area      float64 `json:"area"`
}

type textureDump struct {
	Width  int `json:"width"`
	Height int `json:"height"`
}

func dumpScene(s *scene.Scene, d map[string]any) {
	d["camera"], d["fog"] = s.Camera.Pose, s.Fog
	d["objects"] = dumpTable(&s.Objects, func(o scene.Object) objectDump { return objectDump{o.Mesh, o.Pose} })
	d["lights"] = dumpTable(&s.Lights, func(l scene.Light) lightDump { return lightDump{l.Type, l.Position} })
	d["meshes"] = dumpTable(&s.Meshes, func(m *scene.Mesh) meshDump {
		triangles, box, area := m.Measure()
		if triangles == 0 {
			_, _, box = m.MeasureRest()
		}
		var bounds [6]any
		for i, v := range append(box.Min[:], box.Max[:]...) {
			if bounds[i] = v; box.Filled && m.Origin[i%3] != 0 {
				bounds[i] = float64(m.Origin[i%3]) + float64(v)
			}
		}
		return meshDump{triangles, bounds, area}
	})
	d["textures"] = dumpTable(&s.Textures, func(t *scene.Texture) textureDump {
		return textureDump{t.Image.Rect.Dx(), t.Image.Rect.Dy()}
	})
}

func dumpTable[T, D any](table *scene.Table[T], describe func(T) D) map[int]D {
	entries := make(map[int]D, table.Len())
	for id, value := range table.All() {
		entries[id] = describe(*value)
	}
	return entries
}
