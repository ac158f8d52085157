// Package picture reads what Go's image packages do not: TGA, Radiance and Exif's orientation.
package picture

import (
	"bytes"
	"encoding/binary"
	"image"
)

// Orientation says how stored pixels must be moved for a picture to be upright. Its zero
// value leaves them as they are.
type Orientation struct {
	// Transposed swaps rows with columns. The flips come after that.
	Transposed, FlipX, FlipY bool
}

// Apply returns img upright. Its rows must have no padding.
func (o Orientation) Apply(img *image.NRGBA) *image.NRGBA {
	pix, width, height := orient(o, img.Pix, img.Rect.Dx(), img.Rect.Dy(), 4)
	return &image.NRGBA{Pix: pix, Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}
}

// orient returns upright pixels of some channels each, and their width and height.
func orient[T any](o Orientation, pix []T, width, height, channels int) ([]T, int, int) {
	if o == (Orientation{}) {
		return pix, width, height
	}
	first, right, down := 0, channels, channels*width
	if o.Transposed {
		width, height, right, down = height, width, down, right
	}
	if o.FlipX {
		first, right = first+(width-1)*right, -right
	}
	if o.FlipY {
		first, down = first+(height-1)*down, -down
	}
	out := make([]T, 0, len(pix))
	for y := range height {
		for x := range width {
			out = append(out, pix[first+y*down+x*right:][:channels]...)
		}
	}
	return out, width, height
}

// exifOrientations are by the value of Exif's tag.
var exifOrientations = map[uint16]Orientation{
	2: {FlipX: true},
	3: {FlipX: true, FlipY: true},
	4: {FlipY: true},
	5: {Transposed: true},
	6: {Transposed: true, FlipX: true},
	7: {Transposed: true, FlipX: true, FlipY: true},
	8: {Transposed: true, FlipY: true},
}

const exifPrefix = "Exif\x00\x00"

// ExifOrientation returns that of a JPEG, PNG or WebP file. Damaged Exif data counts as none.
func ExifOrientation(file []byte) Orientation {
	const orientationTag, entryBytes = 0x0112, 12
	tiff := bytes.TrimPrefix(findExif(file), []byte(exifPrefix))
	if len(tiff) < 8 {
		return Orientation{}
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := tiff[min(int64(order.Uint32(tiff[4:])), int64(len(tiff)-2)):]
	entries := directory[2:]
	for i := range min(int(order.Uint16(directory)), len(entries)/entryBytes) {
		if entry := entries[i*entryBytes:]; order.Uint16(entry) == orientationTag {
			return exifOrientations[order.Uint16(entry[8:])]
		}
	}
	return Orientation{}
}

func findExif(file []byte) []byte {
	switch {
	case bytes.HasPrefix(file, []byte("\xff\xd8")):
		return jpegExif(file[2:])
	case bytes.HasPrefix(file, []byte("\x89PNG")) && len(file) > 8:
		const checksum = 4
		for rest := file[8:]; len(rest) >= 8; {
			size := int64(binary.BigEndian.Uint32(rest))
			if string(rest[4:8]) == "eXIf" {
				return rest[8:min(8+size, int64(len(rest)))]
			}
			rest = rest[min(8+size+checksum, int64(len(rest))):]
		}
	case bytes.HasPrefix(file, []byte("RIFF")) && len(file) > 12:
		for rest := file[12:]; len(rest) >= 8; {
			size := int64(binary.LittleEndian.Uint32(rest[4:]))
			if string(rest[:4]) == "EXIF" {
				return rest[8:min(8+size, int64(len(rest)))]
			}
			rest = rest[min(8+size+size%2, int64(len(rest))):]
		}
	}
	return nil
}

// jpegExif looks through the segments before the first scan.
func jpegExif(rest []byte) []byte {
	const fill, application1, startOfScan = 0xff, 0xe1, 0xda
	for len(rest) >= 4 && rest[0] == 0xff && rest[1] != startOfScan {
		if rest[1] == fill {
			rest = rest[1:]
			continue
		}
		end := max(4, min(2+int(binary.BigEndian.Uint16(rest[2:])), len(rest)))
		if rest[1] == application1 && bytes.HasPrefix(rest[4:end], []byte(exifPrefix)) {
			return rest[4:end]
		}
		rest = rest[end:]
	}
	return nil
}
