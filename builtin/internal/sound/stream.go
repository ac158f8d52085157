package sound

import (
	"cmp"
	"slices"

	"github.com/zstar-go/zstar/runtime/audio"
	"github.com/zstar-go/zstar/runtime/client"
)

const maxBands = 256

func (p *Player) stream(c *client.Call) error {
	fed, err := audio.NewFed(cmp.Or(c.Int(1), audio.Rate), cmp.Or(c.Int(2), 1))
	if err = cmp.Or(err, c.CheckID(c.Int(0))); err != nil {
		return err
	}
	s, from := &sound{id: c.Int(0), owner: c.Server, era: c.Client.Era(), volume: 1, pitch: 1, reach: defaultReach}, c.Place
	p.whenLoaded(c, func(*sound) error {
		p.loading[s] = true
		err := p.admit(s, fed)
		if p.put(s); err != nil {
			return err
		}
		return p.start(&voice{sound: s, from: from, volume: 1, spot: &s.spot})
	})
	return nil
}

func (p *Player) write(c *client.Call) error {
	samples := slices.Clone(c.Floats(1))
	return p.use(c, func(s *sound) error { return p.mixer.Feed(s.Sound, samples) })
}

func (p *Player) queries() []client.Query {
	return []client.Query{
		{
			Name: "sound", Args: "sound int", Func: p.querySound, Optional: true,
			Help: "returns how a sound is going, if it has loaded.",
			Result: `struct {
				Playing bool
				// Time is that of its latest play, and Waiting is what a stream has yet to play, in seconds as Length is.
				Time, Length, Waiting float64
				// Level is the root mean square of the last 46 ms, before any volume.
				Level float64
			}`,
		},
		{
			Name: "bands", Args: "sound int, count int", Result: "[]float32", Func: p.queryBands,
			Help: "returns a sound's amplitudes in up to 256 bands, from 40 Hz to 16 kHz in equal musical steps.",
		},
	}
}

// meter returns the last moment of a sound, which may be nil, and the latest of its plays.
func (p *Player) meter(s *sound) (recent audio.Meter, latest *voice) {
	if recent = audio.NewMeter(); s != nil {
		s.metered = true
	}
	p.sweep()
	for _, v := range p.voices {
		if v.sound != s {
			continue
		}
		if latest = v; !v.paused {
			v.Recent(recent)
		}
	}
	return recent, latest
}

func (p *Player) querySound(c *client.Call) []any {
	s := p.sounds[c.Int(0)]
	if s == nil {
		return nil
	}
	recent, latest := p.meter(s)
	seconds := 0.0
	if latest != nil {
		seconds = latest.Seconds()
	}
	return []any{latest != nil && !latest.paused, seconds, s.Seconds(), p.mixer.Waiting(s.Sound), recent.Level()}
}

func (p *Player) queryBands(c *client.Call) (bands []any) {
	recent, _ := p.meter(p.sounds[c.Int(0)])
	for _, band := range recent.Bands(max(0, min(c.Int(1), maxBands))) {
		bands = append(bands, band)
	}
	return bands
}
