package sound_test

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/builtin"
	"github.com/zstar-go/zstar/builtin/builtintest"
	"github.com/zstar-go/zstar/builtin/internal/sound"
	"github.com/zstar-go/zstar/plugins/codec"
	"github.com/zstar-go/zstar/plugins/sandbox"
	"github.com/zstar-go/zstar/runtime/audio"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/ui/view"
)

func TestMain(m *testing.M) {
	sandbox.Main(map[string]func(io.ReadWriter) error{codec.Kind: codec.Serve})
	m.Run()
}

const frame = 735

type rig struct {
	*builtintest.Rig
	player *sound.Player
	t      *testing.T
	out    bytes.Buffer
}

// writeFiles makes flat.wav, 6 frames at a level of 8000; ramp.wav, 2,000 samples
// that count up from 1; and note.mod.
func writeFiles(t *testing.T, dir string) {
	for name, samples := range map[string][][2]float64{"flat.wav": make([][2]float64, 6*frame), "ramp.wav": make([][2]float64, 2000)} {
		for i := range samples {
			level := 8000.0
			if name == "ramp.wav" {
				level = float64(i + 1)
			}
			samples[i] = [2]float64{level / 32768, level / 32768}
		}
		var file bytes.Buffer
		must(t, audio.NewWAVWriter(&file).Write(samples))
		must(t, os.WriteFile(filepath.Join(dir, name), file.Bytes(), 0o666))
	}
	song, err := os.ReadFile("../../../runtime/audio/testdata/note.mod")
	must(t, err)
	must(t, os.WriteFile(filepath.Join(dir, "note.mod"), song, 0o666))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newRig(t *testing.T, change func(*sound.Options)) *rig {
	r := &rig{t: t}
	options := sound.Options{Decoder: codec.Start, Out: []io.Writer{&r.out}}
	if change != nil {
		change(&options)
	}
	r.Rig = builtintest.New(t, func(c *client.Client, v *view.View) {
		builtin.Add(c, v)
		r.player = sound.Add(c, v, options)
	})
	writeFiles(t, r.Dir)
	return r
}

// hear sends some lines, and returns the mix of the frame that follows.
func (r *rig) hear(lines string) (mix [frame][2]int16) {
	r.Send(lines + "\nnext")
	_, err := binary.Decode(r.out.Bytes()[r.out.Len()-4*frame:], binary.LittleEndian, &mix)
	must(r.t, err)
	return mix
}

// wantLevel checks the last sample of the frame that follows some lines.
func (r *rig) wantLevel(lines string, left, right int16) {
	r.t.Helper()
	if got := r.hear(lines)[frame-1]; got != [2]int16{left, right} {
		r.t.Errorf("after %q the level is %v, want [%d %d]", lines, got, left, right)
	}
}

func (r *rig) wantState(id int, state string) {
	r.t.Helper()
	r.Want(fmt.Sprintf("sounds/%d/state", id), `"`+state+`"`)
}

func TestTheSixMessages(t *testing.T) {
	r := newRig(t, nil)
	r.Want("sounds", "{}")
	r.wantLevel("sndload ramp.wav 1 4", 0, 0)
	for _, step := range []struct {
		line, state string
		level       int16
	}{
		{"sndplay 4", "playing", 735}, {"sndpause 4", "paused", 0}, {"sndres 4", "playing", 1470},
		{"sndplay 4", "playing", 735}, {"sndres 4", "playing", 1470}, {"", "stopped", 0},
		{"sndpause 4", "stopped", 0}, {"sndres 4", "stopped", 0},
		{"sndloop 4", "looping", 735}, {"sndpause 4", "paused", 0}, {"sndres 4", "looping", 1470}, {"", "looping", 205},
		{"sndstop 4", "stopped", 0}, {"sndres 4", "stopped", 0},
		{"sndloop 4\nsndpause 4\nsndplay 4", "playing", 735}, {"sndload flat.wav 1 4", "stopped", 0},
	} {
		r.wantLevel(step.line, step.level, step.level)
		r.wantState(4, step.state)
	}
	r.Want("sounds", `{"4":{"seconds":0.1,"state":"stopped"}}`)
	r.WantErrors()
}

func TestALoopIsGapless(t *testing.T) {
	r := newRig(t, nil)
	r.Send("sndload ramp.wav 1 0\nsndloop 0")
	for n := range 10 {
		for i, got := range r.hear("") {
			if want := int16((n*frame+i)%2000 + 1); got[0] != want {
				t.Fatalf("frame %d, sample %d is %d, want %d", n, i, got[0], want)
			}
		}
	}
}

func TestSoundsEndOnTime(t *testing.T) {
	for name, change := range map[string]func(*sound.Options){"heard": nil, "unheard": func(o *sound.Options) { o.Out = nil }} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, change)
			r.Send("sndload flat.wav 1 0\nsndload note.mod 0 1\nsndplay 0\nsndplay 1")
			for id, frames := range []int{6, 77 - 6} {
				r.Frames(frames - 1)
				r.wantState(id, "playing")
				r.Frames(1)
				r.wantState(id, "stopped")
			}
		})
	}
}

