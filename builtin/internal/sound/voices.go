package sound

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/zstar-go/zstar/runtime/audio"
	"github.com/zstar-go/zstar/runtime/client"
)

// voice is one play of a sound.
type voice struct {
	*audio.Voice
	sound *sound
	// from is the message that started it.
	from client.Place
	// extra is true of the plays of snd.overlap.
	extra, loop, paused bool
	// volume and pitch multiply the sound's. A pitch of 0 is 1.
	volume, pitch float64
	// spot is the sound's, unless the play has its own.
	spot *spot
}

func (p *Player) start(v *voice) error {
	p.sweep()
	if v.sound.Streamed() {
		if err := p.makeRoom(p.limits.Streams, "songs and long clips", func(v *voice) bool { return v.sound.Streamed() }); err != nil {
			return err
		}
	}
	if err := p.makeRoom(p.limits.Voices, "sounds", func(*voice) bool { return true }); err != nil {
		return err
	}
	// A headless run mixes nothing before the next frame, which aims every voice.
	var gain audio.Gain
	if !p.client.Headless {
		gain = p.gain(v, p.view.Eye)
	}
	v.Voice = p.mixer.Play(v.sound.Sound, v.loop, gain)
	if v.SetPitch(v.sound.pitch * cmp.Or(v.pitch, 1)); v.sound.metered {
		v.Recent(audio.NewMeter())
	}
	p.voices = append(p.voices, v)
	p.output.open()
	return nil
}

// makeRoom sees that fewer than limit voices count, by ending the oldest extra one.
func (p *Player) makeRoom(limit int, what string, counts func(*voice) bool) error {
	var oldest *voice
	n := 0
	for _, v := range slices.Backward(p.voices) {
		if counts(v) {
			if n++; v.extra {
				oldest = v
			}
		}
	}
	if n < limit {
		return nil
	}
	if oldest == nil {
		return fmt.Errorf("more than the limit of %d %s would be playing or paused", limit, what)
	}
	p.stopIf(func(v *voice) bool { return v == oldest })
	return nil
}

func (p *Player) stop(s *sound) { p.stopIf(func(v *voice) bool { return v.sound == s }) }

func (p *Player) stopIf(chosen func(*voice) bool) {
	p.voices = slices.DeleteFunc(p.voices, func(v *voice) bool {
		if !chosen(v) {
			return false
		}
		v.Stop()
		return true
	})
}

// sweep forgets the voices that have ended, and reports those that failed.
func (p *Player) sweep() {
	p.voices = slices.DeleteFunc(p.voices, func(v *voice) bool {
		ended, err := v.Ended()
		if err != nil {
			v.from.Report(fmt.Errorf("sound %d stopped: %w", v.sound.id, private(err)))
		}
		return ended
	})
}

func (p *Player) state(s *sound) string {
	state := "stopped"
	for _, v := range p.voices {
		switch {
		case v.sound != s:
		case !v.paused && v.loop:
			return "looping"
		case !v.paused:
			state = "playing"
		case state == "stopped":
			state = "paused"
		}
	}
	return state
}
