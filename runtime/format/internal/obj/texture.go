package obj

import (
	"regexp"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/format/internal/load"
	"github.com/zstar-go/zstar/runtime/scene"
)

// textureMap is a statement that names a picture, with its options. Its zero value names none.
type textureMap struct {
	mention
	offset, scale [3]float32
	clamp         bool
	// strength is that of bumps, and channel the letter of the one to read, or "".
	strength float32
	channel  string
	// ignored is an option that would have changed the picture, or "".
	ignored string
}

// trailingOptions finds those that some tools write after the file's name.
var trailingOptions = regexp.MustCompile(`\s-(bm|o|s|mm|clamp|imfchan)\s+\S.*$`)

func readMap(rest []byte, at load.Place) textureMap {
	t := textureMap{scale: [3]float32{1, 1, 1}, strength: 1}
	rest = t.readOptions(rest)
	if span := trailingOptions.FindIndex(rest); span != nil {
		if after := t; name(after.readOptions(rest[span[0]:])) == "" {
			t, rest = after, rest[:span[0]]
		}
	}
	t.mention = mention{name(rest), at}
	return t
}

// readOptions returns what follows them.
func (t *textureMap) readOptions(rest []byte) []byte {
	for {
		option, after := load.CutWord(rest)
		word, afterWord := load.CutWord(after)
		switch option := strings.ToLower(string(option)); option {
		case "-o":
			rest = cutNumbers(after, t.offset[:])
		case "-s":
			rest = cutNumbers(after, t.scale[:])
		case "-bm":
			strength := []float32{1}
			rest = cutNumbers(after, strength)
			t.strength = strength[0]
		case "-mm":
			baseAndGain := [2]float32{0, 1}
			if rest = cutNumbers(after, baseAndGain[:]); baseAndGain != [2]float32{0, 1} {
				t.ignored = option
			}
		case "-t":
			var turbulence [3]float32
			if rest = cutNumbers(after, turbulence[:]); turbulence != [3]float32{} {
				t.ignored = option
			}
		case "-clamp":
			rest, t.clamp = afterWord, strings.EqualFold(string(word), "on")
		case "-imfchan":
			rest, t.channel = afterWord, strings.ToLower(string(word))
		case "-blendu", "-blendv", "-boost", "-texres", "-cc", "-type", "-colorspace":
			rest = afterWord
		default:
			return rest
		}
	}
}

// cutNumbers fills values as far as numbers follow, and returns what comes after those.
func cutNumbers(rest []byte, values []float32) []byte {
	for i := range values {
		word, after := load.CutWord(rest)
		v, err := load.Float(word)
		if err != nil {
			break
		}
		values[i], rest = v, after
	}
	return rest
}

// channels are by their letters in -imfchan. Green stands in for luminance, which is the default.
var channels = map[string]scene.Channel{"r": scene.Red, "b": scene.Blue, "m": scene.Alpha}

// open returns the map, or warns and returns one with no texture. isData is false for the colour map.
func (t textureMap) open(job *load.Job, library load.File, isData bool) scene.Map {
	if t.name == "" {
		return scene.Map{}
	}
	texture, err := job.OpenTextureByName(library, t.name, load.PictureOptions{KeepColors: isData})
	if err != nil {
		job.Warn(t.at, "texture %s: %v", load.Quote(t.name), err)
		return scene.Map{}
	}
	if t.ignored != "" {
		job.Warn(t.at, "the option %s is ignored", t.ignored)
	}
	m := scene.Map{Texture: texture, Sampler: scene.Clamping(t.clamp, t.clamp)}
	if channel, ok := channels[t.channel]; isData && ok {
		m.Channel = channel
	} else if isData {
		m.Channel = scene.Green
	}
	if transform := mgl32.Translate2D(t.offset[0], t.offset[1]).Mul3(mgl32.Scale2D(t.scale[0], t.scale[1])); transform != mgl32.Ident3() {
		m.Transform = transform
	}
	return m
}
