package format

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"math"
	"net/url"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/zstar-go/zstar/runtime/format/internal/load"
	"github.com/zstar-go/zstar/runtime/scene"
)

var (
	red   = color.NRGBA{R: 255, A: 255}
	green = color.NRGBA{G: 255, A: 255}
	blue  = color.NRGBA{B: 255, A: 255}
	white = color.NRGBA{R: 255, G: 255, B: 255, A: 255}
)

// open returns a file whose references are URLs within a file system.
func open(files fs.FS, name string) (File, error) {
	data, err := fs.ReadFile(files, name)
	return File{Name: name, Data: data, Open: func(ref string, _ bool) (File, error) {
		if _, encoded, ok := strings.Cut(ref, ";base64,"); ok {
			data, err := base64.StdEncoding.DecodeString(encoded)
			return File{Name: ref, Data: data}, err
		}
		u, err := url.Parse(ref)
		if err != nil {
			return File{}, err
		}
		return open(files, path.Join(path.Dir(name), u.Path))
	}}, err
}

// file returns the file "main". others are pairs of a name and content.
func file(content string, others ...string) File {
	files := fstest.MapFS{"main": {Data: []byte(content)}}
	for i := 0; i < len(others); i += 2 {
		files[others[i]] = &fstest.MapFile{Data: []byte(others[i+1])}
	}
	f, _ := open(files, "main")
	return f
}

// warned loads a file that must give one warning for each wanted prefix.
func warned(t *testing.T, f File, want ...string) *scene.Mesh {
	t.Helper()
	m, warnings, err := Mesh(t.Context(), f, Options{})
	if err != nil {
		t.Fatal(err)
	}
	if !cmp.Equal(warnings, want, cmpopts.EquateEmpty(), cmp.Comparer(func(a, b string) bool {
		return strings.HasPrefix(a, b) || strings.HasPrefix(b, a)
	})) {
		t.Errorf("warnings %q, want %q", warnings, want)
	}
	checkSound(t, m)
	return m
}

// mesh loads a file that must give no warning.
func mesh(t *testing.T, content string, others ...string) *scene.Mesh {
	t.Helper()
	return warned(t, file(content, others...))
}

func refused(t *testing.T, f File, o Options, want ...string) {
	t.Helper()
	_, _, err := Mesh(t.Context(), f, o)
	for _, part := range want {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("error %v, want one with %q", err, part)
		}
	}
}

// checkSound checks what holds of every mesh from a file.
func checkSound(t *testing.T, m *scene.Mesh) {
	t.Helper()
	ok := m.Has(m.Points...)
	for _, triangle := range m.Triangles {
		ok = ok && m.Has(triangle[:]...)
	}
	for _, line := range m.Lines {
		ok = ok && m.Has(line[:]...)
	}
	if !ok {
		t.Fatal("an index is out of range")
	}
	for _, list := range [][]mgl32.Vec3{m.Positions, m.Normals, m.CornerNormals} {
		for _, v := range list {
			ok = ok && load.Finite(v[:]...)
		}
	}
	for _, uv := range slices.Concat(m.UVs, m.UVs2, m.CornerUVs) {
		ok = ok && load.Finite(uv[:]...)
	}
	if !ok {
		t.Fatal("a value is not finite")
	}
	for _, n := range []int{len(m.CornerNormals), len(m.CornerUVs), len(m.CornerColors)} {
		if n != 0 && n != 3*len(m.Triangles) {
			t.Fatalf("%d corner values for %d triangles", n, len(m.Triangles))
		}
	}
	for i, p := range m.Parts {
		if p.First >= len(m.Triangles) || i > 0 && p.First <= m.Parts[i-1].First {
			t.Fatalf("part %d starts at %d", i, p.First)
		}
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-4), cmpopts.EquateEmpty(), cmpopts.IgnoreUnexported(scene.Mesh{}, scene.Model{}, scene.Piece{}, scene.Target{}, scene.Texture{})); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func measures(t *testing.T, m *scene.Mesh, area float64, box ...float32) {
	t.Helper()
	_, bounds, got := m.Measure()
	if math.Abs(got-area) > area*0.01 {
		t.Errorf("area %v, want %v", got, area)
	}
	bounds.Min, bounds.Max = bounds.Min.Add(m.Origin), bounds.Max.Add(m.Origin)
	equal(t, "box", append(bounds.Min[:], bounds.Max[:]...), box)
}

// picture returns a PNG of one column, from the top down.
func picture(colors ...color.NRGBA) string {
	img := image.NewNRGBA(image.Rect(0, 0, 1, len(colors)))
	for y, c := range colors {
		img.SetNRGBA(0, y, c)
	}
	var out bytes.Buffer
	_ = png.Encode(&out, img)
	return out.String()
}

func gzipped(content string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write([]byte(content))
	_ = w.Close()
	return out.String()
}
