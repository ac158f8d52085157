// Package audio turns sound files into a mix. It decodes nothing itself: a Decoder
// has guests do that, and trusts nothing that they answer. It needs no cgo.
package audio

import "github.com/faiface/beep"

// Rate is the samples in a second of the mix.
const Rate = 44100

// Sound is something that can be played, by any number of voices. Unless it is fed, it never changes.
type Sound struct {
	// These describe the file, with two channels at most.
	rate, channels int
	frames         int64

	// A short sound has samples at the mix's rate. A loop goes back to restart.
	samples []float32
	restart int
	// A streamed sound has its file.
	file    File
	decoder *Decoder
	// A fed sound has what has yet to be played, under its mixer's lock.
	fed  bool
	feed []float32
}

// File is the content of a sound file.
type File struct {
	Data []byte
	// Song is true if it is said to be a tracker song. That only decides what is
	// tried first.
	Song bool
}

// Silence returns a second of it.
func Silence() *Sound { return &Sound{rate: Rate, channels: 1, frames: Rate} }

// Seconds returns the sound's length.
func (s *Sound) Seconds() float64 { return float64(s.frames) / float64(s.rate) }

// Bytes returns about how much memory the sound holds.
func (s *Sound) Bytes() int64 {
	if s.fed {
		return int64(8 * maxFeed * s.rate * s.channels)
	}
	return int64(4*len(s.samples) + len(s.file.Data))
}

// Streamed reports whether each voice of the sound takes a guest.
func (s *Sound) Streamed() bool { return s.decoder != nil }

// playedRate is that of the samples that its voices take.
func (s *Sound) playedRate() float64 {
	if s.fed {
		return float64(s.rate)
	}
	return Rate
}

// length returns how many samples of the mix the sound lasts.
func (s *Sound) length() int64 { return (s.frames*Rate + int64(s.rate) - 1) / int64(s.rate) }

// join plays the pieces that next returns, and silence once it returns none.
func join(channels int, next func() []float32) beep.Streamer {
	var piece []float32
	return beep.StreamerFunc(func(out [][2]float64) (int, bool) {
		for i := range out {
			if len(piece) == 0 {
				if piece = next(); len(piece) == 0 {
					clear(out[i:])
					break
				}
			}
			out[i] = [2]float64{float64(piece[0]), float64(piece[channels-1])}
			piece = piece[channels:]
		}
		return len(out), true
	})
}

// repeat plays a short sound for ever, from one of its samples on.
func (s *Sound) repeat(start int64) beep.Streamer {
	if period := int64(len(s.samples)/s.channels - s.restart); start > int64(s.restart) && period > 0 {
		start = int64(s.restart) + (start-int64(s.restart))%period
	}
	from := min(int(start)*s.channels, len(s.samples))
	return join(s.channels, func() []float32 {
		piece := s.samples[from:]
		from = s.restart * s.channels
		return piece
	})
}
