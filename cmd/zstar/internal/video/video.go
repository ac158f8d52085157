// Package video writes a run's pictures as a film.
package video

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/zstar-go/zstar/runtime/disk/safefile"
)

// Rate is the frames in a second of a run.
const Rate = 60

// Film takes the frames of a run, each with the seconds since the first began.
type Film interface {
	// Wants reports whether a frame would be in the film, so that others need not be drawn.
	Wants(seconds float64) bool
	Add(picture *image.NRGBA, seconds float64) error
	// Finish puts the film in its place, with the sound of a WAV file if it can have any.
	Finish(sound io.Reader) error
	// Close removes its temporary files.
	Close()
}

// Check says why a name is not that of a film.
func Check(path string) error {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".gif", ".png", ".mp4", ".webm":
		return nil
	}
	return errors.New("its name must end in .gif, .mp4, .webm, or .png for numbered pictures")
}

// HasSound reports whether a film with a name can have any.
func HasSound(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return extension == ".mp4" || extension == ".webm"
}

// Create starts a film of pictures of one size, in the format that its name says.
func Create(path string, size image.Point) (Film, error) {
	if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("there is no folder %s", filepath.Dir(path))
	}
	switch strings.ToLower(filepath.Ext(path)) {
	case ".png":
		return &stills{path: path}, nil
	case ".gif":
		return createGIF(path)
	}
	return startFFmpeg(path, size)
}

// ticks returns how many of a film's pictures have begun by the end of a frame.
func ticks(seconds float64, rate int) int {
	return int(math.Ceil(seconds*float64(rate) - 0.25*float64(rate)/Rate))
}

// stills is a PNG file for each frame. Their numbers replace a %04d or the like in the name, or come before the extension.
type stills struct {
	path  string
	count int
}

var numberInName = regexp.MustCompile(`%\d{0,2}d`)

func (*stills) Wants(float64) bool     { return true }
func (*stills) Finish(io.Reader) error { return nil }
func (*stills) Close()                 {}

func (s *stills) Add(picture *image.NRGBA, _ float64) error {
	s.count++
	dir, name := filepath.Split(s.path)
	if numberInName.MatchString(name) {
		name = numberInName.ReplaceAllStringFunc(name, func(verb string) string { return fmt.Sprintf(verb, s.count) })
	} else {
		name = fmt.Sprintf("%s-%05d%s", strings.TrimSuffix(name, filepath.Ext(name)), s.count, filepath.Ext(name))
	}
	var data bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&data, picture); err != nil {
		return err
	}
	return safefile.Replace(dir+name, &data)
}
