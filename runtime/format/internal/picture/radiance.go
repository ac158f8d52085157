package picture

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
)

// Radiance is a high-range picture in Radiance's .hdr format, whose header has been read.
type Radiance struct {
	// Width and Height are those of the stored rows, which may be the picture's columns.
	Width, Height int

	orientation Orientation
	xyz         bool
	file        []byte
	at          int
}

// IsRadiance reports whether a file has the format's signature.
func IsRadiance(file []byte) bool {
	return bytes.HasPrefix(file, []byte("#?RADIANCE")) || bytes.HasPrefix(file, []byte("#?RGBE"))
}

var resolution = regexp.MustCompile(`^([-+][XY]) +(\d{1,9}) +([-+][XY]) +(\d{1,9})$`)

// OpenRadiance reads a file's header.
func OpenRadiance(file []byte) (*Radiance, error) {
	r := &Radiance{file: file}
	number, blank := 0, false
	for line := range bytes.Lines(file) {
		r.at, number, line = r.at+len(line), number+1, bytes.TrimSpace(line)
		switch format, isFormat := bytes.CutPrefix(line, []byte("FORMAT=")); {
		case len(line) == 0:
			blank = true
		case blank:
			size := resolution.FindSubmatch(line)
			if size == nil || size[1][1] == size[3][1] {
				return nil, fmt.Errorf(`line %d: expected the Radiance picture's size, as in "-Y 512 +X 1024"`, number)
			}
			r.Height, _ = strconv.Atoi(string(size[2]))
			r.Width, _ = strconv.Atoi(string(size[4]))
			// Y runs up the picture.
			r.orientation = Orientation{line[1] == 'X', bytes.Contains(line, []byte("-X")), bytes.Contains(line, []byte("+Y"))}
			return r, nil
		case isFormat:
			name := string(bytes.TrimSpace(format))
			if r.xyz = name == "32-bit_rle_xyze"; !r.xyz && name != "32-bit_rle_rgbe" {
				return nil, fmt.Errorf("line %d: the FORMAT of a Radiance picture must be 32-bit_rle_rgbe or 32-bit_rle_xyze", number)
			}
		}
	}
	return nil, fmt.Errorf("line %d: the Radiance picture ends inside its header", number)
}

// Decode returns the linear red, green and blue of the upright picture, top row first.
func (r *Radiance) Decode() (rgb []float32, width, height int, err error) {
	var scales [256]float32
	for exponent := 1; exponent < len(scales); exponent++ {
		scales[exponent] = float32(math.Ldexp(1, exponent-136))
	}
	row := make([][4]byte, r.Width)
	rgb = make([]float32, 0, 3*r.Width*r.Height)
	for range r.Height {
		if err := r.readRow(row); err != nil {
			return nil, 0, 0, fmt.Errorf("byte %d: %w", r.at, err)
		}
		for _, p := range row {
			scale := scales[p[3]]
			a, b, c := float32(p[0])*scale, float32(p[1])*scale, float32(p[2])*scale
			if r.xyz { // to sRGB's primaries, from the format's white of equal energy
				a, b, c = 2.6897*a-1.2759*b-0.4138*c, -1.0221*a+1.9783*b+0.0438*c, 0.0612*a-0.2245*b+1.1633*c
			}
			rgb = append(rgb, a, b, c)
		}
	}
	rgb, width, height = orient(r.orientation, rgb, r.Width, r.Height, 3)
	return rgb, width, height, nil
}

var (
	errRadianceShort = errors.New("the Radiance picture is cut short")
	errRadianceRun   = errors.New("a run does not fit its row of the Radiance picture")
)

// take returns the next n bytes, or nil if the file has fewer.
func (r *Radiance) take(n int) []byte {
	if r.at += n; r.at > len(r.file) {
		r.at = len(r.file)
		return nil
	}
	return r.file[r.at-n : r.at]
}

// readRow reads a row in either of the format's run-length codes. The usual one starts
// with 2, 2 and the width, and has each channel by itself.
func (r *Radiance) readRow(row [][4]byte) error {
	start := r.file[r.at:]
	if len(row) < 8 || len(start) < 4 || start[0] != 2 || start[1] != 2 || start[2] >= 0x80 {
		return r.readPixels(row)
	}
	if int(start[2])<<8|int(start[3]) != len(row) {
		return errors.New("a row of the Radiance picture has the wrong width")
	}
	r.at += 4
	for channel := range 4 {
		for rest := row; len(rest) > 0; {
			code := r.take(1)
			if code == nil {
				return errRadianceShort
			}
			count, stored := int(code[0]), int(code[0])
			if count > 128 {
				count, stored = count-128, 1
			}
			if count == 0 || count > len(rest) {
				return errRadianceRun
			}
			values := r.take(stored)
			if values == nil {
				return errRadianceShort
			}
			for i := range count {
				rest[i][channel] = values[min(i, stored-1)]
			}
			rest = rest[count:]
		}
	}
	return nil
}

// readPixels reads whole pixels. One of 1, 1, 1 and N repeats the one before it N times,
// and each such pixel in a row holds eight higher bits of the count.
func (r *Radiance) readPixels(row [][4]byte) error {
	for x, shift := 0, 0; x < len(row); {
		p := r.take(4)
		if p == nil {
			return errRadianceShort
		}
		if x == 0 || p[0] != 1 || p[1] != 1 || p[2] != 1 {
			row[x], x, shift = [4]byte(p), x+1, 0
			continue
		}
		count := int(p[3]) << shift
		if shift += 8; shift > 24 || count > len(row)-x {
			return errRadianceRun
		}
		for range count {
			row[x], x = row[x-1], x+1
		}
	}
	return nil
}
