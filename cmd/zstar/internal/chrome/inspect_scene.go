package chrome

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/zstar-go/zstar/cmd/zstar/internal/diagnose"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/scene/stage"
)

// tree is the scene's objects, each below its parent.
type tree struct {
	rows     []treeRow
	expanded map[int]bool
}

type treeRow struct{ id, depth, children int }

// build lists the objects in the expanded branches, or else all that match a filter.
func (t *tree) build(c *client.Client, filter string) {
	s := c.Scene
	t.rows = t.rows[:0]
	if filter != "" {
		meshes := map[int]bool{}
		for id, o := range s.Objects.All() {
			if _, known := meshes[o.Mesh]; !known {
				meshes[o.Mesh] = filter == "mesh "+strconv.Itoa(o.Mesh) || strings.Contains(strings.ToLower(fileName(c, "mesh", o.Mesh)), filter)
			}
			if meshes[o.Mesh] || filter == "hidden" && o.Hidden || strings.HasPrefix(strconv.Itoa(id), filter) {
				t.rows = append(t.rows, treeRow{id: id})
			}
		}
		slices.SortFunc(t.rows, func(a, b treeRow) int { return cmp.Compare(a.id, b.id) })
		return
	}
	roots, children := make([]int, 0, s.Objects.Len()), map[int][]int{}
	for id, o := range s.Objects.All() {
		if o.Parent.Set && s.Objects.Get(o.Parent.ID) != nil {
			children[o.Parent.ID] = append(children[o.Parent.ID], id)
		} else {
			roots = append(roots, id)
		}
	}
	var add func(ids []int, depth int)
	add = func(ids []int, depth int) {
		slices.Sort(ids)
		for _, id := range ids {
			if t.rows = append(t.rows, treeRow{id, depth, len(children[id])}); t.expanded[id] {
				add(children[id], depth+1)
			}
		}
	}
	add(roots, 0)
}

func (t *tree) reveal(s *scene.Scene, id int) {
	for o := s.Objects.Get(id); o != nil && o.Parent.Set; o = s.Objects.Get(o.Parent.ID) {
		t.expanded[o.Parent.ID] = true
	}
}

func (t *tree) index(id int) int {
	return slices.IndexFunc(t.rows, func(r treeRow) bool { return r.id == id })
}

func (t *tree) line(c *client.Client, i int) string {
	r, mark := t.rows[i], "  "
	if r.children > 0 {
		mark = map[bool]string{false: "+ ", true: "− "}[t.expanded[r.id]]
	}
	text, o := strings.Repeat("  ", min(r.depth, 12))+mark+strconv.Itoa(r.id), c.Scene.Objects.Get(r.id)
	if o == nil {
		return text + "  gone"
	}
	if text += fmt.Sprintf("  mesh %d %s", o.Mesh, fileName(c, "mesh", o.Mesh)); c.Scene.Mesh(o.Mesh) == nil {
		text += " (absent)"
	}
	if o.Hidden {
		text += " hidden"
	}
	return text
}

func fileName(c *client.Client, space string, id int) string {
	if file := c.Files()[stage.Key{Space: space, ID: id}]; file != nil {
		return file.Name
	}
	return ""
}

