// Package predict lets a player's own moves show at once, however far the server is.
//
// The plugin numbers the player's inputs, one for each tick, sends them, and steps its own copy
// of the player with them. The server runs the same step function on the same inputs, and sends
// back its state with the number of the last input. The plugin takes that state, and replays the
// inputs that the server had not yet seen. If the two agree, nothing is seen to change.
//
// A plugin has a Player. The server has a Queue for each client, and a History for each target.
package predict

import (
	"math"
	"slices"

	"github.com/zstar-go/zstar/sdk"
)

// The message that carries inputs, for Server.Handle: the number of the first, the time of each
// in milliseconds, and their values.
const (
	Message = "predict.inputs"
	Format  = "i[ni[nf"
)

// Input is what the player does during one tick.
type Input struct {
	// Number counts from 1.
	Number int
	// Time is the moment, by the server's clock, of the world that the player saw.
	Time   float64
	Values []float32
	// Again is true during a replay, in which a step should make no sound or effect.
	Again bool
}

// Options describe what is predicted.
type Options struct {
	// Rate is the ticks in a second, as for the server's Queue.
	Rate float64
	// Input returns what the player is doing, always as the same number of values.
	Input func() []float32
	// Step moves the plugin's copy of the player on by one tick.
	Step func(Input)
	// Position returns where that copy is.
	Position func() sdk.Vec3
	// Jump is the size of correction from which it is shown at once, as a teleport. It is 3 unless given.
	Jump float64
}

const (
	// maxPending is how many seconds of inputs may await the server. After that the player stands still.
	maxPending = 2
	// repeats is how many of them each message holds, so that a lost one costs nothing.
	repeats = 24
	// fade is the rate at which a correction is smoothed away.
	fade = 12
)

// Player predicts the user's own player.
type Player struct {
	host    *sdk.Host
	options Options
	pending []Input
	last    Input
	// ahead is by how many seconds the last step is in the future.
	ahead float64
	// shown trails the steps, and miss is what is left of the corrections.
	shown, miss sdk.Vec3
	started     bool
	corrections int
}

// New returns a player that starts at the first Correct.
func New(h *sdk.Host, options Options) *Player {
	if !(options.Rate > 0) {
		panic("predict: the rate must be above 0")
	}
	if options.Jump == 0 {
		options.Jump = 3
	}
	return &Player{host: h, options: options}
}

// Frame makes and sends the steps that are due, and returns where to show the player. Call it in each frame.
func (p *Player) Frame(f sdk.Frame) sdk.Vec3 {
	if !p.started {
		return p.options.Position()
	}
	tick, values, seen := 1/p.options.Rate, p.options.Input(), p.host.ReadClock().Seen
	delta := min(f.Delta, 0.25)
	p.ahead -= delta
	// A new input does not wait for its tick.
	for early := p.ahead < tick && !slices.Equal(values, p.last.Values); early || p.ahead < -1e-6; early = false {
		if p.ahead += tick; float64(len(p.pending)) < maxPending*p.options.Rate {
			p.step(values, seen+p.ahead)
		}
	}
	p.send()
	if delta > 0 {
		p.shown = p.shown.Lerp(p.options.Position(), delta/(delta+max(0, p.ahead)))
	}
	p.miss = p.miss.Scale(math.Exp(-fade * delta))
	return p.shown.Add(p.miss)
}

func (p *Player) step(values []float32, time float64) {
	p.last = Input{Number: p.last.Number + 1, Time: max(p.last.Time, math.Round(time*1000)/1000), Values: slices.Clone(values)}
	p.pending = append(p.pending, p.last)
	p.options.Step(p.last)
}

func (p *Player) send() {
	if len(p.pending) == 0 {
		return
	}
	recent := p.pending[max(0, len(p.pending)-repeats):]
	var times []int32
	var values []float32
	for _, in := range recent {
		times, values = append(times, int32(int64(math.Round(in.Time*1000)))), append(values, in.Values...)
	}
	p.host.SendUnreliable(Message, recent[0].Number, times, values)
}

// Correct takes the server's state of the player after the input with a number, which is its
// Queue's Last. set puts that state in the plugin's copy.
func (p *Player) Correct(number int, set func()) {
	before := p.options.Position()
	set()
	p.pending = slices.DeleteFunc(p.pending, func(in Input) bool { return in.Number <= number })
	p.last.Number = max(p.last.Number, number) // a plugin that is loaded again goes on from there
	for _, in := range p.pending {
		in.Again = true
		p.options.Step(in)
	}
	change := p.options.Position().Sub(before)
	if p.started && change != (sdk.Vec3{}) {
		p.corrections++
	}
	p.shown, p.miss = p.shown.Add(change), p.miss.Sub(change)
	if !p.started || !(change.Len() < p.options.Jump) {
		p.shown, p.miss, p.started = p.options.Position(), sdk.Vec3{}, true
	}
}

// Corrections returns how often the server has had the player somewhere else than predicted.
func (p *Player) Corrections() int { return p.corrections }
