package video

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"io"
	"os"
	"slices"

	"github.com/zstar-go/zstar/runtime/disk/safefile"
)

const gifRate = 30

// gifFilm writes each picture as it comes, where image/gif would keep them all in memory.
type gifFilm struct {
	path string
	file *os.File
	// count is the thirtieths of a second that have been written.
	count int
	// shown is what the film shows by now, before its colours are reduced.
	shown []byte
}

func createGIF(path string) (Film, error) {
	file, err := os.CreateTemp("", "zstar-video-")
	if err != nil {
		return nil, err
	}
	os.Remove(file.Name()) // where an open file can do without its name, a kill leaves nothing
	return &gifFilm{path: path, file: file}, nil
}

func (g *gifFilm) Wants(seconds float64) bool { return ticks(seconds, gifRate) > g.count }

func (g *gifFilm) Add(picture *image.NRGBA, seconds float64) error {
	// Delays are in hundredths of a second, and their sum must not drift.
	hundredths := func(count int) int { return (count*100 + gifRate - 1) / gifRate }
	count := max(ticks(seconds, gifRate), g.count+1)
	reduced := reduce(picture)
	g.leaveOutSame(picture, reduced)
	var alone bytes.Buffer
	if err := gif.EncodeAll(&alone, &gif.GIF{Image: []*image.Paletted{reduced}, Delay: []int{hundredths(count) - hundredths(g.count)}}); err != nil {
		return err
	}
	// A file of one picture is a header, the picture with its own palette, and a last byte.
	const headerSize, loopForEver = 13, "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	data := alone.Bytes()
	part := data[headerSize : len(data)-1]
	if g.count == 0 {
		part = bytes.Join([][]byte{data[:headerSize], part}, []byte(loopForEver))
	}
	g.count = count
	_, err := g.file.Write(part)
	return err
}

// leaveOutSame makes the pixels transparent that have hardly changed, which packs far better.
func (g *gifFilm) leaveOutSame(picture *image.NRGBA, reduced *image.Paletted) {
	const unnoticed = 3
	if g.shown == nil {
		g.shown = slices.Clone(picture.Pix)
		return
	}
	transparent := uint8(len(reduced.Palette))
	reduced.Palette = append(reduced.Palette, color.RGBA{})
	for i := range reduced.Pix {
		was, now := g.shown[4*i:][:3], picture.Pix[4*i:][:3]
		if slices.EqualFunc(was, now, func(a, b byte) bool { return max(a, b)-min(a, b) <= unnoticed }) {
			reduced.Pix[i] = transparent
		} else {
			copy(was, now)
		}
	}
}

func (g *gifFilm) Finish(io.Reader) error {
	if _, err := g.file.WriteString(";"); err != nil {
		return err
	}
	if _, err := g.file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	return safefile.Replace(g.path, g.file)
}

func (g *gifFilm) Close() {
	g.file.Close()
	os.Remove(g.file.Name())
}
