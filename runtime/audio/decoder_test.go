package audio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"net"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/zstar-go/zstar/runtime/audio/pipe"
	"github.com/zstar-go/zstar/runtime/decoder"
)

// fake is a guest that goes wrong in the way that its file's text names.
type fake struct{ net.Conn }

func (f fake) Kill()       { f.Close() }
func (f fake) Wait() error { return nil }

func serveFake(client net.Conn) {
	defer client.Close()
	var file string
	for reads := 0; ; reads++ {
		var request pipe.Request
		if binary.Read(client, decoder.Order, &request) != nil || file == "poison" && request.Open {
			return
		}
		var answer any = slices.Repeat([]float32{0.25}, int(request.Size))
		if request.Open {
			data := make([]byte, request.Size)
			_, _ = io.ReadFull(client, data)
			file, reads = string(data), 0
			info := pipe.Info{Rate: Rate, Channels: 1, Frames: 3}
			switch {
			case strings.HasPrefix(file, "song"):
				info.Song, info.Frames = true, 60*Rate
			case file == "channels":
				info.Channels = 0
			case file == "endless":
				info.Frames = math.MaxInt64
			}
			answer = info
		}
		switch {
		case file == "crash", file == "song crash" && reads == 2:
			return
		case file == "hang", file == "song hang" && reads == 1:
			_, _ = io.Copy(io.Discard, client)
		case file == "flood":
			answer = make([]byte, 1<<16)
		case file == "ragged" && !request.Open:
			answer = []byte{1, 2, 3}
		case file == "wild" && !request.Open:
			answer = []float32{float32(math.NaN()), float32(math.Inf(1)), -1e30}
		}
		data, _ := binary.Append(nil, decoder.Order, answer)
		_ = decoder.WriteAnswer(client, data, nil)
	}
}

func fakeDecoder(t *testing.T) (d *Decoder, started *atomic.Int32) {
	started = new(atomic.Int32)
	d = NewDecoder(func() (decoder.Guest, error) {
		started.Add(1)
		ours, theirs := net.Pipe()
		go serveFake(theirs)
		return fake{ours}, nil
	})
	t.Cleanup(d.Close)
	return d, started
}

func mustLoad(t *testing.T, d *Decoder, file string) *Sound {
	t.Helper()
	sound, err := d.Load(t.Context(), File{Data: []byte(file)})
	if err != nil {
		t.Fatal(err)
	}
	return sound
}

func TestClipsShareAGuest(t *testing.T) {
	d, started := fakeDecoder(t)
	for range 20 {
		mustLoad(t, d, "good")
	}
	if started.Load() != 1 {
		t.Errorf("%d guests were started", started.Load())
	}
}

func TestABadGuestCostsOneSound(t *testing.T) {
	d, _ := fakeDecoder(t)
	for file, want := range map[string]string{
		"crash": "the decoder failed", "flood": "too long", "ragged": "inside a frame",
		"channels": "makes no sense", "endless": "limit of 24 hours",
	} {
		if _, err := d.Load(t.Context(), File{Data: []byte(file)}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", file, err, want)
		}
		mustLoad(t, d, "good")
	}
	mustLoad(t, d, "poison")
	mustLoad(t, d, "good")
	if got, want := mustLoad(t, d, "wild").samples, []float32{0, loudest, -loudest}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAHungGuestIsEnded(t *testing.T) {
	d, _ := fakeDecoder(t)
	d.patience = 20 * time.Millisecond
	if _, err := d.Load(t.Context(), File{Data: []byte("hang")}); err == nil || !strings.Contains(err.Error(), "limit of 20ms") {
		t.Errorf("got %v", err)
	}
}

func TestAStreamThatFailsLeavesTheOthers(t *testing.T) {
	d, _ := fakeDecoder(t)
	var m Mixer
	good, bad := m.Play(mustLoad(t, d, "song"), false, Gain{1, 1}), m.Play(mustLoad(t, d, "song crash"), false, Gain{1, 1})
	defer good.Stop()
	out := make([][2]float64, Rate)
	m.Mix(out, true)
	if out[0] != [2]float64{0.5, 0.5} || out[Rate-1] != [2]float64{0.25, 0.25} {
		t.Errorf("the mix goes from %v to %v", out[0], out[Rate-1])
	}
	if ended, err := bad.Ended(); !ended || !errors.Is(err, decoder.ErrDied) {
		t.Errorf("the bad voice: %v, %v", ended, err)
	}
}

func TestASoundCardNeverWaitsForAStream(t *testing.T) {
	d, _ := fakeDecoder(t)
	var m Mixer
	late := m.Play(mustLoad(t, d, "song hang"), false, Gain{1, 1})
	defer late.Stop()
	m.Play(mustLoad(t, d, "good"), true, Gain{1, 0})
	out := make([][2]float64, Rate)
	m.Mix(out, false)
	if ended, _ := late.Ended(); ended || out[Rate-1] != [2]float64{0.25, 0} {
		t.Errorf("ended is %v, and the mix ends with %v", ended, out[Rate-1])
	}
}

func TestWAVToAPipe(t *testing.T) {
	var out bytes.Buffer
	w := NewWAVWriter(&out)
	if err := errors.Join(w.Write([][2]float64{{0.5, -0.5}}), w.Write([][2]float64{{1.5, -3}}), w.Close()); err != nil {
		t.Fatal(err)
	}
	want := "RIFF\xf8\xff\xff\xffWAVEfmt \x10\x00\x00\x00\x01\x00\x02\x00\x44\xac\x00\x00\x10\xb1\x02\x00\x04\x00\x10\x00" +
		"data\xd4\xff\xff\xff\x00\x40\x00\xc0\xff\x7f\x00\x80"
	if out.String() != want {
		t.Errorf("got  %q\nwant %q", out.String(), want)
	}
}
