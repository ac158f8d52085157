package codec

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"

	"github.com/zstar-go/zstar/runtime/audio/pipe"
)

const (
	maxChannels = 8
	// blockFrames is the shortest frame of layer III, since a read that meets the end of
	// an MP3 may be lost whole.
	blockFrames = 576
)

// clip is a recording, with its channels folded down to two at most.
type clip struct {
	data   []byte
	loop   bool
	file   *sndfile
	frames int64
	block  []float32
}

func openClip(data []byte, request pipe.Request) (track, error) {
	data = trim(data)
	file, err := openSndfile(data)
	if err != nil {
		return nil, err
	}
	c := &clip{data: data, loop: request.Loop, file: file, frames: file.frames}
	c.block = make([]float32, blockFrames*min(file.channels, maxChannels))
	if file.channels > maxChannels {
		err = fmt.Errorf("the clip has more than the limit of %d channels", maxChannels)
	} else if !request.Again {
		err = c.check()
	}
	if err != nil {
		c.close()
		return nil, err
	}
	return c, nil
}

// check refuses a file that lacks its end, and finds its length if it gives none.
func (c *clip) check() error {
	switch {
	case lacksSamples(c.file.log()):
		return errCutShort
	case c.frames < 0 && c.file.container == formatOgg: // its last page tells its length
		return errCutShort
	case c.frames < 0:
		for c.frames = 0; ; {
			n, err := c.file.read(c.block)
			if err != nil {
				return err
			}
			if c.frames += int64(n); n == 0 {
				return c.rewind()
			}
		}
	case c.file.container == formatFLAC && c.frames > 0:
		if !c.file.seek(c.frames - 1) {
			return errCutShort
		}
		return c.rewind()
	}
	return nil
}

var errCutShort = errors.New("the clip is cut short")

// sizeNote is how libsndfile logs the stated and true sizes of the samples of a WAV,
// AIFF or AU file. It has no other way to tell that they differ.
var sizeNote = regexp.MustCompile(`(?m)^ *(?:data|SSND|Data Size) *: (\d+) \(should be (\d+)\)`)

func lacksSamples(log string) bool {
	// Some writers count the header in, and those that write to a pipe state a size
	// of about 2 or 4 GiB.
	const slack, unknown = 64, 0x7f000000
	sizes := sizeNote.FindStringSubmatch(log)
	if sizes == nil {
		return false
	}
	stated, _ := strconv.ParseInt(sizes[1], 10, 64)
	present, _ := strconv.ParseInt(sizes[2], 10, 64)
	return stated > present+slack && stated < unknown
}

// rewind opens the file again, because not every encoding can seek.
func (c *clip) rewind() error {
	file, err := openSndfile(c.data)
	if err == nil {
		c.file.close()
		c.file = file
	}
	return err
}

func (c *clip) info() pipe.Info {
	return pipe.Info{Rate: int32(c.file.rate), Channels: int32(min(c.file.channels, 2)), Frames: max(c.frames, 0)}
}

func (c *clip) read(samples []float32) (n int, err error) {
	channels, rewound := min(c.file.channels, 2), false
	for n < len(samples) {
		frames, err := c.file.read(c.block[:min((len(samples)-n)/channels, blockFrames)*c.file.channels])
		switch {
		case err != nil:
			return 0, err
		case frames > 0:
			c.fold(samples[n:], c.block[:frames*c.file.channels])
			n, rewound = n+frames*channels, false
		case !c.loop || rewound:
			return n, nil
		default:
			if err := c.rewind(); err != nil {
				return 0, err
			}
			rewound = true
		}
	}
	return n, nil
}

// The usual order of speakers for each number of channels: front Left, Right and
// Centre, left and right at the side or back, and - for low-frequency effects.
var (
	waveLayouts = [maxChannels + 1]string{3: "LRC", "LRlr", "LRClr", "LRC-lr", "LRC-Clr", "LRC-lrlr"}
	oggLayouts  = [maxChannels + 1]string{3: "LCR", "LRlr", "LCRlr", "LCRlr-", "LCRlrC-", "LCRlrlr-"}
)

const halfPower = math.Sqrt2 / 2

var speakerGains = [128][2]float32{'L': {1, 0}, 'R': {0, 1}, 'C': {halfPower, halfPower}, 'l': {halfPower, 0}, 'r': {0, halfPower}}

// fold copies frames, mixing surround channels into left and right.
func (c *clip) fold(to, from []float32) {
	layout := waveLayouts[c.file.channels]
	if c.file.container == formatOgg {
		layout = oggLayouts[c.file.channels]
	}
	if layout == "" {
		copy(to, from)
		return
	}
	for ; len(from) > 0; to, from = to[2:], from[len(layout):] {
		to[0], to[1] = 0, 0
		for i, speaker := range layout {
			to[0] += from[i] * speakerGains[speaker][0]
			to[1] += from[i] * speakerGains[speaker][1]
		}
	}
}

func (c *clip) close() { c.file.close() }
