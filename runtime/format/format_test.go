package format

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"io"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/image/bmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/zstar-go/zstar/runtime/scene"
)

func fixture(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

var textFixtures = []string{"scene97.wrl", "scene1.wrl", "dart.obj", "wedge.stl", "tile.ply", "triangle.gltf"}

func TestWaysOfSaving(t *testing.T) {
	for name, save := range map[string]func(string) string{
		"CR LF":          strings.NewReplacer("\n", "\r\n").Replace,
		"CR":             strings.NewReplacer("\n", "\r").Replace,
		"tabs":           strings.NewReplacer(" ", "\t").Replace,
		"no-break":       strings.NewReplacer(" ", "\u00a0").Replace,
		"trailing blank": strings.NewReplacer("\n", " \n").Replace,
		"no last break":  strings.TrimSpace,
		"blank lines":    func(s string) string { return "\n\n" + s + "\n\n" },
		"mark":           func(s string) string { return "\ufeff" + s },
		"gzip":           gzipped,
		"padded gzip":    func(s string) string { return gzipped(s) + "\n" },
		"gzip in two":    func(s string) string { return gzipped(s[:9]) + gzipped(s[9:]) },
		"UTF-16": func(s string) string {
			s, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
			return s
		},
	} {
		for _, f := range textFixtures {
			t.Run(name+"/"+f, func(t *testing.T) { equal(t, "mesh", mesh(t, save(fixture(t, f))), mesh(t, fixture(t, f))) })
		}
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	opened := 0
	endless := File{Name: "0", Data: []byte(v97 + `Switch { whichChoice 0 choice Inline { url "next" } }`)}
	endless.Open = func(string, bool) (File, error) {
		if opened++; opened == 3 {
			cancel()
		}
		return File{Name: strings.Repeat("a", opened), Data: endless.Data, Open: endless.Open}, nil
	}
	if _, _, err := Mesh(ctx, endless, Options{}); !errors.Is(err, context.Canceled) || opened != 3 {
		t.Errorf("error %v after %d files", err, opened)
	}
}

func TestFilesAreFetchedTogetherAndOnce(t *testing.T) {
	var waiting sync.WaitGroup
	waiting.Add(2)
	both := make(chan struct{})
	go func() { waiting.Wait(); close(both) }()
	f := File{Name: "main", Data: []byte(v97 + `Inline { url "a" } Inline { url "b" } Inline { url "a" }`), Open: func(ref string, _ bool) (File, error) {
		waiting.Done()
		select {
		case <-both:
			return File{Name: ref, Data: []byte(v97 + box)}, nil
		case <-time.After(time.Minute):
			return File{}, errors.New("fetched alone")
		}
	}}
	measures(t, warned(t, f), 72, -1, -1, -1, 1, 1, 1)
}

func TestImage(t *testing.T) {
	img := image.NewRGBA(image.Rect(0, 0, 3, 2))
	draw.Draw(img, img.Rect, image.NewUniform(white), image.Point{}, draw.Src)
	for name, encode := range map[string]func(io.Writer) error{
		"JPEG": func(w io.Writer) error { return jpeg.Encode(w, img, nil) },
		"GIF":  func(w io.Writer) error { return gif.Encode(w, img, nil) },
		"BMP":  func(w io.Writer) error { return bmp.Encode(w, img) },
	} {
		var data bytes.Buffer
		if err := encode(&data); err != nil {
			t.Fatal(err)
		}
		got, err := Image(t.Context(), File{Data: data.Bytes()}, scene.DefaultLimits())
		if err != nil {
			t.Fatal(name, err)
		}
		equal(t, name, got.Image.Pix, img.Pix)
		if _, err := Image(t.Context(), File{Data: data.Bytes()[:data.Len()-8]}, scene.DefaultLimits()); err == nil {
			t.Errorf("a truncated %s is accepted", name)
		}
	}
	faint := color.NRGBA{R: 200, A: 3}
	got, err := Image(t.Context(), File{Data: []byte(picture(faint, blue))}, scene.DefaultLimits())
	if err != nil || !got.Translucent || got.Image.NRGBAAt(0, 0) != faint {
		t.Errorf("PNG: %v, %v", got, err)
	}
	webp, _ := base64.StdEncoding.DecodeString("UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==")
	if got, err := Image(t.Context(), File{Data: webp}, scene.DefaultLimits()); err != nil || got.Image.Rect != image.Rect(0, 0, 1, 1) {
		t.Errorf("WebP: %v, %v", got, err)
	}
}

func TestBadImages(t *testing.T) {
	const frame = "\xff\xd8\xff\xe0\x00\x07JFIF\x00\xff\xc2\x00\x0b\x08\x20\x00\x20\x00\x01\x01\x11\x00"
	for data, want := range map[string]string{
		"<html>":                             "not a PNG, JPEG",
		"GIF89a\xff\xff\xff\xff\x00\x00\x00": "limit of 8192 pixels a side",
		frame + strings.Repeat("\xff\xda\x00\x08", 99): "too many scans",
	} {
		if _, err := Image(t.Context(), File{Data: []byte(data)}, scene.DefaultLimits()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}
