package stl

import (
	"bytes"
	"cmp"
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/zstar-go/zstar/runtime/format/internal/build"
	"github.com/zstar-go/zstar/runtime/format/internal/load"
	"github.com/zstar-go/zstar/runtime/format/internal/polygon"
	"github.com/zstar-go/zstar/runtime/scene"
)

// IsText reports whether text starts as a text file does.
func IsText(text []byte) bool {
	word, _ := load.CutWord(text)
	return is(word[:min(len(word), len("solid"))], "solid")
}

func is(word []byte, keyword string) bool {
	return len(word) == len(keyword) && bytes.EqualFold(word, []byte(keyword))
}

type textReader struct {
	job  *load.Job
	text []byte
	at   load.Place

	splitter      polygon.Splitter
	loop, corners []mgl64.Vec3
	outline       []mgl32.Vec3
}

// ReadText reads a text file, which may hold several solids.
func ReadText(job *load.Job, f load.File) (*scene.Mesh, error) {
	r := textReader{job: job, text: f.Data, at: load.Place{Name: f.Name, Line: 1}}
	if err := r.solids(); err != nil {
		return nil, r.at.Wrap(err)
	}
	corners, origin := build.Positions(r.corners)
	m, err := fromCorners(job, corners)
	if err != nil {
		return nil, r.at.Wrap(err)
	}
	m.Origin = origin
	return m, nil
}

func (r *textReader) word() (word []byte) {
	line := r.at.Line
	for len(r.text) > 0 && load.Space(r.text[0]) {
		if load.LineBreak(r.text, 0) {
			line++
		}
		r.text = r.text[1:]
	}
	if word, r.text = load.CutWord(r.text); len(word) > 0 {
		r.at.Line = line
	}
	return word
}

func (r *textReader) solids() error {
	// A solid's name, which may be any words, fills the rest of the line.
	nameLine, open := 0, false
	for {
		var err error
		switch word := r.word(); {
		case len(word) == 0 && open:
			return errors.New("the file ends before endsolid")
		case len(word) == 0:
			return nil
		case is(word, "facet") && (r.at.Line != nameLine || r.nextIs("normal")):
			open, nameLine, err = true, 0, r.facet()
		case r.at.Line == nameLine:
		case IsText(word):
			nameLine, open = r.at.Line, true
		case is(word[:min(len(word), len("endsolid"))], "endsolid"), is(word, "end_solid"), is(word, "end") && r.nextIs("solid"):
			nameLine, open = r.at.Line, false
		case is(word, "color"):
			nameLine = r.at.Line
		default:
			err = errors.New("expected facet or endsolid")
		}
		if err = cmp.Or(err, r.job.Work(1)); err != nil {
			return err
		}
	}
}

func (r *textReader) nextIs(keyword string) bool {
	word, _ := load.CutWord(r.text)
	return is(word, keyword)
}

// skipEnd passes over "endNAME", "end_NAME" or "end NAME", and reports whether one came next.
func (r *textReader) skipEnd(name string) bool {
	word, rest := load.CutWord(r.text)
	if len(word) < len("end") || !is(word[:len("end")], "end") {
		return false
	}
	ending, split := bytes.TrimPrefix(word[len("end"):], []byte("_")), len(word) == len("end")
	if split {
		ending, _ = load.CutWord(rest)
	}
	if !is(ending, name) {
		return false
	}
	if r.word(); split {
		r.word()
	}
	return true
}

func (r *textReader) facet() error {
	// The normal is skipped: it follows from the corners, and is often wrong or NaN.
	for words := 0; !r.nextIs("vertex"); words++ {
		if len(r.word()) == 0 {
			return errors.New("the file ends inside a facet")
		} else if words == 6 { // normal X Y Z outer loop
			return errors.New("expected vertex")
		}
	}
	r.loop = r.loop[:0]
	for r.nextIs("vertex") {
		r.word()
		var p mgl64.Vec3
		for k := range p {
			var err error
			if p[k], err = load.Coordinate(r.word()); err != nil {
				return err
			}
		}
		r.loop = append(r.loop, p)
		if err := cmp.Or(r.job.Fit(len(r.corners)/3+len(r.loop)-2, "triangles"), r.job.Work(3)); err != nil {
			return err
		}
	}
	// Tools split these words, or leave one of them out.
	if loop, facet := r.skipEnd("loop"), r.skipEnd("facet"); !loop && !facet {
		r.word()
		return errors.New("expected endloop and endfacet")
	}
	if len(r.loop) < 3 {
		r.job.Warn(r.at, "a facet with fewer than three vertices is left out")
		return nil
	}
	r.outline = r.outline[:0]
	for _, p := range r.loop {
		r.outline = append(r.outline, build.Narrow(p.Sub(r.loop[0])))
	}
	if slices.ContainsFunc(r.outline, build.Missing) {
		build.WarnMissing(r.job, r.at)
		return nil
	}
	triangles, err := r.splitter.Split(r.outline, r.job.Work)
	for _, t := range triangles {
		r.corners = append(r.corners, r.loop[t[0]], r.loop[t[1]], r.loop[t[2]])
	}
	return err
}
