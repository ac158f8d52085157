// Package actors is arena's plugin. It shows the server's entities, animates the robots,
// predicts the user's own and holds the camera.
//
// The server compiles this package too, so both sides share the format and the way that a robot moves.
package actors

import (
	"math"
	"slices"

	"github.com/zstar-go/zstar/sdk"
)

// TickRate is how many snapshots the server makes in a second.
const TickRate = 30

const cheatCode = "boom"

type player struct {
	name  string
	color int
}

// stage is what the plugin shows. Handlers only take notes, and the frame hook
// does all the showing, since a handler's objects would wait for the server's next.
type stage struct {
	h       *sdk.Host
	players map[int]player
	// states are the newest, and fresh is true until a frame has seen them.
	states []State
	fresh  bool
	actors map[int]*actor
	pilot  *pilot
}

// Init starts the plugin.
func Init(h *sdk.Host) error {
	s := &stage{h: h, players: map[int]player{}, actors: map[int]*actor{}, pilot: newPilot(h)}
	h.Handle("arena.player", "isi", func(m sdk.Message) { s.players[m.Int(0)] = player{m.Text(1), m.Int(2)} })
	h.HandleLatest("arena.motion", "[ni[nf", func(m sdk.Message) { s.states, s.fresh = unpack(m.Ints(0), m.Floats(1)), true })
	h.OnFrame(s.frame)
	typed := ""
	h.OnKey(func(key string, down bool) {
		if down && len(key) == 1 {
			if typed = typed[max(0, len(typed)+1-len(cheatCode)):] + key; typed == cheatCode {
				h.Send("arena.cheat")
			}
		}
	})
	return nil
}

func (s *stage) frame(f sdk.Frame) {
	for id, a := range s.actors {
		if s.fresh && !slices.ContainsFunc(s.states, func(state State) bool { return state.ID == id }) {
			a.remove()
			delete(s.actors, id)
		}
	}
	for _, state := range s.states {
		a, mine := s.actors[state.ID], state.ID == s.pilot.entity
		if a == nil {
			a = newActor(s.h, state, s.players[state.Owner], mine)
			s.actors[state.ID] = a
		}
		if a.robot == nil {
			continue // it flies on by itself
		}
		if mine {
			state.Pose, state.Velocity = s.pilot.frame(f), s.pilot.body.Velocity
			if state.Flags &^= Airborne; !s.pilot.body.Grounded {
				state.Flags |= Airborne
			}
		}
		a.robot.show(state, mine || s.fresh, f)
	}
	s.fresh = false
}

// ease returns the part of its way that something goes in some seconds, if it
// covers all but 1/e of it in 1/rate.
func ease(rate, seconds float64) float64 { return 1 - math.Exp(-rate*seconds) }
