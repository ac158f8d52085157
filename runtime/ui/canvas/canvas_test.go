package canvas

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-text/typesetting/font"

	"github.com/zstar-go/zstar/runtime/scene"
)

var (
	white = color.NRGBA{255, 255, 255, 255}
	mono  = Style{Font: Mono, Size: 10, Color: white}
)

func layout(c *Canvas) (all []Quad) {
	NewAtlas().Layout(c, func(quads []Quad, _ *scene.Texture) { all = append(all, quads...) })
	return all
}

func TestWrap(t *testing.T) {
	ten := mono.Measure("0123456789") + 0.01
	for text, want := range map[string][]string{
		"":                       {""},
		"one two three four":     {"one two", "three four"},
		"0123456789 next":        {"0123456789", "next"},
		"a\r\n\r\n  b":           {"a", "", "  b"},
		"abcdefghijklmnopqrstuv": {"abcdefghij", "klmnopqrst", "uv"},
		"ééééééééééé":            {"éééééééééé", "é"},
	} {
		if got := mono.Wrap(text, ten); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
	if got := mono.Truncate("a rather long line", ten); got != "a rather …" {
		t.Errorf("truncated to %q", got)
	}
}

func TestWrapFitsAndLosesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	pieces := []string{"a", "W", " ", " ", "\n", "é", "世", "\x00", "\xff", "\u200d", "word"}
	squeeze := strings.NewReplacer(" ", "", "\n", "")
	for range 2000 {
		var text string
		for range random.IntN(30) {
			text += pieces[random.IntN(len(pieces))]
		}
		width := random.Float32()*100 - 10
		lines := Style{}.Wrap(text, width)
		if squeeze.Replace(strings.Join(lines, "")) != squeeze.Replace(text) {
			t.Fatalf("%q became %q", text, lines)
		}
		for _, line := range lines {
			if len(Style{}.Clusters(line)) > 1 && (Style{}).Measure(line) > width {
				t.Fatalf("%q is wider than %v", line, width)
			}
		}
	}
}

func TestOddCharacters(t *testing.T) {
	c := New(500, 50, 1)
	c.Text(0, 0, "世\x1b\n\u202e\t", mono)
	quads := layout(c)
	if len(quads) != 3 || slices.ContainsFunc(quads, func(q Quad) bool { return q.Stroke == 0 || q.Shape.Y != quads[0].Shape.Y }) {
		t.Errorf("want three boxes on one line, got %+v", quads)
	}
	if mono.Measure("e\u0301") != mono.Measure("é") {
		t.Error("a combining accent was not composed")
	}
}

func TestFallbackGivesOnlyWhatTheFontsLack(t *testing.T) {
	w, asked := Bold.typeface()['W'], ""
	SetFallback(func(r rune) (*font.Face, font.GID) {
		if asked += string(r); r == '世' {
			return w.font, w.index
		}
		return nil, 0
	})
	defer SetFallback(nil)
	c := New(500, 50, 1)
	c.Text(0, 0, "世界\x1ba世界", mono)
	var boxes []bool
	for _, q := range layout(c) {
		boxes = append(boxes, q.Glyph.Empty())
	}
	if want := []bool{false, true, true, false, false, true}; !slices.Equal(boxes, want) || asked != "世界" {
		t.Errorf("boxes %v, want %v; the fallback was asked for %q", boxes, want, asked)
	}
	if got, want := (Style{}).Measure("世"), (Style{Font: Bold}).Measure("W"); got != want {
		t.Errorf("width %v, want the fallback's %v", got, want)
	}
}

func TestTextIsRasterisedAtScale(t *testing.T) {
	var heights [2]float32
	for i, scale := range []float32{1, 4} {
		c := New(100, 100, scale)
		c.Text(0, 0, "H", Style{Size: 30, Color: white})
		q := layout(c)[0]
		if heights[i] = q.Glyph.H; q.Shape.H != q.Glyph.H || q.Shape.W != q.Glyph.W {
			t.Errorf("the glyph is stretched at scale %v", scale)
		}
	}
	if heights[1] < 3.5*heights[0] {
		t.Errorf("heights %v", heights)
	}
}

// More glyphs than the atlas holds must each be right while they are drawn.
func TestFullAtlasIsReused(t *testing.T) {
	pictures := func(a *Atlas, c *Canvas) (all [][]byte, runs int) {
		a.Layout(c, func(quads []Quad, _ *scene.Texture) {
			runs++
			for _, q := range quads {
				var pixels []byte
				for y := range int(q.Glyph.H) {
					pixels = append(pixels, a.Image.Pix[a.Image.PixOffset(int(q.Glyph.X), int(q.Glyph.Y)+y):][:int(q.Glyph.W)]...)
				}
				all = append(all, pixels)
			}
		})
		return all, runs
	}
	c, atlas := New(500, 500, 1), NewAtlas()
	for i := range 100 {
		c.Text(0, 0, "@", Style{Size: float32(200 + i), Color: white})
	}
	got, runs := pictures(atlas, c)
	if runs < 2 || len(got) != 100 || !atlas.Dirty.In(image.Rect(0, 0, atlasSide, atlasSide)) {
		t.Fatalf("%d glyphs in %d runs", len(got), runs)
	}
	for i, picture := range got {
		c.Reset(500, 500, 1)
		c.Text(0, 0, "@", Style{Size: float32(200 + i), Color: white})
		if alone, _ := pictures(NewAtlas(), c); !bytes.Equal(alone[0], picture) {
			t.Fatalf("glyph %d differs from itself alone", i)
		}
	}
}

func TestClipAndEqual(t *testing.T) {
	draw := func(x float32) *Canvas {
		c := New(100, 100, 2)
		restore := c.Clip(Rect{10, 10, 20, 20})
		c.Fill(Rect{x, 0, 100, 15}, 0, white)
		c.Text(50, 50, "clipped", mono)
		restore()
		c.Text(50, 50, "shown", mono)
		return c
	}
	c := draw(0)
	if got := layout(c)[0].Visible; got != (Rect{20, 20, 40, 10}) || !slices.Equal(c.Texts(), []string{"shown"}) {
		t.Errorf("visible %v, texts %q", got, c.Texts())
	}
	var copied Canvas
	copied.CopyFrom(c)
	if !c.Equal(draw(0)) || !c.Equal(&copied) || c.Equal(draw(1)) || c.Equal(nil) {
		t.Error("Equal is wrong")
	}
}

func TestAbsurdValues(t *testing.T) {
	odd := []float32{0, -1, 1e-30, 5, 1e9, 1e38, float32(math.Inf(1)), float32(math.NaN())}
	c := New(100, 100, 2)
	for _, a := range odd {
		for _, b := range odd {
			c.Text(-a, -a, "Ag世", Style{Size: b, Color: white})
			c.Stroke(Rect{-a, 0, b, 50}, a, b, white)
		}
	}
	for _, q := range layout(c) {
		if q.Visible.Intersect(Rect{0, 0, 200, 200}) != q.Visible {
			t.Fatalf("%+v is off the canvas", q)
		}
	}
}
