package codec_test

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/plugins/codec"
	"github.com/zstar-go/zstar/plugins/sandbox"
	"github.com/zstar-go/zstar/runtime/audio"
)

var decoder = audio.NewDecoder(codec.Start)

func TestMain(m *testing.M) {
	sandbox.Main(map[string]func(io.ReadWriter) error{codec.Kind: codec.Serve})
	defer decoder.Close()
	m.Run()
}

// These files are written by runtime/audio/testdata/generate.
var (
	clips = strings.Fields("ima.wav ms.wav gsm.wav alaw.wav ulaw.wav tone.au tone.aif tone.ogg opus.ogg tone.flac tone.mp3")
	songs = strings.Fields("note.mod note.s3m note.xm note.it")
)

func fixture(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("../../runtime/audio/testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func load(t *testing.T, data []byte, song bool) *audio.Sound {
	t.Helper()
	sound, err := decoder.Load(t.Context(), audio.File{Data: data, Song: song})
	if err != nil {
		t.Fatal(err)
	}
	return sound
}

func render(t *testing.T, sound *audio.Sound, loop bool, seconds float64) [][2]float64 {
	t.Helper()
	var mixer audio.Mixer
	voice := mixer.Play(sound, loop, audio.Gain{1, 1})
	defer voice.Stop()
	out := make([][2]float64, int(math.Round(seconds*audio.Rate)))
	mixer.Mix(out, true)
	if _, err := voice.Ended(); err != nil {
		t.Error(err)
	}
	return out
}

func rms(samples [][2]float64) (sum float64) {
	for _, s := range samples {
		sum += s[0]*s[0] + s[1]*s[1]
	}
	return math.Sqrt(sum / float64(2*len(samples)))
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %g, want %g", what, got, want)
	}
}

// wav returns a file of a WAVE format, 1 for integers and 3 for floats.
func wav(format, bits, channels, rate int, samples any) (file []byte) {
	data, _ := binary.Append(nil, binary.LittleEndian, samples)
	frame := channels * bits / 8
	for _, field := range []any{
		[]byte("RIFF"), uint32(36 + len(data)), []byte("WAVEfmt "), uint32(16), []uint16{uint16(format), uint16(channels)},
		[]uint32{uint32(rate), uint32(rate * frame)}, []uint16{uint16(frame), uint16(bits)}, []byte("data"), uint32(len(data)), data,
	} {
		file, _ = binary.Append(file, binary.LittleEndian, field)
	}
	return file
}

func TestClipsKeepTheirLengthPitchAndLevel(t *testing.T) {
	for _, name := range clips {
		for _, song := range []bool{false, true} {
			t.Run(name, func(t *testing.T) {
				sound := load(t, fixture(t, name), song)
				near(t, "the length", sound.Seconds(), 0.53, 0.04) // some encodings fill their last block
				out, rises := render(t, sound, false, 0.45)[audio.Rate/5:], 0.0
				near(t, "the RMS", rms(out), math.Sqrt2/4, 0.02)
				for i, s := range out {
					if s[0] != s[1] {
						t.Fatalf("sample %d of a mono clip is %v", i, s)
					}
					if i > 0 && out[i-1][0] < 0 && s[0] >= 0 {
						rises++
					}
				}
				near(t, "the pitch", 4*rises, 440, 4)
			})
		}
	}
}