func TestWithNoDecoderSoundsArePlaceholders(t *testing.T) {
	r := newRig(t, func(o *sound.Options) { o.Decoder = nil })
	r.wantLevel("sndload flat.wav 1 0\nsndload data:, 0 1\nsndplay 0\nsndloop 1", 0, 0)
	r.Frames(59)
	r.Want("sounds", `{"0":{"seconds":1,"state":"stopped"},"1":{"seconds":1,"state":"looping"}}`)
}

func TestVolumeAndOverlap(t *testing.T) {
	r := newRig(t, nil)
	if got := r.hear("sndload flat.wav 1 0\nsndloop 0\nsnd.volume 0 0.5")[0]; got[0] != 4000 {
		t.Errorf("the first sample is %v", got)
	}
	if mix := r.hear("snd.volume 0 1"); mix[0][0] > 4100 || mix[frame-1][0] != 8000 {
		t.Errorf("a change of volume goes from %v to %v", mix[0], mix[frame-1])
	}
	r.wantLevel("snd.overlap 0\nsnd.overlap 0 0.25", 18000, 18000)
	r.wantLevel("sndpause 0", 0, 0)
	r.wantLevel("sndres 0\nsnd.overlap 0 4", 32767, 32767)
	r.wantLevel("sndstop 0", 0, 0)
	r.wantLevel("sndloop 0\nsnd.free 0\nsnd.free 0", 0, 0)
	r.Want("sounds", "{}")
	r.WantErrors()
}

func TestPlaces(t *testing.T) {
	r := newRig(t, nil)
	r.wantLevel("camera [0 0 0]\nsndload flat.wav 1 0\nsndloop 0\nsnd.position 0 [0 0 0]", 8000, 8000)
	r.wantLevel("snd.position 0 [0 0 -20]", 4000, 4000)
	r.wantLevel("snd.reach 0 5", 2000, 2000)
	r.wantLevel("snd.position 0 [5 0 0]", 1600, 8000)
	r.wantLevel("camera [0 0 0 0 0 180]", 8000, 1600)
	r.wantLevel("snd.follow 0 7", 0, 0)
	r.wantLevel("object 7 0 [0 10 0]", 4000, 4000)
	r.wantLevel("object 7 0 [0 40 0]", 1000, 1000)
	r.wantLevel("rm obj 7", 1000, 1000)
	r.wantLevel("snd.position 0 [3e38 3e38 3e38]", 0, 0)
	r.wantLevel("snd.position 0 []", 8000, 8000)
	r.wantLevel("snd.overlap 0 1 [0 0 10]", 12000, 12000)
	r.WantErrors()
}

func TestGzip(t *testing.T) {
	r := newRig(t, nil)
	for _, name := range []string{"flat.wav", "note.mod"} {
		data, err := os.ReadFile(filepath.Join(r.Dir, name))
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		_, _ = w.Write(data)
		must(t, errors.Join(err, w.Close(), os.WriteFile(filepath.Join(r.Dir, name), packed.Bytes(), 0o666)))
	}
	r.Send("sndload flat.wav 1 0\nsndload note.mod 0 1")
	r.Want("sounds", `{"0":{"seconds":0.1,"state":"stopped"},"1":{"seconds":1.28,"state":"stopped"}}`)
}

func TestMistakes(t *testing.T) {
	r := newRig(t, nil)
	r.Send("sndload flat.wav 1 0\nsndloop 0")
	r.Sent()
	r.wantLevel("sndload data:,hello 1 0", 8000, 8000)
	r.WantErrors("sndload: data:,hello: not a sound file")
	if sent := r.Sent(); !slices.Contains(sent, `client.failed "data:,hello" "the file is not a sound, or is damaged or cut short"`) {
		t.Errorf("the server was sent %q", sent)
	}
	r.wantLevel("sndload absent.wav 1 1\nsndplay 1\nsndload flat.wav 2 1\nsndload flat.wav 1 -1\nsnd.volume 0 -1\nsnd.overlap 0 99\nsnd.reach 0 0", 8000, 8000)
	r.WantErrors("absent.wav", "sndplay: there is no sound 1", "the kind must be", "negative", "from 0 to 16", "from 0 to 16", "the distance")
}

