package camera

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/ui/input"
)

// moves are what the user has asked for since the last update.
type moves struct {
	// turn and pan are in canvas units.
	turn, pan mgl64.Vec2
	notches   float64
	home      bool
}

func (m moves) any() bool { return m.turn.Len() > 0 || m.pan.Len() > 0 || m.notches != 0 }

// user gathers events between updates.
type user struct {
	held  map[string]bool
	moves moves
}

var flyKeys = map[string]mgl64.Vec3{
	"w": {0, 0, -1}, "s": {0, 0, 1}, "a": {-1, 0, 0}, "d": {1, 0, 0}, "e": {0, 1, 0}, "q": {0, -1, 0},
	"up": {0, 0, -1}, "down": {0, 0, 1}, "left": {-1, 0, 0}, "right": {1, 0, 0},
}

func (u *user) handle(e input.Event, rig scene.Rig) bool {
	switch {
	case e.Kind == input.FocusLost:
		clear(u.held)
	case e.Kind == input.Up:
		delete(u.held, e.Name)
	case rig == scene.Fixed:
	case e.Kind == input.Down:
		if u.held == nil {
			u.held = map[string]bool{}
		}
		u.held[e.Name] = true
		u.moves.home = u.moves.home || e.Name == "home"
		_, flies := flyKeys[e.Name]
		return e.Name == "home" || flies && rig == scene.Fly
	case e.Kind == input.Wheel:
		u.moves.notches += float64(e.DY)
		return rig != scene.FirstPerson
	case e.Kind == input.Move:
		return u.drag(e)
	}
	return false
}

func (u *user) drag(e input.Event) bool {
	by, left := mgl64.Vec2{float64(e.DX), float64(e.DY)}, u.held[input.MouseLeft]
	switch {
	case e.Captured || left && e.Mods&input.Shift == 0:
		u.moves.turn = u.moves.turn.Add(by)
	case left || u.held[input.MouseRight] || u.held[input.MouseMiddle]:
		u.moves.pan = u.moves.pan.Add(by)
	default:
		return false
	}
	return true
}

func (u *user) take(sensitivity float32) moves {
	m := u.moves
	u.moves = moves{}
	if sensitivity != 0 {
		m.turn = m.turn.Mul(float64(sensitivity))
	}
	return m
}

// heading returns where the held keys would fly, in multiples of the speed.
func (u *user) heading() mgl64.Vec3 {
	var sum mgl64.Vec3
	for key := range u.held {
		sum = sum.Add(flyKeys[key])
	}
	if sum.Len() == 0 {
		return sum
	}
	if u.held["shift"] {
		return sum.Normalize().Mul(4)
	}
	return sum.Normalize()
}
