package collide

import (
	"math"

	"github.com/zstar-go/zstar/sdk"
)

// Character is an upright capsule that walks. It is plain data, so a copy of it is all that
// prediction needs to go back in time.
type Character struct {
	// Position is that of its feet. Velocity is in units a second: set X and Z to walk, add
	// gravity to Y, and set Y above 0 to jump.
	Position, Velocity sdk.Vec3
	// Radius must be above 0, and Height is that of the whole capsule.
	Radius, Height float64
	// Step is the highest ledge that it walks up or down, and Slope the steepest ground, in degrees.
	Step, Slope float64

	// Grounded is true while it stands on the part with the ID Ground, which was at GroundPose
	// when it last moved.
	Grounded   bool
	Ground     int
	GroundPose sdk.Pose
}

// Capsule returns the space that the character takes.
func (c *Character) Capsule() Capsule {
	return Capsule{c.Position.Add(sdk.Vec3{Y: c.Radius}), c.Position.Add(sdk.Vec3{Y: max(c.Radius, c.Height-c.Radius)}), c.Radius}
}

// StateFormat is the format of the arguments that State returns.
const StateFormat = "ffffffiiffffff"

// State returns what Move changes, with every digit, as arguments for a message.
func (c *Character) State() []any {
	p, v, g := c.Position, c.Velocity, c.GroundPose
	return []any{p.X, p.Y, p.Z, v.X, v.Y, v.Z, c.Grounded, c.Ground, g.X, g.Y, g.Z, g.Pitch, g.Roll, g.Spin}
}

// SetState reads what State returned, from one of a message's arguments on.
func (c *Character) SetState(m sdk.Message, first int) {
	at := func(i int) float64 { return m.Float(first + i) }
	c.Position, c.Velocity = sdk.Vec3{X: at(0), Y: at(1), Z: at(2)}, sdk.Vec3{X: at(3), Y: at(4), Z: at(5)}
	c.Grounded, c.Ground = m.Int(first+6) != 0, m.Int(first+7)
	c.GroundPose = sdk.Pose{X: at(8), Y: at(9), Z: at(10), Pitch: at(11), Roll: at(12), Spin: at(13)}
}

// Move moves a character by its velocity for some seconds. It goes along with the part that
// it stands on, is pushed out of parts that have moved into it, slides along walls, and climbs
// steps and slopes. What stops it is taken out of its velocity. However fast it goes, it
// never passes through a part that stands still.
func (l *Level) Move(c *Character, seconds float64) {
	delta := c.Velocity.Scale(seconds)
	if !finite(c.Position) || !finite(delta) || !(c.Radius > 0) {
		return
	}
	m := mover{Character: c, level: l, skin: mul(c.Radius, 0.01), flat: sdk.Turn(sdk.Vec3{X: 1}, mul(2, min(c.Slope, 89))).W}
	m.ride()
	m.pushOut()
	if c.Grounded = c.Grounded && c.Velocity.Y <= 0; c.Grounded {
		c.Velocity.Y, delta.Y = 0, 0
		m.walk(delta)
	} else {
		m.slide(delta, nil)
	}
}

// mover is a character during one Move.
type mover struct {
	*Character
	level *Level
	// skin is the gap that it keeps from surfaces. Only those within half of that block it, so
	// that it glides over the seams of a floor.
	skin float64
	// flat is the least Y of a normal that it can stand on.
	flat float64
}

// advance moves as much of delta as is free, and returns the share that was.
func (m *mover) advance(delta sdk.Vec3, skip *int) (h Hit, share float64, blocked bool) {
	shape, length := m.Capsule(), delta.Len()
	shape.Radius += mul(m.skin, 0.5)
	if h, blocked = m.level.sweep(shape, delta, length, skip); !blocked {
		m.Position = m.Position.Add(delta)
		return h, 1, false
	}
	// It backs off along its own path, which is known to be free.
	approach := -delta.Dot(h.Normal) / length
	share = clamp01((h.Distance - mul(m.skin, 0.5)/approach) / length)
	m.Position = m.Position.Add(delta.Scale(share))
	return h, share, true
}

// ride follows the ground's move since the last Move.
func (m *mover) ride() {
	p := m.level.parts[m.Ground]
	if !m.Grounded || p == nil || p.pose == m.GroundPose {
		return
	}
	local := m.GroundPose.Rotation().Inverse().Rotate(m.Position.Sub(m.GroundPose.Position()))
	m.shift(p.pose.Apply(local).Sub(m.Position), new(m.Ground))
}

// pushOut parts the character from what it overlaps.
func (m *mover) pushOut() {
	for range 4 {
		shape := m.Capsule()
		shape.Radius += mul(m.skin, 0.25)
		h, overlaps := m.level.Overlap(shape)
		if !overlaps {
			return
		}
		m.shift(h.Normal.Scale(mul(m.skin, 0.75)-h.Distance), nil)
	}
}

