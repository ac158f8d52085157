package diagnose

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/scene/ray"
	"github.com/zstar-go/zstar/runtime/ui/view"
)

// Why says why an object shows or does not, in a line or a few.
func Why(c *client.Client, v *view.View, id int) (lines []string) {
	s := c.Scene
	say := func(format string, args ...any) {
		lines = append(lines, fmt.Sprintf("object %d ", id)+fmt.Sprintf(format, args...))
	}
	o := s.Objects.Get(id)
	if o == nil {
		if c.Primary().Staged().Preview(s).Objects.Get(id) != nil {
			say("is staged, and waits for a next")
		} else {
			say("does not exist")
		}
		return lines
	}
	for _, r := range absent(s, o) {
		if r.space == "mesh" {
			say("has no mesh: it names %s", r.describe(c))
		} else {
			say("has %s", r.describe(c))
		}
	}
	for at, above := id, o; above != nil; at, above = above.Parent.ID, s.Objects.Get(above.Parent.ID) {
		if above.Hidden && at == id {
			say("is hidden, by look.visible")
		} else if above.Hidden {
			say("is hidden by its parent: object %d has look.visible 0", at)
		}
		if !above.Parent.Set {
			break
		}
	}
	p, shown := s.Placement(id)
	if p.Mesh != nil {
		if lack := lacks(p.Mesh); lack != "" {
			say("has mesh %d, which %s", o.Mesh, lack)
		}
	}
	switch {
	case !shown:
	case !p.Extent().Filled:
		say("has nothing to draw")
	case o.Opacity == 0:
		say("is invisible: its opacity is 0")
	case v.Eye().Hide == scene.To(id):
		say("is not drawn, since the first-person camera is inside it")
	default:
		say("%s", sight(s, v, &p))
	}
	return lines
}

// Corners returns those of the box around a placement, in the world. Bit i of an index says which end of axis i it is at.
func Corners(p *scene.Placement) (corners [8]mgl32.Vec3) {
	box := p.Extent()
	ends := [2]mgl32.Vec3{box.Min, box.Max}
	for i := range corners {
		corners[i] = p.Matrix.Mul4x1(mgl32.Vec4{ends[i&1][0], ends[i>>1&1][1], ends[i>>2][2], 1}).Vec3()
	}
	return corners
}

// sight says how a placement looks from the camera.
func sight(s *scene.Scene, v *view.View, p *scene.Placement) string {
	eye := v.Eye()
	p.Face(&eye.Eye)
	box, ahead := p.Extent().Transform(&p.Matrix), 0
	var onScreen scene.Box
	for _, corner := range Corners(p) {
		if x, y, ok := eye.Project(corner, v.Width, v.Height); ok {
			onScreen.Add(mgl32.Vec3{x, y})
			ahead++
		}
	}
	way, middle, size := box.Center().Sub(eye.Position()), onScreen.Center(), onScreen.Max.Sub(onScreen.Min)
	var gap mgl32.Vec3
	for i, at := range eye.Position() {
		gap[i] = max(0, box.Min[i]-at, at-box.Max[i])
	}
	where := fmt.Sprintf("it is at %.4g, and the eye at %.4g", box.Center(), eye.Position())
	switch {
	case !box.Filled:
		return "is too large or too far away for its numbers to fit"
	case ahead == 0:
		return "is behind the camera: " + where
	case ahead == 8 && (onScreen.Max[0] < 0 || onScreen.Min[0] > v.Width || onScreen.Max[1] < 0 || onScreen.Min[1] > v.Height):
		return "is outside the view: " + where
	case s.Fog != nil && gap.Len() >= s.Fog.Out:
		return fmt.Sprintf("is lost in fog: it is %.4g away, and the fog is whole at %.4g", gap.Len(), s.Fog.Out)
	case ahead == 8 && size.Len() < 1 && !p.Mesh.Cloud && len(p.Mesh.Points)+len(p.Mesh.Lines) == 0:
		return fmt.Sprintf("is too small: it is %.3g across and %.4g away, which is under a pixel; its scale is %.3g", 2*box.Radius(), way.Len(), p.Object.Scale)
	case ahead < 8:
		return "shows, and reaches around or past the camera: " + where
	}
	seen := fmt.Sprintf("about %.0f by %.0f pixels around %.0f, %.0f", size[0], size[1], middle[0], middle[1])
	hit, found := v.Rays.Cast(s, ray.Ray{From: eye.Position(), Direction: way, Reach: math.Inf(1), Skip: func(other *scene.Placement) bool {
		return !other.IsWall() || eye.Hide == scene.To(other.ID)
	}})
	if found && hit.Object != p.ID && hit.Distance < float64(way.Len()) {
		return fmt.Sprintf("is in view, %s, but its middle is covered by object %d", seen, hit.Object)
	}
	return "shows, " + seen
}
