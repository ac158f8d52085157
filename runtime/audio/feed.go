package audio

import (
	"errors"
	"fmt"
	"math"
)

// maxFeed is the most seconds that may wait in a fed sound.
const maxFeed = 10

// NewFed returns a sound that plays what Mixer.Feed gives it, and silence meanwhile.
func NewFed(rate, channels int) (*Sound, error) {
	if rate < minRate || rate > 192000 || channels < 1 || channels > 2 {
		return nil, fmt.Errorf("the rate must be from %d to 192000 Hz, with 1 or 2 channels", minRate)
	}
	return &Sound{rate: rate, channels: channels, fed: true}, nil
}

// Fed reports whether the sound is from NewFed.
func (s *Sound) Fed() bool { return s.fed }

// Feed adds samples to the end of a fed sound, with its channels in turn.
func (m *Mixer) Feed(s *Sound, samples []float32) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	switch {
	case !s.fed:
		return errors.New("only a sound from snd.stream takes samples")
	case len(samples)%s.channels != 0:
		return errors.New("a stereo sound takes pairs of samples")
	case len(s.feed)+len(samples) > maxFeed*s.rate*s.channels:
		return fmt.Errorf("more than the limit of %d s of samples would be waiting", maxFeed)
	}
	for _, v := range samples {
		s.feed = append(s.feed, max(-loudest, min(v, loudest)))
	}
	s.frames += int64(len(samples) / s.channels)
	return nil
}

// Waiting returns the seconds of a fed sound that have yet to be played.
func (m *Mixer) Waiting(s *Sound) float64 {
	m.mu.Lock()
	defer m.mu.Unlock()
	return float64(len(s.feed)/s.channels) / float64(s.rate)
}

// take fills as much of out as has been fed.
func (s *Sound) take(out [][2]float64) int {
	n := min(len(out), len(s.feed)/s.channels)
	for i := range n {
		out[i] = [2]float64{float64(s.feed[i*s.channels]), float64(s.feed[(i+1)*s.channels-1])}
	}
	s.feed = s.feed[n*s.channels:]
	return n
}

// pitcher plays a source faster or slower, by cubic interpolation. Unlike beep's resampler it reads
// no further ahead than it must, and goes on after a source has had nothing for a while.
type pitcher struct {
	// around has the samples on both sides of the position, which is so far past the second.
	around   [4][2]float64
	position float64
	in       [][2]float64
}

// read fills as much of out as the source allows, taking step of its samples for each.
func (p *pitcher) read(out [][2]float64, step float64, source func([][2]float64) int) int {
	needed := int(p.position + step*float64(len(out)-1))
	p.in = append(p.in[:0], make([][2]float64, needed)...)
	in, start, taken := p.in[:source(p.in)], p.position, 0
	for i := range out {
		p.position = start + step*float64(i)
		for ; taken < int(p.position); taken++ {
			if taken == len(in) {
				p.position -= float64(taken)
				return i
			}
			p.around = [4][2]float64{p.around[1], p.around[2], p.around[3], in[taken]}
		}
		_, t := math.Modf(p.position)
		for c := range out[i] {
			a, b, d, e := p.around[0][c], p.around[1][c], p.around[2][c], p.around[3][c]
			out[i][c] = b + t/2*(d-a+t*(2*a-5*b+4*d-e+t*(3*(b-d)+e-a)))
		}
	}
	p.position += step - float64(taken)
	return len(out)
}
