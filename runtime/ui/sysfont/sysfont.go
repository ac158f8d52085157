// Package sysfont finds, among the system's fonts, the characters that the
// built-in ones lack.
package sysfont

import (
	"cmp"
	"io"
	"log"
	"math"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
)

// Library is the system's fonts. They are not looked at until a character is asked
// for, and then only those that have it are read. It is for one goroutine.
type Library struct {
	list func() []*candidate
}

type candidate struct {
	fontscan.Footprint
	// font is nil if the file was opened and is of no use.
	font   *font.Face
	opened bool
}

// New returns a library that keeps its index of the fonts in a folder.
func New(cacheDir string) *Library {
	return &Library{sync.OnceValue(func() []*candidate {
		// With no list, characters show as boxes, as they do with no font.
		found, _ := fontscan.SystemFonts(log.New(io.Discard, "", 0), cacheDir)
		return rank(found)
	})}
}

// rank puts first the fonts that look most like the built-in ones.
func rank(found []fontscan.Footprint) []*candidate {
	list := make([]*candidate, len(found))
	for i, f := range found {
		list[i] = &candidate{Footprint: f}
	}
	slices.SortStableFunc(list, func(a, b *candidate) int { return cmp.Compare(a.oddness(), b.oddness()) })
	return list
}

func (c *candidate) oddness() float64 {
	oddness := math.Abs(float64(c.Aspect.Weight-font.WeightNormal))/100 + 10*math.Abs(float64(c.Aspect.Stretch-font.StretchNormal))
	if c.Aspect.Style == font.StyleItalic {
		oddness += 10
	}
	if !strings.Contains(c.Family, "sans") || strings.Contains(c.Family, "mono") {
		oddness++
	}
	return oddness
}

// Find returns a font with an outline for a character, and its glyph, or else nil.
func (l *Library) Find(r rune) (*font.Face, font.GID) {
	for _, c := range l.list() {
		if !c.Runes.Contains(r) || !c.open() {
			continue
		}
		if index, ok := c.font.Cmap.Lookup(r); ok {
			// Fonts of coloured emoji have pictures in place of outlines.
			if outline, _ := c.font.GlyphDataOutline(index); len(outline.Segments) > 0 {
				return c.font, index
			}
		}
	}
	return nil, 0
}

func (c *candidate) open() bool {
	if !c.opened {
		c.opened = true
		c.font, _ = readFont(c.Location) // another font may have the character
	}
	return c.font != nil
}

// readFont reads one font of a file, which may hold many large ones.
func readFont(at fontscan.Location) (*font.Face, error) {
	file, err := os.Open(at.File)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	fonts, err := opentype.NewLoaders(file)
	if err != nil {
		return nil, err
	}
	if int(at.Index) >= len(fonts) {
		return nil, os.ErrNotExist
	}
	f, err := font.NewFont(fonts[at.Index])
	if err != nil {
		return nil, err
	}
	return font.NewFace(f), nil
}