func TestPlainWAVsAreExact(t *testing.T) {
	for name, file := range map[string][]byte{
		"8-bit":  wav(1, 8, 2, 44100, []byte{192, 96}),
		"16-bit": wav(1, 16, 2, 44100, []int16{1 << 14, -1 << 13}),
		"24-bit": wav(1, 24, 2, 44100, []byte{0, 0, 0x40, 0, 0, 0xe0}),
		"32-bit": wav(1, 32, 2, 44100, []int32{1 << 30, -1 << 29}),
		"float":  wav(3, 32, 2, 44100, []float32{0.5, -0.25}),
		"double": wav(3, 64, 2, 44100, []float64{0.5, -0.25}),
		"5.1":    wav(3, 32, 6, 44100, []float32{0.5, -0.25, 0, 1, 0, 0}),
	} {
		got := render(t, load(t, file, false), false, 2.0/audio.Rate)
		if want := [][2]float64{{0.5, -0.25}, {}}; !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
	centre := render(t, load(t, wav(3, 32, 6, 44100, []float32{0, 0, 1, 0, 0, 0}), false), false, 1.0/audio.Rate)
	near(t, "a centre channel's RMS", rms(centre), math.Sqrt2/2, 1e-6)
}

func TestSongsAreStreamedAndLoop(t *testing.T) {
	for _, name := range songs {
		for _, song := range []bool{false, true} {
			t.Run(name, func(t *testing.T) {
				sound := load(t, fixture(t, name), song)
				near(t, "the length", sound.Seconds(), 1.28, 0.001)
				once, looped := render(t, sound, false, 2), render(t, sound, true, 4)
				level := rms(once[:audio.Rate])
				if !sound.Streamed() || level < 0.02 || rms(once[audio.Rate*129/100:]) != 0 {
					t.Errorf("streamed %v, RMS %g, and then %g", sound.Streamed(), level, rms(once[audio.Rate*129/100:]))
				}
				for piece := range slices.Chunk(looped, 441) {
					near(t, "the loop's RMS", rms(piece), level, level/4)
				}
			})
		}
	}
}

func TestLoopsHaveNoSeam(t *testing.T) {
	// Whole waves of 100 samples, at a rate that is resampled.
	for _, frames := range []int{100, 100_000, 2_097_200} {
		const rate = 768000
		samples := make([]float32, frames)
		for i := range samples {
			samples[i] = float32(math.Cos(2 * math.Pi * float64(i) / 100))
		}
		sound := load(t, wav(3, 32, 1, rate, samples), false)
		if sound.Streamed() != (frames > 100_000) {
			t.Errorf("%d frames: streamed is %v", frames, sound.Streamed())
		}
		// Each sample of a pure tone follows from the two before it.
		out, factor := render(t, sound, true, 3), 2*math.Cos(2*math.Pi*rate/audio.Rate/100)
		near(t, "the RMS", rms(out), math.Sqrt2/2, 1e-3)
		for i := 2; i < len(out); i++ {
			if want := factor*out[i-1][0] - out[i-2][0]; math.Abs(out[i][0]-want) > 1e-3 {
				t.Fatalf("%d frames: sample %d is %g, want %g", frames, i, out[i][0], want)
			}
		}
	}
}

func TestFilesThatGiveNoLength(t *testing.T) {
	flac := fixture(t, "tone.flac")
	clear(flac[22:26]) // the count of samples in STREAMINFO
	near(t, "a FLAC's length", load(t, flac, false).Seconds(), 0.5, 0)
	for _, size := range []uint32{0x7ffff000, 0xffffffff, 2*4000 + 44} {
		file := wav(1, 16, 1, 8000, make([]int16, 4000))
		binary.LittleEndian.PutUint32(file[40:], size)
		near(t, "a WAV's length", load(t, file, false).Seconds(), 0.5, 0)
	}
}

func TestAnMP3WithNoLengthPlaysToItsEnd(t *testing.T) {
	// After its Xing header, the file has 9 frames of 576 samples at varying bit rates.
	const header, seconds = 288, 9 * 576.0 / 8000
	for _, copies := range []int{2, 40} {
		frames := fixture(t, "tone.mp3")[header:]
		sound := load(t, append(bytes.Repeat(frames, copies), frames[:50]...), false)
		near(t, "the length", sound.Seconds(), seconds*float64(copies), 1e-9)
		out := render(t, sound, false, sound.Seconds())
		near(t, "the last copy's RMS", rms(out[len(out)*(copies-1)/copies:]), 0.31, 0.02)
	}
}

func TestTagsChangeNothing(t *testing.T) {
	front := append([]byte("ID3\x03\x00\x00\x00\x08\x00\x00"), make([]byte, 8<<14)...)
	back := append([]byte("TAG"), make([]byte, 125)...)
	for _, name := range clips {
		data := fixture(t, name)
		tagged := slices.Concat(data, back)
		switch name {
		case "tone.flac":
			tagged = slices.Concat(front, tagged)
		case "tone.mp3":
			tagged = slices.Concat(front, make([]byte, 99), tagged)
		}
		if !slices.Equal(render(t, load(t, tagged, false), false, 0.49), render(t, load(t, data, false), false, 0.49)) {
			t.Errorf("%s sounds different with tags", name)
		}
	}
}

func TestEmptyClip(t *testing.T) {
	sound := load(t, wav(1, 16, 1, 8000, []int16{}), false)
	near(t, "the length", sound.Seconds(), 0, 0)
	near(t, "the loop's RMS", rms(render(t, sound, true, 0.1)), 0, 0)
}

func TestBadFilesAreRefused(t *testing.T) {
	refused := func(name string, data []byte, want string) {
		t.Helper()
		_, err := decoder.Load(t.Context(), audio.File{Data: data, Song: slices.Contains(songs, name)})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s, %d bytes: got %v, want %q", name, len(data), err, want)
		}
	}
	refused("empty", nil, "empty")
	refused("text", bytes.Repeat([]byte("<html>Not found</html>\n"), 200), "not a sound file")
	refused("slow", wav(1, 16, 1, 1, make([]int16, 99)), "sample rate is outside the limits")
	refused("fast", wav(1, 16, 1, 1<<30, make([]int16, 99)), "sample rate is outside the limits")
	refused("wide", wav(1, 16, 100, 8000, make([]int16, 100)), "limit of 8 channels")
	refused("no channels", wav(1, 16, 0, 8000, make([]int16, 99)), "damaged")
	endless := fixture(t, "tone.flac")
	endless[21] |= 0xf
	refused("endless", endless, "cut short")
	for _, name := range clips {
		data := fixture(t, name)
		refused(name, data[:30], "")
		if name == "tone.mp3" { // a row of frames, which may end after any
			near(t, "a cut MP3's length", load(t, data[:len(data)*3/4], false).Seconds(), 0.3, 0.15)
			continue
		}
		refused(name, data[:len(data)*3/4], "cut short")
		refused(name, data[:len(data)-100], "cut short")
	}
	for _, name := range songs {
		refused(name, fixture(t, name)[:100], "")
	}
}

func TestDamagedFilesCostNothingElse(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range slices.Concat(clips, songs) {
		for range 4 {
			data := fixture(t, name)
			for range 4 {
				data[random.IntN(1+random.IntN(len(data)))] = byte(random.Int())
			}
			if sound, err := decoder.Load(t.Context(), audio.File{Data: data}); err == nil {
				near(t, name+"'s RMS", rms(render(t, sound, true, 0.05)), 0, 32)
			}
		}
		load(t, fixture(t, name), false)
	}
}
