package script

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/d5/tengo/v2"
)

// maxDisplay is the most bytes of values that are printed at once.
const maxDisplay = 16_000

// display writes values for the console, with a separator between them. Unlike
// Tengo's own printing it sorts maps, stops early, and survives a cycle.
func display(separator string, values ...tengo.Object) (string, error) {
	var p printer
	for i, value := range values {
		if i > 0 {
			p.write(separator)
		}
		if text, ok := value.(*tengo.String); ok {
			p.write(text.Value)
		} else {
			p.print(value)
		}
	}
	if p.full() {
		return strings.ToValidUTF8(p.text.String()[:maxDisplay], "") + "…", p.err
	}
	return p.text.String(), p.err
}

type printer struct {
	text strings.Builder
	// open holds the value being printed, and those that it is inside.
	open []tengo.Object
	err  error
}

func (p *printer) full() bool { return p.text.Len() > maxDisplay }

func (p *printer) write(text string) {
	if !p.full() {
		p.text.WriteString(clip(text))
	}
}

// clip drops the part of a text that is sure not to be shown.
func clip[T string | []byte](text T) string { return string(text[:min(len(text), maxDisplay+1)]) }

func (p *printer) print(value tengo.Object) {
	if len(p.open) > maxNesting || slices.Contains(p.open, value) {
		p.err = errors.New("the value contains itself, or nests too deeply to print")
	}
	if p.full() || p.err != nil {
		return
	}
	p.open = append(p.open, value)
	defer func() { p.open = p.open[:len(p.open)-1] }()

	if list, ok := elements(value); ok {
		p.sequence("[", "]", len(list), func(i int) { p.print(list[i]) })
		return
	}
	if table, ok := entries(value); ok {
		keys := slices.Sorted(maps.Keys(table))
		p.sequence("{", "}", len(keys), func(i int) {
			p.write(clip(keys[i]) + ": ")
			p.print(table[keys[i]])
		})
		return
	}
	switch value := value.(type) {
	case *tengo.Error:
		p.write("error: ")
		p.print(value.Value)
	case *tengo.String:
		p.write(strconv.Quote(clip(value.Value)))
	case *buffer:
		p.write("z.buffer(" + strconv.Quote(clip(value.Value)) + ")")
	case *tengo.Bytes:
		p.write("bytes(" + strconv.Quote(clip(value.Value)) + ")")
	default:
		p.write(value.String())
	}
}

func (p *printer) sequence(left, right string, length int, item func(i int)) {
	p.write(left)
	for i := 0; i < length && !p.full() && p.err == nil; i++ {
		if i > 0 {
			p.write(", ")
		}
		item(i)
	}
	p.write(right)
}
