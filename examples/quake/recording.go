package quake

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/server"
)

const (
	playbackRate = 60
	// longestGap is the longest wait between two blocks, in seconds.
	longestGap = 1
	// mostAtOnce is how many bytes of blocks a client gets in one tick, roughly.
	mostAtOnce = 64 << 10
)

// recording is a .dem file.
type recording struct {
	// track is the CD track that it forces, or -1.
	track  int
	blocks []block
	// damage says why the file could not be read to its end, or is nil.
	damage error
}

type block struct {
	angles angles
	data   []byte
	// due is in seconds from the start.
	due float64
}

// parseRecording splits a file into blocks. If it is cut short, as it is when a
// game crashes, the blocks before that are kept.
func parseRecording(file []byte) (*recording, error) {
	first, rest, _ := bytes.Cut(file, []byte("\n"))
	track, err := strconv.Atoi(string(bytes.TrimSpace(first)))
	if err != nil {
		return nil, errors.New("it is not a Quake demo: its first line is not the number of a CD track")
	}
	demo, r := &recording{track: track}, sdk.NewReader(rest)
	due, clock := 0.0, math.NaN()
	for r.Len() > 0 {
		start, size := len(file)-r.Len(), r.Int32()
		b := block{angles: angles{finite(r.Float32()), finite(r.Float32()), finite(r.Float32())}, data: r.Bytes(size)}
		if r.Err() != nil {
			demo.damage = fmt.Errorf("block %d, at byte %d, does not fit in the file", len(demo.blocks)+1, start)
			break
		}
		// A frame's block opens with the time, so pacing needs no more decoding than this.
		if head := sdk.NewReader(b.data); head.Uint8() == svcTime {
			time := head.Float32()
			if time > clock {
				due += min(time-clock, longestGap)
			}
			clock = time
		}
		b.due = due
		demo.blocks = append(demo.blocks, b)
	}
	if len(demo.blocks) == 0 {
		return nil, errors.Join(errors.New("it has no blocks"), demo.damage)
	}
	return demo, nil
}

func finite(angle float64) float64 {
	if math.IsNaN(angle) || math.IsInf(angle, 0) {
		return 0
	}
	return angle
}

// viewer is how far one client has got.
type viewer struct {
	next int
	time float64
}

// playRecording plays a recording to each client, from its start, and then closes it.
func playRecording(s *server.Server, demo *recording) {
	s.Init.LoadPlugin("plugin", "quake")
	s.Init.Send("quake.track", demo.track)
	s.Init.Send("quake.pave")
	s.Init.LookSmooth(0.05)
	dusk(s.Init)
	s.Init.Next()

	viewers := map[*server.Client]*viewer{}
	whenLoaded(s, func(c *server.Client) { viewers[c] = &viewer{} })
	s.OnLeave(func(c *server.Client, _ server.Reason) { delete(viewers, c) })
	s.OnTick(playbackRate, func(t server.Tick) {
		for c, v := range viewers {
			if !c.Behind() && !v.advance(c, demo, t.Delta) {
				c.Close()
			}
		}
	})
}

// whenLoaded calls f once for each client, when it has started the plugin.
func whenLoaded(s *server.Server, f func(c *server.Client)) {
	s.OnJoin(func(c *server.Client) { c.ClientSync(0) })
	s.Handle("client.synced", "i", func(c *server.Client, _ sdk.Message) { f(c) })
}

// advance sends the blocks that have come due, and reports whether more are left.
func (v *viewer) advance(c *server.Client, demo *recording, seconds float64) bool {
	v.time += seconds
	for sent := 0; v.next < len(demo.blocks) && demo.blocks[v.next].due <= v.time && sent < mostAtOnce; v.next++ {
		b := demo.blocks[v.next]
		c.Send("quake.block", b.angles, b.data)
		sent += 16 + len(b.data)
	}
	c.Next()
	if v.next < len(demo.blocks) {
		return true
	}
	if demo.damage != nil {
		c.SystemMSG("The recording ends early: " + demo.damage.Error())
	}
	c.Send("quake.stats")
	return false
}
