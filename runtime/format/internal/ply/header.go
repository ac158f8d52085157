// Package ply reads the Stanford polygon format, as text or in either byte order.
package ply

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/zstar-go/zstar/runtime/format/internal/load"
)

const (
	maxHeaderLines = 10_000
	maxProperties  = 1000
)

// header is what comes before the data.
type header struct {
	// order is nil for text.
	order    binary.ByteOrder
	elements []element
	textures []texture
}

// element is a table, such as that of the vertices.
type element struct {
	name       string
	count      int
	properties []property
	at         load.Place
}

// property is a column of a table.
type property struct {
	name   string
	number numberType
	// length is the type of a list's length, and zero if this is no list.
	length numberType
}

type numberType struct {
	bytes         int
	signed, float bool
}

var numberTypes = map[string]numberType{
	"char": {1, true, false}, "int8": {1, true, false}, "uchar": {1, false, false}, "uint8": {1, false, false},
	"short": {2, true, false}, "int16": {2, true, false}, "ushort": {2, false, false}, "uint16": {2, false, false},
	"int": {4, true, false}, "int32": {4, true, false}, "uint": {4, false, false}, "uint32": {4, false, false},
	"int64": {8, true, false}, "uint64": {8, false, false},
	"float": {4, true, true}, "float32": {4, true, true}, "double": {8, true, true}, "float64": {8, true, true},
}

var byteOrders = map[string]binary.ByteOrder{"ascii": nil, "binary_little_endian": binary.LittleEndian, "binary_big_endian": binary.BigEndian}

// texture is a picture that a comment names.
type texture struct {
	name string
	at   load.Place
}

const byteOrderMark = "\ufeff"

// Is reports whether data starts as a PLY file does.
func Is(data []byte) bool {
	word, _ := load.CutWord(bytes.TrimPrefix(data[:min(len(data), 1000)], []byte(byteOrderMark)))
	return bytes.EqualFold(word, []byte("ply"))
}

// IsBinary reports whether data is a PLY file that must not be taken for text.
func IsBinary(data []byte) bool {
	if !Is(data) {
		return false
	}
	h, _, _ := readHeader(data, &load.Place{})
	return h.order != nil
}

// readHeader returns the header and what follows it. It leaves at on the last line that it read.
func readHeader(data []byte, at *load.Place) (h header, body []byte, err error) {
	hasFormat, loneCR := false, false
	for body = data; len(body) > 0; {
		start := body
		var line []byte
		if line, body = load.CutLine(body); at.Line == 0 {
			loneCR = len(body) > 0 && start[len(line)] == '\r'
		}
		keyword, rest := load.CutWord(line)
		words := strings.Fields(strings.ToLower(string(rest[:min(len(rest), 1000)])))
		switch at.Line++; strings.ToLower(string(keyword)) {
		case "format":
			if len(words) > 0 {
				h.order, hasFormat = byteOrders[words[0]]
			}
		case "element":
			err = h.addElement(words, *at)
		case "property":
			err = h.addProperty(words)
		case "comment":
			if word, name := load.CutWord(rest); bytes.EqualFold(word, []byte("TextureFile")) {
				h.textures = append(h.textures, texture{string(bytes.TrimSpace(name)), *at})
			}
		case "end_header":
			if !hasFormat {
				return h, nil, errors.New("the header must give the format: ascii, binary_little_endian or binary_big_endian")
			}
			// Where lines end in CR alone, an LF after the last is the first byte of the data.
			if loneCR && bytes.HasSuffix(line, []byte("\r")) {
				body = start[len(line):]
			}
			return h, body, nil
		default: // Tools write remarks without "comment".
		}
		if at.Line > maxHeaderLines {
			err = load.Limit("%d lines in a header", maxHeaderLines)
		}
		if err != nil {
			return h, nil, err
		}
	}
	return h, nil, errors.New("the file ends before end_header")
}

func (h *header) addElement(words []string, at load.Place) error {
	if len(words) >= 2 {
		if count, err := strconv.ParseUint(words[1], 10, 31); err == nil {
			h.elements = append(h.elements, element{name: words[0], count: int(count), at: at})
			return nil
		}
	}
	return errors.New("expected an element's name and its count, from 0 to 2147483647")
}

func (h *header) addProperty(words []string) error {
	if len(h.elements) == 0 {
		return errors.New("a property comes before any element")
	}
	var p property
	switch isList := len(words) > 0 && words[0] == "list"; {
	case isList && len(words) >= 4 && numberTypes[words[1]].bytes > 0:
		p = property{words[3], numberTypes[words[2]], numberTypes[words[1]]}
	case !isList && len(words) >= 2:
		p = property{name: words[1], number: numberTypes[words[0]]}
	}
	e := &h.elements[len(h.elements)-1]
	if e.properties = append(e.properties, p); len(e.properties) > maxProperties {
		return load.Limit("%d properties of an element", maxProperties)
	}
	if p.number.bytes == 0 {
		return errors.New(`expected a type and a name, as in "property float x" or "property list uchar int vertex_indices"`)
	}
	return nil
}

// find returns the index of the first property with one of the names, or -1.
func (e *element) find(list bool, names ...string) int {
	for _, name := range names {
		for i, p := range e.properties {
			if p.name == name && (p.length.bytes > 0) == list {
				return i
			}
		}
	}
	return -1
}

// findAll returns the indices of the single numbers that go by one of some sets of names, such
// as "nx ny nz", or nil.
func (e *element) findAll(sets ...string) []int {
	for _, set := range sets {
		var found []int
		for name := range strings.FieldsSeq(set) {
			found = append(found, e.find(false, name))
		}
		if slices.Min(found) >= 0 {
			return found
		}
	}
	return nil
}
