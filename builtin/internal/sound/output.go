package sound

import (
	"fmt"
	"sync/atomic"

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

	wav   *audio.WAVWriter
	frame [frameSamples][2]float64
	err   error

	// speaker is nil once it has been called.
	speaker func(fill func([][2]float64)) error
	// card is true while one is open or being opened.
	card   bool
	pulled atomic.Bool
	// unpulled is the seconds since the card pulled, and owed is the part of a sample
	// that has yet to be skipped.
	unpulled, owed float64
}

func (o *output) init(c *client.Client, mixer *audio.Mixer, options Options) {
	o.client, o.mixer = c, mixer
	if !c.Headless {
		o.speaker = options.Speaker
	} else if options.Out != nil {
		o.wav = audio.NewWAVWriter(options.Out)
	}
}

// open opens the sound card in the background, the first time that it is called.
func (o *output) open() {
	speaker := o.speaker
	if speaker == nil {
		return
	}
	o.speaker, o.card = nil, true
	go func() {
		err := speaker(func(samples [][2]float64) {
			o.pulled.Store(true)
			o.mixer.Mix(samples, false)
		})
		if err != nil {
			o.client.Do(func() {
				o.card = false
				o.client.Log.Add(console.Warning, fmt.Sprintf("there is no sound card to play on, so this session is silent (%v)", err))
			})
		}
	}()
}

func (o *output) advance(f client.Frame) {
	switch {
	case o.wav != nil && o.err == nil:
		o.mixer.Mix(o.frame[:], true)
		o.check(o.wav.Write(o.frame[:]))
	case o.client.Headless:
		o.mixer.Skip(frameSamples)
	case o.pulled.Swap(false):
		o.unpulled = 0
	case o.card && o.unpulled < patience:
		o.unpulled += f.Delta
	default:
		o.owed += f.Delta * audio.Rate
		samples := int(o.owed)
		o.owed -= float64(samples)
		o.mixer.Skip(samples)
	}
}

func (o *output) close() {
	if o.wav != nil {
		o.check(o.wav.Close())
	}
}

func (o *output) check(err error) {
	if err != nil && o.err == nil {
		o.err = fmt.Errorf("writing the sound: %w", err)
		o.client.Log.Add(console.Error, o.err.Error())
	}
}
