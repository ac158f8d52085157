package format

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/runtime/scene"
)

func texture(t *testing.T, content string) *scene.Texture {
	t.Helper()
	got, err := Image(t.Context(), File{Data: []byte(content)}, scene.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	return got
}

// pixels returns a texture's rows from the top down.
func pixels(t *scene.Texture) (rows [][]color.NRGBA) {
	for y := range t.Image.Rect.Dy() {
		rows = append(rows, nil)
		for x := range t.Image.Rect.Dx() {
			rows[y] = append(rows[y], t.Image.NRGBAAt(x, y))
		}
	}
	return rows
}

// tga returns a picture of 2 by 2 with an ID of two bytes. A palette has 24-bit colours, numbered from 5.
func tga(kind, depth, descriptor uint8, palette, stored string) string {
	colorMap := pack(uint8(0), kind, [5]byte{})
	if palette != "" {
		colorMap = pack(uint8(1), kind, uint16(5), uint16(len(palette)/3), uint8(24))
	}
	return "\x02" + colorMap + pack([]uint16{0, 0, 2, 2}, depth, descriptor) + "id" + palette + stored
}

const (
	bgrRed, bgrGreen, bgrBlue, bgrWhite = "\x00\x00\xff", "\x00\xff\x00", "\xff\x00\x00", "\xff\xff\xff"
	tgaFooter                           = "\x00\x00\x00\x00TRUEVISION-XFILE.\x00"
)

var plainTGA = tga(2, 24, 0x20, "", bgrRed+bgrGreen+bgrBlue+bgrWhite)

func TestTGA(t *testing.T) {
	four := [][]color.NRGBA{{red, green}, {blue, white}}
	faint, black := color.NRGBA{R: 255, A: 51}, color.NRGBA{A: 255}
	extended := func(file string, alpha byte) string {
		return file + string(append(make([]byte, 494), alpha)) + pack(uint32(len(file))) + tgaFooter
	}
	for name, c := range map[string]struct {
		file string
		want [][]color.NRGBA
	}{
		"top left":      {plainTGA, four},
		"bottom left":   {tga(2, 24, 0, "", bgrBlue+bgrWhite+bgrRed+bgrGreen), four},
		"bottom right":  {tga(2, 24, 0x10, "", bgrWhite+bgrBlue+bgrGreen+bgrRed), four},
		"top right":     {tga(2, 24, 0x30, "", bgrGreen+bgrRed+bgrWhite+bgrBlue), four},
		"16 bits":       {tga(2, 16, 0x20, "", pack([]uint16{31 << 10, 31 << 5, 31, 0xffff})), four},
		"unused alpha":  {tga(2, 32, 0x28, "", bgrRed+"\x00"+bgrGreen+"\x00"+bgrBlue+"\x00"+bgrWhite+"\x00"), four},
		"mapped":        {tga(1, 8, 0x20, bgrWhite+bgrBlue+bgrGreen+bgrRed, "\x08\x07\x06\x05"), four},
		"mapped runs":   {tga(9, 8, 0x20, bgrWhite+bgrBlue+bgrGreen+bgrRed, "\x80\x08\x02\x07\x06\x05"), four},
		"run over rows": {tga(10, 32, 0x28, "", "\x82"+bgrRed+"\x33\x00"+bgrBlue+"\xff"), [][]color.NRGBA{{faint, faint}, {faint, blue}}},
		"grey":          {tga(3, 8, 0, "", "\x00\x00\xff\xff"), [][]color.NRGBA{{white, white}, {black, black}}},
		"premultiplied": {extended(tga(10, 32, 8, "", "\x83\x00\x00\x33\x33"), 4), [][]color.NRGBA{{faint, faint}, {faint, faint}}},
		"not an alpha":  {extended(tga(11, 16, 8, "", "\x83\xff\x33"), 2), [][]color.NRGBA{{white, white}, {white, white}}},
	} {
		equal(t, name, pixels(texture(t, c.file)), c.want)
	}
}

func TestAForeignTGAMustProveItself(t *testing.T) {
	for _, c := range []struct {
		file File
		want bool
	}{
		{File{Data: []byte(plainTGA + "secret")}, true},
		{File{Data: []byte(plainTGA + "secret"), Foreign: true, Extension: ".tga"}, true},
		{File{Data: []byte(plainTGA + "secret"), Foreign: true, Extension: ".db"}, false},
		{File{Data: []byte(plainTGA), Foreign: true}, true},
		{File{Data: []byte(plainTGA + "\x00\x00\x00\x00" + tgaFooter), Foreign: true}, true},
	} {
		if _, err := Image(t.Context(), c.file, scene.Limits{}); (err == nil) != c.want {
			t.Errorf("%q as %q: %v", c.file.Data, c.file.Extension, err)
		}
	}
}

const radianceHeader = "#?RADIANCE\n# a comment\nFORMAT=32-bit_rle_rgbe\n\n"

var radianceRuns = radianceHeader + "-Y 1 +X 8\n\x02\x02\x00\x08" + "\x88\x80" + "\x02\x40\x20\x86\x00" + "\x88\x00" + "\x87\x81\x01\x84"

func TestRadiance(t *testing.T) {
	greys := func(values ...float32) (rgb []float32) {
		for _, v := range values {
			rgb = append(rgb, v, v, v)
		}
		return rgb
	}
	const powers = "\x80\x80\x80\x81\x80\x80\x80\x82\x80\x80\x80\x83\x80\x80\x80\x84"
	for size, want := range map[string][]float32{
		"-Y 2 +X 2": greys(1, 2, 4, 8), "+Y 2 +X 2": greys(4, 8, 1, 2), "-Y 2 -X 2": greys(2, 1, 8, 4),
		"+X 2 -Y 2": greys(1, 4, 2, 8), "+X 2 +Y 2": greys(2, 8, 1, 4), "-X 2 +Y 2": greys(8, 2, 4, 1),
	} {
		equal(t, size, texture(t, radianceHeader+size+"\n"+powers).HighRange, want)
	}
	equal(t, "runs", texture(t, radianceRuns).HighRange,
		slices.Concat([]float32{1, 0.5, 0, 1, 0.25, 0}, slices.Repeat([]float32{1, 0, 0}, 5), []float32{8, 0, 0}))
	equal(t, "old runs and CR LF", texture(t, "#?RGBE\r\n\r\n-Y 1 +X 259\r\n\x80\x80\x80\x82\x01\x01\x01\x02\x01\x01\x01\x01").HighRange,
		slices.Repeat([]float32{2}, 3*259))
	equal(t, "XYZ", texture(t, "#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n-Y 1 +X 1\n\x80\x80\x80\x81").HighRange, greys(1))
}

func TestRadianceOfTheCorpus(t *testing.T) {
	data, err := os.ReadFile(corpus + "/models/spiaggia_di_mondello_1k.hdr")
	if err != nil {
		t.Skip("the corpus is not beside the repository")
	}
	got := texture(t, string(data))
	sun := slices.Index(got.HighRange, slices.Max(got.HighRange))
	if got.Image.Rect != image.Rect(0, 0, 1024, 512) || got.HighRange[sun] < 100 || sun > len(got.HighRange)/2 {
		t.Errorf("a picture of %v is brightest in row %d, with %v", got.Image.Rect, sun/3/1024, got.HighRange[sun])
	}
}

func TestBadTGAAndRadiance(t *testing.T) {
	small := scene.Limits{TextureSide: 100, Bytes: 100}
	for content, want := range map[string]string{
		plainTGA[:25]:                                           "byte 25: the TGA picture is cut short",
		tga(10, 24, 0, "", "\x80"+bgrRed):                       "byte 24: the TGA picture is cut short",
		tga(1, 8, 0, bgrRed, "\x05\x05\x05\x04"):                "not in its colour map",
		plainTGA[:13] + "\x01" + plainTGA[14:]:                  "limit of 100 pixels a side",
		tga(2, 9, 0, "", "12345678"):                            "not a PNG",
		"#?RADIANCE\nFORMAT=other\n":                            "line 2: the FORMAT",
		radianceHeader:                                          "line 4: the Radiance picture ends inside its header",
		radianceHeader + "-Y 1 +Y 1\n":                          "line 5: expected the Radiance picture's size",
		radianceHeader + "-Y 0 +X 1\n":                          "no pixels",
		radianceHeader + "-Y 1 +X 7\n":                          "limit of 100 bytes",
		radianceHeader + "-Y 1 +X 2\nabcd":                      "byte 61: the Radiance picture is cut short",
		radianceHeader + "-Y 1 +X 2\nabcd" + "\x01\x01\x01\x02": "byte 65: a run does not fit",
	} {
		if _, err := Image(t.Context(), File{Data: []byte(content)}, small); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}

func exif(order binary.ByteOrder, orientation uint16) string {
	data, _ := binary.Append([]byte(map[bool]string{true: "II", false: "MM"}[order == binary.LittleEndian]), order, struct {
		Magic          uint16
		Directory      uint32
		Entries        uint16
		Other          [6]uint16
		Tag, Type      uint16
		Count          uint32
		Value, Padding uint16
	}{Magic: 42, Directory: 8, Entries: 2, Tag: 0x112, Type: 3, Count: 1, Value: orientation})
	return string(data)
}

// photo returns a grey JPEG picture that is stored 2 wide and 1 high, and is to be turned.
func photo() string {
	var out bytes.Buffer
	_ = jpeg.Encode(&out, image.NewGray(image.Rect(0, 0, 2, 1)), nil)
	segment := "Exif\x00\x00" + exif(binary.LittleEndian, 6)
	return "\xff\xd8" + "\xff\xe1\x00\x05XMP" + "\xff\xff\xe1\x00" + string(rune(2+len(segment))) + segment + out.String()[2:]
}

func TestExifOrientation(t *testing.T) {
	stored := image.NewGray(image.Rect(0, 0, 3, 2))
	copy(stored.Pix, "abcdef")
	var out bytes.Buffer
	_ = png.Encode(&out, stored)
	const afterHeader = 33
	for orientation, want := range []string{"abc def", "abc def", "cba fed", "fed cba", "def abc", "ad be cf", "da eb fc", "fc eb da", "cf be ad", "abc def"} {
		chunk := []byte("eXIf" + exif(binary.BigEndian, uint16(orientation)))
		whole := binary.BigEndian.AppendUint32(slices.Clone(out.Bytes()[:afterHeader]), uint32(len(chunk)-4))
		whole = binary.BigEndian.AppendUint32(append(whole, chunk...), crc32.ChecksumIEEE(chunk))
		got := ""
		for _, row := range pixels(texture(t, string(whole)+out.String()[afterHeader:])) {
			for _, c := range row {
				got += string(rune(c.R))
			}
			got += " "
		}
		equal(t, fmt.Sprint("orientation ", orientation), got, want+" ")
	}

	tall, wide := image.Rect(0, 0, 1, 2), image.Rect(0, 0, 2, 1)
	equal(t, "JPEG", texture(t, photo()).Image.Rect, tall)
	m := mesh(t, objPoints+"mtllib m\nusemtl a\nf 1 2 3", "m", "newmtl a\nmap_Kd p", "p", photo())
	equal(t, "in MTL", m.Parts[0].Material.ColorMap.Texture.Image.Rect, tall)
	m = mesh(t, squareGLB(`, "material": 0`, `, "images": [{"uri": "p"}], "textures": [{"source": 0}],
		"materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]`), "p", photo())
	equal(t, "in glTF", m.Parts[0].Material.ColorMap.Texture.Image.Rect, wide)
}

func FuzzPicture(f *testing.F) {
	for _, seed := range []string{plainTGA, tga(9, 8, 0, bgrRed, "\x83\x05") + "\x00\x00\x00\x00" + tgaFooter, radianceRuns, photo(), picture(red)} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		got, err := Image(t.Context(), File{Data: data}, fuzzOptions.Limits)
		if err != nil {
			return
		}
		if n := got.Image.Rect.Dx() * got.Image.Rect.Dy(); n == 0 || len(got.Image.Pix) != 4*n || got.HighRange != nil && len(got.HighRange) != 3*n {
			t.Errorf("%v has %d bytes and %d values", got.Image.Rect, len(got.Image.Pix), len(got.HighRange))
		}
	})
}