// shift slides the character without changing anything but its position.
func (m *mover) shift(delta sdk.Vec3, skip *int) {
	before := *m.Character
	m.slide(delta, skip)
	before.Position = m.Position
	*m.Character = before
}

// walk moves over the ground, and up a step if that gets further.
func (m *mover) walk(delta sdk.Vec3) {
	start := *m.Character
	blocked := m.slide(delta, nil)
	m.settle(m.Step + mul(2, m.skin))
	if !blocked || !(m.Step > 0) {
		return
	}
	plain := *m.Character
	*m.Character = start
	m.advance(sdk.Vec3{Y: m.Step + m.skin}, nil)
	m.slide(delta, nil)
	ground := m.settle(m.Position.Y - start.Position.Y + mul(2, m.skin))
	further := m.Position.Sub(plain.Position).Dot(delta) > mul(1e-3, delta.Dot(delta))
	if !m.Grounded || !further || ground.Point.Y > start.Position.Y+m.Step+mul(m.skin, 0.5) {
		*m.Character = plain
	}
}

// settle puts the character on ground that is within some distance below. Without any it stays, in the air.
func (m *mover) settle(distance float64) Hit {
	from := m.Position
	h, _, blocked := m.advance(sdk.Vec3{Y: -distance}, nil)
	if blocked && m.supports(h) {
		m.land(h)
	} else {
		m.Position, m.Grounded = from, false
	}
	return h
}

func (m *mover) land(h Hit) {
	m.Grounded, m.Ground, m.GroundPose, m.Velocity.Y = true, h.Part, m.level.parts[h.Part].pose, 0
}

// supports reports whether the character can stand on what it has hit: a flat enough
// surface, or the edge of one, at which the capsule's own normal is steep.
func (m *mover) supports(h Hit) bool {
	if h.Normal.Y >= m.flat || h.Normal.Y < 0.05 {
		return h.Normal.Y >= m.flat
	}
	inwards := sdk.Vec3{X: -h.Normal.X, Z: -h.Normal.Z}.Unit().Scale(m.skin)
	top, ok := m.level.Ray(h.Point.Add(inwards).Add(sdk.Vec3{Y: mul(4, m.skin)}), sdk.Vec3{Y: -1}, mul(8, m.skin))
	return ok && top.Normal.Y >= m.flat
}

// slide moves along whatever it meets, and reports whether some of that was too steep to walk up.
func (m *mover) slide(delta sdk.Vec3, skip *int) (steep bool) {
	var planes [5]sdk.Vec3
	for n := 0; n < len(planes) && delta.Len() > mul(1e-6, m.skin); n++ {
		h, share, blocked := m.advance(delta, skip)
		if !blocked {
			break
		}
		delta, planes[n] = delta.Scale(1-share), h.Normal
		if m.Velocity.Y <= 0 && !m.Grounded && m.supports(h) {
			m.land(h)
			delta.Y = 0
		}
		if h.Normal.Y >= m.flat {
			// Ground changes only its height, so that it neither slows on a slope nor veers.
			delta.Y = max(delta.Y, -(mul(h.Normal.X, delta.X)+mul(h.Normal.Z, delta.Z))/h.Normal.Y)
		} else {
			steep = true
			// Pushing against a steep slope must not lift it, nor must an overhang press it into the ground.
			if level := (sdk.Vec3{X: h.Normal.X, Z: h.Normal.Z}).Unit(); h.Normal.Y > 0 || m.Grounded {
				delta, m.Velocity = along(delta, level), along(m.Velocity, level)
			}
			delta, m.Velocity = along(delta, h.Normal), along(m.Velocity, h.Normal)
		}
		falling := delta.Y < 0
		delta = m.between(delta, planes[:n], h.Normal)
		// Wedged between steep slopes, it stands, or it could never jump out.
		if falling && !m.Grounded && h.Normal.Y > 0 && math.Abs(delta.Y) < mul(1e-6, m.skin) {
			m.land(h)
		}
	}
	return steep
}

// along returns v without any part that goes into a plane.
func along(v, normal sdk.Vec3) sdk.Vec3 { return v.Sub(normal.Scale(min(0, v.Dot(normal)))) }

// between returns a move that goes along one plane without going into some earlier ones.
func (m *mover) between(delta sdk.Vec3, earlier []sdk.Vec3, normal sdk.Vec3) sdk.Vec3 {
	into := func(plane sdk.Vec3) bool { return delta.Dot(plane) < mul(-1e-9, delta.Len()) }
	for _, plane := range earlier {
		if !into(plane) {
			continue
		}
		crease := plane.Cross(normal).Unit()
		delta = crease.Scale(crease.Dot(delta))
		if plane.Y < m.flat && normal.Y < m.flat {
			m.Velocity = crease.Scale(crease.Dot(m.Velocity))
		}
		for _, third := range earlier {
			if into(third) {
				return sdk.Vec3{}
			}
		}
		break
	}
	return delta
}
