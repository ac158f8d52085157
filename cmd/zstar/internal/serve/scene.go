package serve

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/sdk/server"
)

// sendScene sends the messages that make a scene's meshes, objects, lights and camera pose.
func sendScene(to server.Dest, s *scene.Scene) {
	for _, id := range s.Meshes.IDs() {
		sendMesh(to, id, s.Mesh(id))
	}
	for _, id := range s.Objects.IDs() {
		sendObject(to, s, id)
	}
	for _, id := range s.Lights.IDs() {
		l := s.Lights.Get(id)
		to.Send("light", id, l.Type, l.Position[:])
		to.Send("look.light", id, l.Color, l.Strength, l.Range)
		if l.Spot != nil {
			to.Send("look.spot", id, l.Spot.Direction[:], l.Spot.Angle, l.Spot.Inner)
		}
	}
	if s.Camera.Posed {
		to.Send("look.cut", s.Camera.Pose[:])
	}
	if s.Smoothing != 0 {
		to.Send("look.smooth", s.Smoothing)
	}
}

// sendArray sends a mesh's items in pieces that any client takes.
func sendArray[T any, N int32 | float32](to server.Dest, name string, mesh int, items []T, numbers func(T) []N) {
	const piece = 1 << 16
	for first := 0; first < len(items); first += piece {
		var all []N
		for _, item := range items[first:min(len(items), first+piece)] {
			all = append(all, numbers(item)...)
		}
		to.Send(name, mesh, first, all)
	}
}

func sendMesh(to server.Dest, id int, m *scene.Mesh) {
	vector := func(v mgl32.Vec3) []float32 { return v[:] }
	sendArray(to, "meshPTS", id, m.Positions, vector)
	sendArray(to, "meshTRI", id, m.Triangles, func(t [3]int32) []int32 { return t[:] })
	sendArray(to, "look.lines", id, m.Lines, func(l [2]int32) []int32 { return l[:] })
	sendArray(to, "look.normals", id, m.Normals, vector)
	sendArray(to, "look.uvs", id, m.UVs, func(v mgl32.Vec2) []float32 { return v[:] })
	sendArray(to, "look.colors", id, m.Colors, func(c color.NRGBA) []int32 { return []int32{int32(c.R)<<16 | int32(c.G)<<8 | int32(c.B)} })
	if slices.ContainsFunc(m.Colors, func(c color.NRGBA) bool { return c.A < 0xff }) {
		sendArray(to, "look.alphas", id, m.Colors, func(c color.NRGBA) []float32 { return []float32{float32(c.A) / 0xff} })
	}
	if m.Cloud {
		to.LookPoints(id, 1)
	}
}

func sendObject(to server.Dest, s *scene.Scene, id int) {
	o, m := s.Objects.Get(id), cmp.Or(s.Motions.Get(id), &scene.Motion{})
	send := func(differs bool, name string, args ...any) {
		if differs {
			to.Send(name, append([]any{id}, args...)...)
		}
	}
	send(true, "object", o.Mesh, o.Pose[:])
	send(o.Scale != mgl32.Vec3{1, 1, 1}, "look.scale", o.Scale[:])
	send(o.Colored, "look.color", o.Color)
	send(o.Texture.Set, "look.texture", o.Texture.ID)
	send(o.HasMaterial, "look.material", o.Metal, o.Rough)
	send(o.Opacity != 1, "look.opacity", o.Opacity)
	send(o.Glow != 0, "look.glow", o.Glow)
	send(o.PointSize != 2, "look.pointSize", o.PointSize)
	send(o.Additive, "look.additive", 1)
	send(o.Billboard != scene.NoBillboard, "look.billboard", o.Billboard)
	send(o.Shaded, "look.shader", o.Shader)
	send(o.Hidden, "look.visible", 0)
	send(o.Passable, "look.solid", 0)
	send(o.Parent.Set && m.ParentNode == "", "look.parent", o.Parent.ID)
	send(o.Parent.Set && m.ParentNode != "", "look.attach", o.Parent.ID, m.ParentNode)
	send(m.Velocity != scene.Pose{}, "look.velocity", m.Velocity[:])
	send(len(m.Cycle) > 0, "look.cycle", m.CycleRate, m.Cycle)
	if m.Smoothed {
		to.Send("look.smooth", m.Smoothing, id)
	}
	a := cmp.Or(m.Animation, &scene.Animation{})
	if p := a.Current(); p != nil && p.Clip != "" {
		send(true, "look.play", p.Clip, p.Speed, 0, map[bool]string{false: "loop", true: "stay"}[p.Stay])
		send(true, "look.seek", max(0, p.Position+(s.Time-p.Since)*float64(p.Speed)))
	}
	for _, p := range a.Blended {
		send(true, "look.blend", p.Clip, p.Weight)
	}
	for _, n := range a.Nodes {
		send(n.Hidden, "look.node", n.Name, 0)
		send(n.Moved && !n.Rotated, "look.nodePose", n.Name, n.Pose[:3])
		send(n.Rotated, "look.nodePose", n.Name, n.Pose[:])
		send(n.Turn != mgl32.Vec3{}, "look.nodeTurn", n.Name, n.Turn[0], n.Turn[1], n.Turn[2])
	}
	for _, morph := range a.Morphs {
		send(true, "look.morph", morph.Name, morph.Weight)
	}
}
