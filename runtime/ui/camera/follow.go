package camera

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/scene/ray"
)

func (c *Controller) follow(s *scene.Scene, target mgl32.Mat4, m moves, dt float64) mgl32.Mat4 {
	cam, axes, degrees, rate := &s.Camera, target.Mat3(), orbitDegrees, 8.0
	if cam.MouseLook {
		axes, degrees, rate = mgl32.Ident3(), lookDegrees, math.MaxFloat32
	}
	c.goal = lookAt(wide(level(s, target.Col(3).Vec3().Add(axes.Mul3x1(cam.Aim)))), wide(level(s, axes.Mul3x1(cam.Point.Sub(cam.Aim)))))
	g, o := &c.goal, &c.offset
	o.spin -= m.turn.X() * degrees
	o.pitch = mgl64.Clamp(o.pitch-m.turn.Y()*degrees, -90-g.pitch, 90-g.pitch)
	o.notches = mgl64.Clamp(o.notches+m.notches, -30, 30)
	g.spin, g.pitch, g.distance = g.spin+o.spin, g.pitch+o.pitch, g.distance*math.Pow(zoomStep, -o.notches)
	// Only the angles trail, so the target stays in the middle at any speed.
	c.shown.center = g.center
	c.ease(dt, rate)

	// It jumps in front of a wall, and eases back out.
	if c.pulled *= math.Exp(-4 * dt); c.pulled < 1e-3 {
		c.pulled = 0
	}
	c.pulled = max(c.pulled, c.blocked(s))
	eye := c.shown
	eye.distance *= 1 - c.pulled
	return eye.pose().Matrix()
}

// blocked returns the share of the way from the target to the eye that is behind a wall, or near one.
func (c *Controller) blocked(s *scene.Scene) float64 {
	// The rays start a little way out, since the target may lie on the ground.
	const start, clearance = 0.05, 0.04
	if c.Rays == nil || c.shown.distance == 0 {
		return 0
	}
	free, o, axes := 1.0, c.shown, c.shown.axes()
	toWorld := func(v mgl64.Vec3) mgl32.Vec3 {
		return s.Upright().Mul3x1(mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])})
	}
	center := toWorld(o.center)
	notWall := func(p *scene.Placement) bool {
		box := p.Extent().Transform(&p.Matrix)
		holdsTarget := float64(box.Radius()) < o.distance/2 && box.Union(scene.Box{Min: center, Max: center, Filled: true}) == box
		return holdsTarget || !p.IsWall() || s.Within(p.ID, s.Camera.Target)
	}
	for _, aside := range []mgl64.Vec3{{0, 0, 1}, {clearance, 0, 1}, {-clearance, 0, 1}, {0, -clearance, 1}} {
		way := axes.Mul3x1(aside).Mul(o.distance)
		r := ray.Ray{From: toWorld(o.center.Add(way.Mul(start))), Direction: toWorld(way), Reach: way.Len() * (1 + clearance - start), Skip: notWall}
		if h, found := c.Rays.Cast(s, r); found {
			free = min(free, start+max(0, h.Distance/way.Len()-clearance))
		}
	}
	return 1 - free
}
