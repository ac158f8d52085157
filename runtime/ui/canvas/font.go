package canvas

import (
	"bytes"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
)

// Font is one of the built-in Go fonts. They cover Latin, Greek, Cyrillic and
// common symbols. Any other character comes from the fallback, or shows as a box,
// as a control character does.
type Font uint8

// The fonts.
const (
	Regular Font = iota
	Bold
	Mono
)

type glyph struct {
	// font is nil for a box. Goroutines share it, which its outlines and advances
	// allow, since they use none of its caches. The shaper does, under its lock.
	font    *font.Face
	index   font.GID
	advance float32
	blank   bool
}

var missing = glyph{advance: boxAdvance}

func newGlyph(f *font.Face, index font.GID) glyph {
	return glyph{font: f, index: index, advance: f.HorizontalAdvance(index) / float32(f.Upem())}
}

type typeface map[rune]glyph

var typefaces = [...]func() typeface{
	Regular: lazyTypeface(goregular.TTF), Bold: lazyTypeface(gobold.TTF), Mono: lazyTypeface(gomono.TTF),
}

func (f Font) typeface() typeface { return typefaces[min(f, Mono)]() }

func lazyTypeface(ttf []byte) func() typeface {
	return sync.OnceValue(func() typeface {
		f, err := font.ParseTTF(bytes.NewReader(ttf))
		if err != nil {
			panic("canvas: a built-in font is broken: " + err.Error())
		}
		t := typeface{}
		for chars := f.Cmap.Iter(); chars.Next(); {
			if r, index := chars.Char(); index != 0 && unicode.IsGraphic(r) {
				g := newGlyph(f, index)
				g.blank = unicode.IsSpace(r)
				t[r] = g
			}
		}
		return t
	})
}

func (t typeface) glyph(r rune) glyph {
	if g, ok := t[r]; ok {
		return g
	}
	switch {
	case r == '\t' || unicode.Is(unicode.Zs, r):
		return t[' ']
	case unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		return glyph{blank: true}
	case !unicode.IsGraphic(r):
		return missing
	}
	return fallbackGlyph(r)
}

// fallback is shared, as the fonts are, since text is measured with no canvas at hand.
var fallback struct {
	sync.Mutex
	find   func(rune) (*font.Face, font.GID)
	glyphs map[rune]glyph
}

// SetFallback says where the characters come from that the built-in fonts lack. It is
// asked once for each, by one goroutine at a time, and returns nil if it has no font.
func SetFallback(find func(rune) (*font.Face, font.GID)) {
	shaper.Lock()
	defer shaper.Unlock()
	clear(shaper.lines)
	fallback.Lock()
	defer fallback.Unlock()
	fallback.find, fallback.glyphs = find, map[rune]glyph{}
}

func fallbackGlyph(r rune) glyph {
	fallback.Lock()
	defer fallback.Unlock()
	if fallback.find == nil {
		return missing
	}
	g, ok := fallback.glyphs[r]
	if !ok {
		g = missing
		if f, index := fallback.find(r); f != nil {
			g = newGlyph(f, index)
		}
		fallback.glyphs[r] = g
	}
	return g
}
