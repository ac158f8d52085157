package sysfont

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goitalic"
	"golang.org/x/image/font/gofont/goregular"
)

func TestFindsThePlainestFontThatWorks(t *testing.T) {
	var found []fontscan.Footprint
	add := func(data []byte, style font.Style, weight font.Weight, runes string) {
		f := fontscan.Footprint{Aspect: font.Aspect{Style: style, Weight: weight, Stretch: font.StretchNormal}}
		f.Location.File = filepath.Join(t.TempDir(), "font.ttf")
		if err := os.WriteFile(f.Location.File, data, 0o600); err != nil {
			t.Fatal(err)
		}
		for _, r := range runes {
			f.Runes.Add(r)
		}
		found = append(found, f)
	}
	add(goitalic.TTF, font.StyleItalic, font.WeightNormal, "abc")
	add(gobold.TTF, font.StyleNormal, font.WeightBold, "ab")
	add(goregular.TTF[:500], font.StyleNormal, font.WeightNormal, "abcd")
	add(goregular.TTF, font.StyleNormal, font.WeightNormal, "a 世")
	list := rank(found)
	l := Library{func() []*candidate { return list }}

	// The space has no outline, and the index is wrong about 世.
	for r, want := range map[rune]int{'a': 3, 'b': 1, 'c': 0, 'd': -1, ' ': -1, '世': -1} {
		got := -1
		if f, _ := l.Find(r); f != nil {
			at := list[slices.IndexFunc(list, func(c *candidate) bool { return c.font == f })].Location
			got = slices.IndexFunc(found, func(f fontscan.Footprint) bool { return f.Location == at })
		}
		if got != want {
			t.Errorf("%q is from font %d, want %d", r, got, want)
		}
	}
}
