package look

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
)

// entry lists what differs from the default.
type entry map[string]any

func (e entry) put(differs bool, key string, value any) {
	if differs {
		e[key] = value
	}
}

func dump(s *scene.Scene) map[string]any {
	var shadow *int
	if s.Shadow.Set {
		shadow = &s.Shadow.ID
	}
	camera := entry{"rig": s.Camera.Rig.String(), "fov": s.Camera.FieldOfView()}
	camera.put(s.Camera.Rig >= scene.Follow, "object", s.Camera.Target)
	camera.put(s.Camera.Rig >= scene.Follow || s.Camera.Rig == scene.Orbit, "point", s.Camera.Point)
	camera.put(s.Camera.Rig == scene.Fly, "speed", s.Camera.Speed)
	camera.put(s.Camera.Aim != mgl32.Vec3{}, "aim", s.Camera.Aim)
	camera.put(s.Camera.MouseLook, "mouseLook", true)
	objects := entries(&s.Objects, func(e entry, id int, o *scene.Object) { describeObject(e, s, id, o) })
	addBounds(s, objects)
	all := entry{
		"sky": s.Sky, "shadow": shadow, "smooth": s.Smoothing, "camera": camera,
		"objects": objects,
		"meshes":  entries(&s.Meshes, func(e entry, _ int, m **scene.Mesh) { describeMesh(e, *m) }),
		"lights": entries(&s.Lights, func(e entry, _ int, l *scene.Light) {
			e.put(l.Color != 0xffffff, "color", l.Color)
			e.put(l.Strength != 1, "strength", l.Strength)
			e.put(l.Range != 0, "range", l.Range)
			e.put(l.Spot != nil, "spot", l.Spot)
		}),
	}
	all.put(s.ZUp, "up", "z")
	all.put(s.Bloom != 0, "bloom", s.Bloom)
	all.put(s.Vignette != 0, "vignette", s.Vignette)
	if around := s.Environment; around != nil {
		e := entry{"strength": around.Strength}
		e.put(around.Texture.Set, "texture", around.Texture.ID)
		e.put(around.Sky, "sky", true)
		all["environment"] = e
	}
	return all
}

func entries[T any](table *scene.Table[T], describe func(entry, int, *T)) map[int]entry {
	all, e := map[int]entry{}, entry{}
	for id, value := range table.All() {
		if describe(e, id, value); len(e) > 0 {
			all[id], e = e, entry{}
		}
	}
	return all
}

func describeObject(e entry, s *scene.Scene, id int, o *scene.Object) {
	e.put(o.Colored, "color", o.Color)
	e.put(o.Texture.Set, "texture", o.Texture.ID)
	e.put(o.Scale != mgl32.Vec3{1, 1, 1}, "scale", o.Scale)
	e.put(o.Opacity != 1, "opacity", o.Opacity)
	e.put(o.Glow != 0, "glow", o.Glow)
	e.put(o.HasMaterial, "metal", o.Metal)
	e.put(o.HasMaterial, "rough", o.Rough)
	e.put(o.PointSize != 2, "pointSize", o.PointSize)
	e.put(o.Passable, "solid", false)
	e.put(o.Additive, "additive", true)
	e.put(o.Billboard != scene.NoBillboard, "billboard", o.Billboard)
	e.put(o.Shaded, "shader", o.Shader)
	e.put(o.Hidden, "visible", false)
	e.put(o.Parent.Set, "parent", o.Parent.ID)
	if m := s.Motions.Get(id); m != nil {
		e.put(m.Velocity != scene.Pose{}, "velocity", m.Velocity)
		e.put(m.Smoothed, "smooth", m.Smoothing)
		e.put(len(m.Cycle) > 0, "cycle", entry{"meshes": m.Cycle, "rate": m.CycleRate})
		e.put(s.ShownPose(id, o) != o.Pose, "shown", s.ShownPose(id, o))
		if e.put(m.ParentNode != "", "node", m.ParentNode); m.Animation != nil {
			describeAnimation(e, s, id, m.Animation)
		}
	}
}

func describeMesh(e entry, m *scene.Mesh) {
	points := len(m.Points)
	if m.Cloud {
		points = len(m.Positions)
	}
	for key, count := range map[string]int{
		"vertices": len(m.Positions), "normals": len(m.Normals), "uvs": len(m.UVs), "colors": len(m.Colors),
		"lines": len(m.Lines), "points": points,
	} {
		e.put(count > 0, key, count)
	}
	if m.Model != nil && len(m.Model.Clips) > 0 {
		clips := make([]entry, len(m.Model.Clips))
		for i, clip := range m.Model.Clips {
			clips[i] = entry{"name": clip.Name, "length": clip.Length}
		}
		e["clips"] = clips
	}
}