// describe lists an object's values, who set them, and why it shows or does not.
func (in *inspector) describe(id int) (lines []string) {
	for _, why := range diagnose.Why(in.client, in.view, id) {
		lines = append(lines, in.wrap(why)...)
	}
	s := in.client.Scene
	o := s.Objects.Get(id)
	if o == nil {
		return lines
	}
	// value adds one that is not as it was at first, and who last sent the message that sets it.
	value := func(differs bool, message, format string, args ...any) {
		if !differs {
			return
		}
		line := fmt.Sprintf("%-9s ", strings.TrimPrefix(message, "look.")) + fmt.Sprintf(format, args...)
		if by, seen := in.traffic.setters[setter{id, message}]; seen {
			line += " ← " + in.name(by)
		}
		lines = append(lines, line)
	}
	value(true, "pose", "%.5g", o.Pose)
	value(true, "", "← %s", in.name(o.MovedBy))
	value(o.Scale != [3]float32{1, 1, 1}, "look.scale", "%.4g", o.Scale)
	value(o.Colored, "look.color", "0x%06x", o.Color)
	value(o.Opacity != 1, "look.opacity", "%.3g", o.Opacity)
	value(o.Glow != 0, "look.glow", "%.3g", o.Glow)
	value(o.HasMaterial, "look.material", "metal %.3g, rough %.3g", o.Metal, o.Rough)
	value(o.Texture.Set, "look.texture", "%d %s", o.Texture.ID, fileName(in.client, "tex", o.Texture.ID))
	value(o.Shaded, "look.shader", "%d", o.Shader)
	value(o.Parent.Set, "look.parent", "%d", o.Parent.ID)
	value(o.Hidden, "look.visible", "0")
	value(o.Passable, "look.solid", "0")
	value(o.Additive, "look.additive", "1")
	value(o.Billboard != scene.NoBillboard, "look.billboard", "%d", o.Billboard)
	value(o.PointSize != 2, "look.pointSize", "%.3g", o.PointSize)
	if m := s.Motions.Get(id); m != nil {
		value(m.Velocity != scene.Pose{}, "look.velocity", "%.4g", m.Velocity)
		value(m.Smoothed, "look.smooth", "%.3g", m.Smoothing)
		if playing := m.Animation.Current(); playing != nil {
			value(true, "look.play", "%s", client.Abbreviate(playing.Clip))
		}
	}
	value(true, "changed", "← %s", in.name(o.ChangedBy))
	return lines
}

func (in *inspector) name(by scene.Source) string {
	server := cmp.Or(in.client.ServerName(by.Owner), "a server that has left")
	switch {
	case by.Author != 0:
		return cmp.Or(in.shell.AuthorName(by.Author), "code that has stopped")
	case by.Owner == 0:
		return "the client"
	case by.Line == 0:
		return server
	}
	return fmt.Sprintf("%s line %d", keepEnd(server, tiny, 180), by.Line)
}

// assetLines lists what is loaded, is on its way or has failed.
func assetLines(c *client.Client) (lines []string) {
	const most = 5000
	s, states := c.Scene, map[stage.Key]string{}
	for key, file := range c.Files() {
		switch {
		case !file.Done:
			states[key] = "loading"
		case file.Err != nil:
			states[key] = "failed: " + file.Err.Error()
		case !slices.ContainsFunc(scene.Spaces, func(space *scene.Space) bool { return space.Domain == key.Space }):
			states[key] = size(float64(file.Bytes))
		}
	}
	ready := func(space string, id int, format string, args ...any) {
		if key := (stage.Key{Space: space, ID: id}); states[key] == "" && len(states) < most {
			states[key] = fmt.Sprintf(format, args...)
		}
	}
	for id, m := range s.Meshes.All() {
		ready("mesh", id, "%s, %d vertices, %d triangles", size(float64((*m).Bytes())), len((*m).Positions), len((*m).Triangles))
	}
	for id, t := range s.Textures.All() {
		ready("tex", id, "%s, %d×%d", size(float64((*t).Bytes())), (*t).Image.Rect.Dx(), (*t).Image.Rect.Dy())
	}
	for id := range s.Shaders.All() {
		ready("shader", id, "ready")
	}
	keys := slices.SortedFunc(maps.Keys(states), func(a, b stage.Key) int { return cmp.Or(cmp.Compare(a.Space, b.Space), cmp.Compare(a.ID, b.ID)) })
	for _, key := range keys {
		lines = append(lines, strings.Join(strings.Fields(fmt.Sprintf("%s %d %s · %s", key.Space, key.ID, keepEnd(fileName(c, key.Space, key.ID), tiny, 130), states[key])), " "))
	}
	return lines
}
