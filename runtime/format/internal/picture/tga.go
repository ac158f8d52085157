package picture

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"slices"
)

// The kinds of TGA picture. Each may have runLength added.
const (
	mapped    = 1
	trueColor = 2
	grey      = 3
	runLength = 8
)

const (
	tgaSignature   = "TRUEVISION-XFILE.\x00"
	tgaFooterBytes = 8 + len(tgaSignature)
)

var colorDepths = []uint8{15, 16, 24, 32}

type tgaHeader struct {
	IDLength, HasMap, Kind uint8
	MapFirst, MapLength    uint16
	MapDepth               uint8
	_, _, Width, Height    uint16
	Depth, Descriptor      uint8
}

// TGA is a file that starts as a TGA picture does.
type TGA struct {
	Width, Height int

	header tgaHeader
	file   []byte
	// palette and pixels are where those start in the file.
	palette, pixels int
}

// OpenTGA reports whether a file's header is that of a TGA picture. The format has no
// signature, so other files can have such a header by chance.
func OpenTGA(file []byte) (t TGA, ok bool) {
	h := &t.header
	size, err := binary.Decode(file, binary.LittleEndian, h)
	const interleaved = 0xc0
	if err != nil || h.HasMap > 1 || h.Width == 0 || h.Height == 0 || h.Descriptor&interleaved != 0 ||
		h.HasMap == 1 && !slices.Contains(colorDepths, h.MapDepth) {
		return t, false
	}
	t.Width, t.Height, t.file, t.palette = int(h.Width), int(h.Height), file, size+int(h.IDLength)
	t.pixels = t.palette + int(h.HasMap)*int(h.MapLength)*wholeBytes(h.MapDepth)
	switch h.Kind &^ runLength {
	case mapped:
		return t, h.HasMap == 1 && (h.Depth == 8 || h.Depth == 16)
	case trueColor:
		return t, slices.Contains(colorDepths, h.Depth)
	case grey:
		return t, h.Depth == 8 || h.Depth == 16
	}
	return t, false
}

func wholeBytes(bits uint8) int { return (int(bits) + 7) / 8 }

// Proven reports whether the file can be nothing else: it ends with the signature of the
// format's second version, or just where its pixels do.
func (t TGA) Proven() bool {
	if bytes.HasSuffix(t.file, []byte(tgaSignature)) {
		return true
	}
	end, err := t.runs(func([]byte, int) {})
	return err == nil && end == len(t.file)
}

// runs calls visit with each run of stored pixels and how often it repeats, and returns
// where the last one ends. A run may go on into the next row, as many writers have it.
func (t TGA) runs(visit func(stored []byte, repeat int)) (end int, err error) {
	size, at := wholeBytes(t.header.Depth), t.pixels
	for left := t.Width * t.Height; left > 0; {
		count, repeat := left, 1
		if t.header.Kind&runLength != 0 && at < len(t.file) {
			if count = min(left, int(t.file[at]&0x7f)+1); t.file[at]&0x80 != 0 {
				count, repeat = 1, count
			}
			at++
		}
		if at+count*size > len(t.file) {
			return 0, fmt.Errorf("byte %d: the TGA picture is cut short", len(t.file))
		}
		visit(t.file[at:][:count*size], repeat)
		at, left = at+count*size, left-count*repeat
	}
	return at, nil
}

// Decode returns the picture, upright.
func (t TGA) Decode() (*image.NRGBA, error) {
	if _, err := t.runs(func([]byte, int) {}); err != nil { // before any memory is spent
		return nil, err
	}
	img := image.NewNRGBA(image.Rect(0, 0, t.Width, t.Height))
	pix, size, inPalette := img.Pix[:0], wholeBytes(t.header.Depth), true
	_, _ = t.runs(func(stored []byte, repeat int) {
		for ; len(stored) > 0; stored = stored[size:] {
			c, ok := t.color(stored[:size])
			inPalette = inPalette && ok
			for range repeat {
				pix = append(pix, c[:]...)
			}
		}
	})
	if !inPalette {
		return nil, fmt.Errorf("byte %d: a pixel of the TGA picture is not in its colour map", t.palette)
	}
	t.settleAlpha(pix)
	const fromRight, fromTop = 0x10, 0x20
	return Orientation{FlipX: t.header.Descriptor&fromRight != 0, FlipY: t.header.Descriptor&fromTop == 0}.Apply(img), nil
}

func (t *TGA) color(p []byte) (rgba [4]byte, ok bool) {
	h := &t.header
	switch h.Kind &^ runLength {
	case grey:
		if len(p) == 2 {
			return [4]byte{p[0], p[0], p[0], p[1]}, true
		}
		return [4]byte{p[0], p[0], p[0], 255}, true
	case mapped:
		index, size := int(p[0])-int(h.MapFirst), wholeBytes(h.MapDepth)
		if len(p) == 2 {
			index += int(p[1]) << 8
		}
		if index < 0 || index >= int(h.MapLength) {
			return rgba, false
		}
		p = t.file[t.palette+index*size:][:size]
	}
	switch len(p) {
	case 4:
		return [4]byte{p[2], p[1], p[0], p[3]}, true
	case 3:
		return [4]byte{p[2], p[1], p[0], 255}, true
	}
	bits := binary.LittleEndian.Uint16(p)
	rgba = [4]byte{FiveBits(bits >> 10), FiveBits(bits >> 5), FiveBits(bits), 255}
	if alphaBits := h.Descriptor & 0x0f; alphaBits == 1 && bits>>15 == 0 {
		rgba[3] = 0
	}
	return rgba, true
}

// FiveBits widens the five lowest bits of v to a channel of eight.
func FiveBits(v uint16) uint8 { return uint8((v&31*255 + 15) / 31) }

// settleAlpha decides what the fourth channel means. Writers that have no use for it
// fill it with zeros, whatever their header says.
func (t TGA) settleAlpha(pix []byte) {
	meaning, used := t.alphaMeaning(), false
	for i := 3; i < len(pix) && !used; i += 4 {
		used = pix[i] != 0
	}
	for p := range slices.Chunk(pix, 4) {
		if !used || meaning < straightAlpha {
			p[3] = 255
		} else if meaning == premultipliedAlpha && p[3] > 0 {
			for k := range 3 {
				p[k] = uint8(min(255, (255*int(p[k])+int(p[3])/2)/int(p[3])))
			}
		}
	}
}

// The "attributes types" that are opacities. Lower ones are no alpha at all.
const straightAlpha, premultipliedAlpha = 3, 4

// alphaMeaning returns the attributes type of the extension area, which few files have.
func (t TGA) alphaMeaning() byte {
	const extensionBytes = 495
	if footer := len(t.file) - tgaFooterBytes; footer > 0 && bytes.HasSuffix(t.file, []byte(tgaSignature)) {
		if at := int64(binary.LittleEndian.Uint32(t.file[footer:])); at > 0 && at+extensionBytes <= int64(footer) {
			return t.file[at+extensionBytes-1]
		}
	}
	return straightAlpha
}
