package sound

import (
	"fmt"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"github.com/zstar-go/zstar/runtime/audio"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/console"
)

const (
	frameSamples = audio.Rate / 60
	// patience is the seconds that sounds wait for a card that does not pull them.
	patience = 2
)

// output moves the mix on: into a file, to a sound card, or unheard by the clock.
type output struct {
	client *client.Client
	mixer  *audio.Mixer

	wavs    []*audio.WAVWriter
	byClock bool
	frame   [][2]float64
	err     error

	// speaker is nil once it has been called.
	speaker func(fill func([][2]float64)) error
	// card is true while one is open or being opened.
	card   bool
	pulled atomic.Bool
	// silent is true while there is none that works.
	silent atomic.Bool
	// unpulled is the seconds since the card pulled, and owed is the part of a sample
	// that has yet to be skipped.
	unpulled, owed float64
}

func (o *output) init(c *client.Client, mixer *audio.Mixer, options Options) {
	o.client, o.mixer = c, mixer
	if !c.Headless {
		o.speaker = options.Speaker
		return
	}
	for _, out := range options.Out {
		o.wavs, o.byClock = append(o.wavs, audio.NewWAVWriter(out)), options.ByClock
	}
}

// open opens the sound card in the background, the first time that it is called.
func (o *output) open() {
	speaker := o.speaker
	if speaker == nil {
		return
	}
	o.speaker, o.card = nil, true
	go o.play(speaker)
}

// play keeps a card playing: one that fails, or is not there yet, is tried again until the client closes.
func (o *output) play(speaker func(fill func([][2]float64)) error) {
	for delay := time.Second; ; delay = min(2*delay, 8*time.Second) {
		worked := false
		err := speaker(func(samples [][2]float64) {
			if !worked {
				worked = true
				o.silent.Store(false)
			}
			o.pulled.Store(true)
			o.mixer.Mix(samples, false)
		})
		if err == nil {
			return
		}
		o.silent.Store(true)
		o.client.Do(func() {
			if o.card = false; worked {
				delay = time.Second / 2
				o.client.Log.Fold(console.Warning, fmt.Sprintf("the sound card has failed, and is being opened again: %v", err), "sound card")
			}
		})
		select {
		case <-o.client.Context().Done():
			return
		case <-time.After(delay):
		}
	}
}

func (o *output) advance(f client.Frame) {
	switch _, seeking := o.client.Seeking(); {
	case seeking:
		o.mixer.Skip(o.due(f), o.client.Headless)
	case o.wavs != nil && o.err == nil:
		samples := frameSamples
		if o.byClock {
			samples = o.due(f)
		}
		o.frame = slices.Grow(o.frame[:0], samples)[:samples]
		o.mixer.Mix(o.frame, true)
		for _, wav := range o.wavs {
			o.check(wav.Write(o.frame))
		}
	case o.client.Headless:
		o.mixer.Skip(frameSamples, true)
	case o.pulled.Swap(false):
		o.unpulled, o.card = 0, true
	case o.card && o.unpulled < patience:
		o.unpulled += f.Delta
	default:
		o.mixer.Skip(o.due(f), false)
	}
}

// due returns the samples that a frame's time is worth, up to a minute's.
func (o *output) due(f client.Frame) int {
	o.owed += min(f.Delta, 60) * audio.Rate
	samples := math.Round(o.owed)
	o.owed -= samples
	return int(samples)
}

func (o *output) close() {
	for _, wav := range o.wavs {
		o.check(wav.Close())
	}
}

func (o *output) check(err error) {
	if err != nil && o.err == nil {
		o.err = fmt.Errorf("writing the sound: %w", err)
		o.client.Log.Add(console.Error, o.err.Error())
	}
}
