package audio

import (
	"math"
	"slices"
	"sync"

	"github.com/faiface/beep"
)

// Mixer adds up voices. It has a lock of its own, so a sound card can pull from it
// whatever the client is doing. The zero value is silent.
type Mixer struct {
	mu     sync.Mutex
	voices []*Voice
}

// Play starts a sound from its beginning.
func (m *Mixer) Play(sound *Sound, loop bool, gain Gain) *Voice {
	v := &Voice{mixer: m, sound: sound, loop: loop, left: sound.length(), gain: gain, target: gain, step: sound.playedRate() / Rate}
	if loop && v.left > 0 || sound.fed {
		v.left = math.MaxInt64
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.voices = append(m.voices, v)
	return v
}

// Mix fills out with the next samples, which may pass full scale. With wait it
// waits for streams to be decoded; without, one that is late falls behind.
func (m *Mixer) Mix(out [][2]float64, wait bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	var sum beep.Mixer
	for _, v := range m.voices {
		if !v.paused {
			sum.Add(beep.StreamerFunc(func(out [][2]float64) (int, bool) { return v.read(out, wait) }))
		}
	}
	sum.Stream(out)
	m.sweep()
}

// Skip lets the time of some samples pass unheard, and decodes only the voices that are metered.
func (m *Mixer) Skip(samples int, wait bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, v := range m.voices {
		if !v.paused {
			v.skip(samples, wait)
		}
	}
	m.sweep()
}

func (m *Mixer) sweep() {
	m.voices = slices.DeleteFunc(m.voices, func(v *Voice) bool { return v.left == 0 })
}
