package sound

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/zstar-go/zstar/builtin/internal/arg"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/scene/stage"
)

const maxVolume, maxPitch = 16, 16.0

func (p *Player) handlers() []client.Handler {
	return []client.Handler{
		{Func: p.load, Spec: client.Spec{
			Name: "sndload", Format: "sii", Args: "url kind sound", Flags: client.Waits,
			Help: "loads a clip (kind 1: WAV, AU, AIFF, Ogg, FLAC or MP3) or a tracker song (kind 0: MOD, S3M, XM or IT).",
		}},
		{Func: p.restart(false), Spec: client.Spec{
			Name: "sndplay", Format: "i", Args: "sound",
			Help: "plays a sound once, from the start.",
		}},
		{Func: p.restart(true), Spec: client.Spec{
			Name: "sndloop", Format: "i", Args: "sound",
			Help: "plays a sound from the start, over and over with no gap.",
		}},
		{Func: func(c *client.Call) error { return p.edit(c, p.stop) }, Spec: client.Spec{
			Name: "sndstop", Format: "i", Args: "sound",
			Help: "stops every play of a sound.",
		}},
		{Func: p.pause(true), Spec: client.Spec{
			Name: "sndpause", Format: "i", Args: "sound",
			Help: "pauses every play of a sound.",
		}},
		{Func: p.pause(false), Spec: client.Spec{
			Name: "sndres", Format: "i", Args: "sound",
			Help: "resumes a paused sound, looping if it was.",
		}},
		{Func: p.setVolume, Spec: client.Spec{
			Name: "snd.volume", Format: "if", Args: "sound volume",
			Help: "sets a sound's volume, from 0 to 16. It is 1 at first, which is the file's own level.",
		}},
		{Func: p.overlap, Spec: client.Spec{
			Name: "snd.overlap", Format: "i?f[nff", Args: "sound volume position pitch",
			Help: "plays a sound once more, on top of its other plays. The volume and pitch multiply the sound's own, and a position is for this play alone.",
		}},
		{Func: p.setPitch, Spec: client.Spec{
			Name: "snd.pitch", Format: "if", Args: "sound factor",
			Help: "plays a sound faster and higher, or slower and lower, by a factor from 1/16 to 16. 2 is an octave up.",
		}},
		{Func: p.stream, Spec: client.Spec{
			Name: "snd.stream", Format: "i?ii", Args: "sound rate channels",
			Help: "makes and starts a sound that plays what `snd.write` gives it, at 44,100 Hz with one channel unless told otherwise.",
		}},
		{Func: p.write, Spec: client.Spec{
			Name: "snd.write", Format: "i[nf", Args: "sound samples",
			Help: "adds samples from -1 to 1 to the end of such a sound, left and right in turn if it has two channels.",
		}},
		{Func: p.setPosition, Spec: client.Spec{
			Name: "snd.position", Format: "i[nf", Args: "sound position",
			Help: "has a sound come from a point in the world, as heard from the camera. With `[]` it has no place, as at first.",
		}},
		{Func: p.follow, Spec: client.Spec{
			Name: "snd.follow", Format: "ii", Args: "sound object",
			Help: "has a sound come from an object, wherever that goes.",
		}},
		{Func: p.setReach, Spec: client.Spec{
			Name: "snd.reach", Format: "if", Args: "sound distance",
			Help: "sets the distance within which a sound that has a place is at its full volume, 10 at first. At twice that it is at half.",
		}},
		{Func: p.free, Spec: client.Spec{
			Name: "snd.free", Format: "i", Args: "sound",
			Help: "stops and removes a sound, if it is there.",
		}},
	}
}

func key(id int) stage.Key { return stage.Key{Space: "sound", ID: id} }

