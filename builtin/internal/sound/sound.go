// Package sound registers the snd messages and the snd.* extension. They are not
// staged: each acts at once, or as soon as its sound has loaded. The package needs
// no cgo; Options bring the decoder and the sound card.
package sound

import (
	"cmp"
	"io"

	"github.com/zstar-go/zstar/runtime/audio"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/decoder"
	"github.com/zstar-go/zstar/runtime/ui/view"
)

// Options say where sound comes from and goes to. With none it is only followed.
type Options struct {
	// Decoder starts a guest, as codec.Start does. If it is nil, files are fetched
	// but not decoded, and each sound is a second of silence.
	Decoder func() (decoder.Guest, error)
	// Speaker opens the sound card, as speaker.Open does. It is called at the first
	// sound that plays, and never in a headless run.
	Speaker func(fill func(samples [][2]float64)) error
	// Each of Out gets the mix of a headless run as a WAV file. If it can seek, closing the
	// client puts the length in its header. It is left open.
	Out []io.Writer
	// ByClock gives each frame of that the time that it took, and not a sixtieth of a second.
	ByClock bool
	Limits  Limits
}

// Limits bound what servers can ask for, all together. Zero means the default.
type Limits struct {
	// Sounds may be loaded (4,096), and take Bytes of memory (512 MiB).
	Sounds int
	Bytes  int64
	// Voices may be playing or paused (64), and Streams of those streamed (8).
	Voices, Streams int
}

// Player holds a client's sounds. Like the client's, its methods need the lock.
type Player struct {
	client  *client.Client
	view    *view.View
	limits  Limits
	decoder *audio.Decoder
	mixer   audio.Mixer
	output  output

	sounds map[int]*sound
	// loading holds the sounds that are on their way to an ID, and admitted counts
	// those of them that are decoded.
	loading  map[*sound]bool
	admitted int
	// bytes is the memory of both.
	bytes int64
	// voices are in the order in which they began.
	voices []*voice
	// era is that of the latest reset to be applied.
	era int
}

// sound is what an ID names.
type sound struct {
	*audio.Sound
	id     int
	owner  *client.Server
	era    int
	volume float64
	pitch  float64
	reach  float64
	spot   spot
	// metered is true once code has asked how it sounds.
	metered bool
}

// Add registers the messages. The mix advances in a Frame hook, so sounds that other
// modules' hooks start are heard in the same frame only if those were added first.
func Add(c *client.Client, v *view.View, o Options) *Player {
	p := &Player{client: c, view: v, sounds: map[int]*sound{}, loading: map[*sound]bool{}}
	p.limits = Limits{
		Sounds: cmp.Or(o.Limits.Sounds, 4096), Bytes: cmp.Or(o.Limits.Bytes, 512<<20),
		Voices: cmp.Or(o.Limits.Voices, 64), Streams: cmp.Or(o.Limits.Streams, 8),
	}
	if o.Decoder != nil {
		p.decoder = audio.NewDecoder(o.Decoder)
	}
	p.output.init(c, &p.mixer, o)
	c.Add(client.Module{
		Words: []string{"snd"}, Handlers: p.handlers(), Queries: p.queries(), Frame: p.frame, Leave: p.leave, Close: p.close,
		Reset: func(era int) {
			p.era = max(p.era, era)
			p.removeIf(func(s *sound) bool { return s.era < era })
		},
		Release: func(owned func(int) bool) { p.removeIf(func(s *sound) bool { return owned(s.id) }) },
		Dump:    func(d map[string]any) { d["sounds"] = p.dump() },
	})
	return p
}

// Err returns the error, already reported, that spoilt Options.Out. Once the client
// is closed it is final, and needs no lock.
func (p *Player) Err() error { return p.output.err }

// Silent reports whether a world has played a sound, and there is no card for it.
func (p *Player) Silent() bool { return p.output.silent.Load() }

func (p *Player) frame(f client.Frame) {
	p.aim()
	p.output.advance(f)
	p.sweep()
}

func (p *Player) leave(server *client.Server) {
	p.stopIf(func(v *voice) bool { return v.from.Server == server })
	p.removeIf(func(s *sound) bool { return s.owner == server })
}

func (p *Player) close() {
	p.stopIf(func(*voice) bool { return true })
	if p.decoder != nil {
		p.decoder.Close()
	}
	p.output.close()
}

// removeIf removes sounds, loaded or not.
func (p *Player) removeIf(chosen func(*sound) bool) {
	for s := range p.loading {
		if chosen(s) {
			p.abandon(s)
			s.Sound = nil // its load may be held for a long time yet
		}
	}
	for _, s := range p.sounds {
		if chosen(s) {
			p.remove(s)
		}
	}
}

func (p *Player) remove(s *sound) {
	if s != nil {
		p.stop(s)
		p.bytes -= s.Bytes()
		delete(p.sounds, s.id)
	}
}

type soundDump struct {
	State   string  `json:"state"`
	Seconds float64 `json:"seconds"`
}

func (p *Player) dump() map[int]soundDump {
	p.sweep()
	sounds := make(map[int]soundDump, len(p.sounds))
	for id, s := range p.sounds {
		sounds[id] = soundDump{p.state(s), s.Seconds()}
	}
	return sounds
}
