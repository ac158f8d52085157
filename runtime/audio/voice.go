package audio

import (
	"math"

	"github.com/faiface/beep"
)

// glide is the samples over which a gain changes, so that it makes no click.
const glide = 256

// Gain is a factor for the left channel and one for the right.
type Gain [2]float64

// Voice is one play of a sound. Its methods may be called from any goroutine.
type Voice struct {
	mixer *Mixer
	sound *Sound
	loop  bool
	// One of these is made when the voice is first heard, so a play that is
	// replaced at once, or that nobody listens to, costs nothing.
	samples beep.Streamer
	stream  *stream

	// played counts the sound's samples so far, of which skipped have yet to be taken from its stream.
	left, played, skipped int64
	// step is the sound's samples for each of the mix's. pitcher is nil until that is not 1.
	step    float64
	pitcher *pitcher
	// recent is nil until it is asked for.
	recent Meter

	paused       bool
	gain, target Gain
	gliding      int
	err          error
}

// SetGain changes how loud the voice is.
func (v *Voice) SetGain(gain Gain) {
	v.mixer.mu.Lock()
	defer v.mixer.mu.Unlock()
	switch {
	case v.samples == nil && v.stream == nil && (!v.sound.fed || v.played == 0):
		v.gain, v.target = gain, gain
	case gain != v.target:
		v.target, v.gliding = gain, glide
	}
}

// SetPitch plays the voice faster and higher, or slower and lower.
func (v *Voice) SetPitch(factor float64) {
	v.mixer.mu.Lock()
	defer v.mixer.mu.Unlock()
	v.step = factor * v.sound.playedRate() / Rate
}

// Seconds returns how far the voice is in its sound.
func (v *Voice) Seconds() float64 {
	v.mixer.mu.Lock()
	defer v.mixer.mu.Unlock()
	if length := v.sound.length(); !v.sound.fed && length > 0 {
		return float64(v.played%length) / Rate
	}
	return float64(v.played) / v.sound.playedRate()
}

// SetPaused holds the voice where it is, or lets it go on.
func (v *Voice) SetPaused(paused bool) {
	v.mixer.mu.Lock()
	defer v.mixer.mu.Unlock()
	v.paused = paused
}

// Stop ends the voice.
func (v *Voice) Stop() {
	v.mixer.mu.Lock()
	defer v.mixer.mu.Unlock()
	v.advance(math.MaxInt64)
	v.mixer.sweep()
}

// Ended reports whether the voice has ended, and the cause if its decoder failed.
func (v *Voice) Ended() (bool, error) {
	v.mixer.mu.Lock()
	defer v.mixer.mu.Unlock()
	return v.left == 0, v.err
}

func (v *Voice) advance(samples int64) {
	samples = min(samples, v.left)
	v.left, v.played = v.left-samples, v.played+samples
	if v.left == 0 && v.stream != nil {
		v.stream.stop()
	}
}

// skip lets the time of some of the mix's samples pass unheard.
func (v *Voice) skip(samples int, wait bool) {
	if v.recent != nil || v.sound.fed {
		v.read(make([][2]float64, min(samples, Rate)), wait)
		return
	}
	n := min(int64(math.Round(float64(samples)*v.step)), v.left)
	v.samples, v.skipped = nil, v.skipped+n
	v.advance(n)
}

// take reads the sound's own next samples, as far as there are any.
func (v *Voice) take(out [][2]float64, wait bool) (n int) {
	switch out = out[:min(int64(len(out)), v.left)]; {
	case len(out) == 0:
	case v.sound.fed:
		n = v.sound.take(out)
	case v.sound.Streamed():
		if v.stream == nil {
			v.stream = startStream(v.sound, v.loop)
		}
		for n = 1; v.skipped > 0 && n > 0 && v.err == nil; v.skipped -= int64(n) {
			n, v.err = v.stream.read(out[:min(int64(len(out)), v.skipped)], wait)
		}
		if n = 0; v.skipped == 0 && v.err == nil {
			n, v.err = v.stream.read(out, wait)
		}
		if v.err != nil {
			v.left = 0
		}
	default:
		if v.samples == nil {
			v.samples = v.sound.repeat(v.played)
		}
		n, _ = v.samples.Stream(out)
	}
	v.advance(int64(n))
	return n
}

// read is a beep.Streamer's Stream, except that a late stream may give less.
func (v *Voice) read(out [][2]float64, wait bool) (n int, ok bool) {
	if v.left == 0 || len(out) == 0 {
		return 0, false
	}
	if v.step != 1 && v.pitcher == nil {
		v.pitcher = new(pitcher)
	}
	if v.pitcher == nil {
		n = v.take(out, wait)
	} else {
		n = v.pitcher.read(out, v.step, func(in [][2]float64) int { return v.take(in, wait) })
	}
	if clear(out[n:]); v.recent != nil {
		v.recent.push(out)
	}
	for i := range out[:n] {
		for c := range v.gain {
			if v.gliding > 0 {
				v.gain[c] += (v.target[c] - v.gain[c]) / float64(v.gliding)
			}
			out[i][c] *= v.gain[c]
		}
		v.gliding = max(0, v.gliding-1)
	}
	return n, true
}