// whenLoaded passes f the sound that argument 0 names, or nil, once the loads and
// messages before this one are done with it.
func (p *Player) whenLoaded(c *client.Call, f func(*sound) error) {
	id, server, era := c.Int(0), c.Server, p.era
	c.RunOp(stage.Op{Keys: []stage.Key{key(id)}, Apply: func(*scene.Scene) error {
		s := p.sounds[id]
		// While it waited, the sender may have left or a reset taken the sound.
		if server.Context().Err() != nil || s == nil && era != p.era {
			return nil
		}
		return f(s)
	}})
}

// use is whenLoaded for a sound that must exist.
func (p *Player) use(c *client.Call, f func(*sound) error) error {
	id := c.Int(0)
	p.whenLoaded(c, func(s *sound) error {
		if s == nil {
			return fmt.Errorf("there is no sound %d", id)
		}
		return f(s)
	})
	return nil
}

// edit is use for what cannot fail.
func (p *Player) edit(c *client.Call, f func(*sound)) error {
	return p.use(c, func(s *sound) error {
		f(s)
		return nil
	})
}

func (p *Player) restart(loop bool) func(*client.Call) error {
	return func(c *client.Call) error {
		from := c.Place
		return p.use(c, func(s *sound) error {
			p.stopIf(func(v *voice) bool { return v.sound == s && (!v.extra || v.paused) })
			return p.start(&voice{sound: s, from: from, loop: loop, volume: 1, spot: &s.spot})
		})
	}
}

func (p *Player) overlap(c *client.Call) error {
	v := &voice{from: c.Place, extra: true, volume: 1}
	if c.Len() > 1 {
		volume, err := arg.Number(c, 1, "the volume", 0, maxVolume)
		if err != nil {
			return err
		}
		v.volume = float64(volume)
	}
	if c.Len() > 2 && len(c.Floats(2)) > 0 {
		v.spot = &spot{placed: true, point: arg.Vector(c, 2)}
	}
	if c.Len() > 3 {
		pitch, err := arg.Number(c, 3, "the pitch", 1/maxPitch, maxPitch)
		if err != nil {
			return err
		}
		v.pitch = float64(pitch)
	}
	return p.use(c, func(s *sound) error {
		if s.Fed() {
			return errors.New("a stream has only one play")
		}
		if v.sound = s; v.spot == nil {
			v.spot = &s.spot
		}
		return p.start(v)
	})
}

func (p *Player) pause(paused bool) func(*client.Call) error {
	return func(c *client.Call) error {
		return p.edit(c, func(s *sound) {
			for _, v := range p.voices {
				if v.sound == s {
					v.paused = paused
					v.SetPaused(paused)
				}
			}
		})
	}
}

func (p *Player) setVolume(c *client.Call) error {
	volume, err := arg.Number(c, 1, "the volume", 0, maxVolume)
	if err != nil {
		return err
	}
	return p.edit(c, func(s *sound) { s.volume = float64(volume) })
}

func (p *Player) setPitch(c *client.Call) error {
	pitch, err := arg.Number(c, 1, "the pitch", 1/maxPitch, maxPitch)
	if err != nil {
		return err
	}
	return p.edit(c, func(s *sound) {
		s.pitch = float64(pitch)
		for _, v := range p.voices {
			if v.sound == s {
				v.SetPitch(s.pitch * cmp.Or(v.pitch, 1))
			}
		}
	})
}

func (p *Player) setPosition(c *client.Call) error {
	at := spot{placed: len(c.Floats(1)) > 0, point: arg.Vector(c, 1)}
	return p.edit(c, func(s *sound) { s.spot = at })
}

func (p *Player) follow(c *client.Call) error {
	at := spot{object: arg.Ref(c, 1)}
	return p.edit(c, func(s *sound) { s.spot = at })
}

func (p *Player) setReach(c *client.Call) error {
	reach, err := arg.Number(c, 1, "the distance", 1e-6, 1e12)
	if err != nil {
		return err
	}
	return p.edit(c, func(s *sound) { s.reach = float64(reach) })
}

func (p *Player) free(c *client.Call) error {
	p.whenLoaded(c, func(s *sound) error {
		p.remove(s)
		return nil
	})
	return nil
}
