// Package diagnose says why something in a scene does not show. Its functions need the client's lock.
package diagnose

import (
	"fmt"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/scene/stage"
)

// Mistakes lists the references that have not come true, and the meshes that lack something to
// draw. An object with no mesh is none if it is there to carry others, or the camera.
func Mistakes(c *client.Client) (lines []string) {
	const most = 10
	s, carriers := c.Scene, map[int]bool{}
	for _, o := range s.Objects.All() {
		if o.Parent.Set {
			carriers[o.Parent.ID] = true
		}
	}
	if s.Camera.Rig >= scene.Follow {
		carriers[s.Camera.Target] = true
		if s.Objects.Get(s.Camera.Target) == nil {
			lines = append(lines, fmt.Sprintf("the camera follows object %d, which does not exist", s.Camera.Target))
		}
	}
	if s.Shadow.Set && s.Lights.Get(s.Shadow.ID) == nil {
		lines = append(lines, fmt.Sprintf("look.shadow names light %d, which does not exist", s.Shadow.ID))
	}
	// Objects with the same mistake share a line.
	var order []reference
	first, others := map[reference]int{}, map[reference]int{}
	for _, id := range s.Objects.IDs() {
		for _, r := range absent(s, s.Objects.Get(id)) {
			if file := c.Files()[r.key()]; r.space == "mesh" && carriers[id] || file != nil && file.Err != nil {
				continue // a failed load has been reported
			}
			if _, seen := first[r]; seen {
				others[r]++
			} else {
				order, first[r] = append(order, r), id
			}
		}
	}
	for _, r := range order[:min(len(order), most)] {
		who := fmt.Sprintf("object %d has", first[r])
		if others[r] > 0 {
			who = fmt.Sprintf("object %d and %d more have", first[r], others[r])
		}
		lines = append(lines, who+" "+r.describe(c))
	}
	left, meshes := max(0, len(order)-most), 0
	for _, id := range s.Meshes.IDs() {
		if lack := lacks(s.Mesh(id)); lack != "" && meshes < most {
			lines, meshes = append(lines, fmt.Sprintf("mesh %d %s", id, lack)), meshes+1
		} else if lack != "" {
			left++
		}
	}
	if left > 0 {
		lines = append(lines, fmt.Sprintf("and %d more such mistakes", left))
	}
	return lines
}

// reference is an ID that an object names, with the domain of its space and what the object calls it.
type reference struct {
	space, noun string
	id          int
}

func (r reference) key() stage.Key { return stage.Key{Space: r.space, ID: r.id} }

func (r reference) describe(c *client.Client) string {
	state := "does not exist"
	switch file := c.Files()[r.key()]; {
	case file == nil:
	case !file.Done:
		state = "is still loading from " + file.Name
	case file.Err != nil:
		state = fmt.Sprintf("failed to load: %v", file.Err)
	}
	return fmt.Sprintf("%s %d, which %s", r.noun, r.id, state)
}

// absent returns an object's references that lead nowhere.
func absent(s *scene.Scene, o *scene.Object) (all []reference) {
	if s.Mesh(o.Mesh) == nil {
		all = append(all, reference{"mesh", "mesh", o.Mesh})
	}
	if o.Parent.Set && s.Objects.Get(o.Parent.ID) == nil {
		all = append(all, reference{"obj", "parent", o.Parent.ID})
	}
	if o.Texture.Set && s.Texture(o.Texture.ID) == nil {
		all = append(all, reference{"tex", "texture", o.Texture.ID})
	}
	if o.Shaded && s.Shaders.Get(int(o.Shader)) == nil {
		all = append(all, reference{"shader", "shader", int(o.Shader)})
	}
	return all
}

// lacks says what a mesh has been left without, or returns "".
func lacks(m *scene.Mesh) string {
	if len(m.Positions) > 0 && len(m.Triangles)+len(m.Lines)+len(m.Points) == 0 && !m.Cloud {
		return fmt.Sprintf("has %d vertices and nothing to draw: it needs triangles from meshTRI, or look.lines, or look.points for a cloud", len(m.Positions))
	}
	highest := int32(-1)
	for _, t := range m.Triangles {
		highest = max(highest, t[0], t[1], t[2])
	}
	for _, l := range m.Lines {
		highest = max(highest, l[0], l[1])
	}
	if int(highest) >= len(m.Positions) {
		return fmt.Sprintf("has indices past the end of its %d vertices, up to %d, and what uses those is not drawn", len(m.Positions), highest)
	}
	return ""
}