func TestLimits(t *testing.T) {
	r := newRig(t, func(o *sound.Options) { o.Limits = sound.Limits{Sounds: 3, Bytes: 100_000, Voices: 2, Streams: 1} })
	r.Send(strings.Repeat("sndload flat.wav 1 0\n", 5) + "sndload flat.wav 1 1")
	r.WantErrors()
	r.Send("sndload flat.wav 1 2\nsndload note.mod 0 2\nsndload note.mod 0 3")
	r.WantErrors("MiB of sound", "limit of 3 sounds")
	r.Send("snd.free 1\nsndload note.mod 0 3\nsndplay 2\nsndplay 3\nsndstop 2")
	r.WantErrors("limit of 1 songs and long clips")
	r.wantLevel("sndloop 0\nsnd.overlap 0 0.5\nsnd.overlap 0 0.25", 10000, 10000)
	r.Send("sndplay 2\nsnd.overlap 0")
	r.WantErrors("limit of 2 sounds would be playing")
}

func TestResetSparesWhatCameAfterIt(t *testing.T) {
	r := newRig(t, nil)
	r.wantLevel("sndload flat.wav 1 0\nsndloop 0\nclear", 8000, 8000)
	r.wantLevel("client.reset\nsndload ramp.wav 1 1\nsndplay 1", 735, 735)
	r.Want("sounds/0", "")
}

func TestPrivateSoundsGoWithTheirIDs(t *testing.T) {
	r := newRig(t, nil)
	var id int
	r.Client.Do(func() { id, _ = r.Client.TakeIDs() })
	r.wantLevel(fmt.Sprintf("sndload flat.wav 1 %d\nsndloop %[1]d\nsndload flat.wav 1 0", id), 8000, 8000)
	r.Client.Do(func() { _ = r.Client.ReleaseIDs([]int{id})(r.Client.Scene) })
	r.wantLevel("", 0, 0)
	r.Want("sounds", `{"0":{"seconds":0.1,"state":"stopped"}}`)
}

func TestAServersSoundsLeaveWithIt(t *testing.T) {
	r := newRig(t, nil)
	must(t, os.WriteFile(filepath.Join(r.Dir, "other.zstar"), []byte("sndload flat.wav 1 1\nsndloop 1\nsndloop 0\nnext\n"), 0o666))
	r.Send("sndload flat.wav 1 0\ncontact other.zstar\nnext")
	r.wantLevel("", 16000, 16000)
	r.wantLevel("decontact", 0, 0)
	r.Want("sounds", `{"0":{"seconds":0.1,"state":"stopped"}}`)
	r.WantErrors()
}

func TestTheFileGetsItsLength(t *testing.T) {
	for _, frames := range []int{0, 3} {
		file, err := os.Create(filepath.Join(t.TempDir(), "out.wav"))
		must(t, err)
		r := newRig(t, func(o *sound.Options) { o.Out = []io.Writer{file} })
		r.Frames(frames)
		r.Client.Close()
		data, err := os.ReadFile(file.Name())
		must(t, errors.Join(err, r.player.Err()))
		t.Cleanup(func() { file.Close() })
		size := uint32(4 * frame * frames)
		if len(data) != 44+int(size) || binary.LittleEndian.Uint32(data[4:]) != 36+size || binary.LittleEndian.Uint32(data[40:]) != size {
			t.Errorf("%d frames: %d bytes, starting % x", frames, len(data), data[:44])
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestAWriteErrorIsReportedOnce(t *testing.T) {
	r := newRig(t, func(o *sound.Options) { o.Out = []io.Writer{fullDisk{}} })
	r.Send("sndload flat.wav 1 0\nsndplay 0")
	r.Frames(6)
	r.WantErrors("writing the sound: no space left")
	r.wantState(0, "stopped")
}

func TestPitchAndStreams(t *testing.T) {
	r := newRig(t, nil)
	r.wantLevel("sndload ramp.wav 1 4\nsnd.pitch 4 2\nsndplay 4", 1466, 1466)
	r.hear("")
	r.wantState(4, "stopped")

	r.wantLevel("snd.stream 5 44100 2", 0, 0)
	if mix := r.hear("snd.write 5 [0.5 -0.5]\nsnd.write 5 [0.25 0]"); [3][2]int16(mix[:3]) != [3][2]int16{{16384, -16384}, {8192, 0}, {}} {
		t.Errorf("the stream starts with %v", mix[:3])
	}
	r.wantState(5, "playing")
	r.Send("snd.write 5 [1]\nsnd.write 4 [1]\nsnd.overlap 5\nsnd.stream 6 10")
	r.WantErrors("pairs of samples", "only a sound from snd.stream", "only one play", "the rate must be")
}
