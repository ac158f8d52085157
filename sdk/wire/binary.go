package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// The binary encoding is specified in docs/binary.md.

const (
	// codes holds each Kind's letter in a header, at the Kind's index.
	codes = "-ifsbIF"
	// wordCode is a number that keeps its spelling.
	wordCode = 'w'
	// A header is remembered while there is room, unless it is long.
	maxHeaders    = 4096
	maxHeaderArgs = 64
)

// header is what the binary encoding sends only once.
type header struct {
	name  *string // nil if the header was refused
	codes string
}

// binaryEncoder holds the headers that have been sent.
type binaryEncoder struct {
	tags map[string]uint64
	key  []byte
	// The latest message's header is kept, since most messages have the same. Its tag may be 0.
	lastName  string
	lastCodes []byte
	lastTag   uint64
}

func (e *binaryEncoder) append(out []byte, m Message) []byte {
	// The size comes first. With room for a guess at it, the rest seldom has to move.
	start := len(out)
	out = binary.AppendUvarint(out, uint64(Size(m)))
	body := len(out)
	if e.repeats(m) {
		out = binary.AppendUvarint(out, e.lastTag)
	} else {
		out = e.appendHeader(out, m)
	}
	for i := range m.args {
		out = appendBinaryArg(out, &m.args[i])
	}
	if size := len(out) - body; size < 0x80 && body == start+1 {
		out[start] = byte(size)
		return out
	}
	var size [binary.MaxVarintLen64]byte
	return slices.Replace(out, start, body, binary.AppendUvarint(size[:0], uint64(len(out)-body))...)
}

// repeats reports whether m has the header of the message before it.
func (e *binaryEncoder) repeats(m Message) bool {
	if e.lastTag == 0 || len(m.args) != len(e.lastCodes) || m.Name() != e.lastName {
		return false
	}
	for i := range m.args {
		if code(&m.args[i]) != e.lastCodes[i] {
			return false
		}
	}
	return true
}

func (e *binaryEncoder) appendHeader(out []byte, m Message) []byte {
	e.key = appendHeaderKey(e.key[:0], m)
	tag := e.tags[string(e.key)]
	e.lastName, e.lastCodes, e.lastTag = m.Name(), e.key[len(e.key)-len(m.args):], tag
	if out = binary.AppendUvarint(out, tag); tag != 0 {
		return out
	}
	if len(e.tags) < maxHeaders && len(m.args) <= maxHeaderArgs {
		e.tags[string(e.key)] = uint64(len(e.tags) + 1)
	}
	return append(out, e.key...)
}

func appendHeaderKey(out []byte, m Message) []byte {
	out = binary.AppendUvarint(appendSized(out, m.Name()), uint64(len(m.args)))
	for i := range m.args {
		out = append(out, code(&m.args[i]))
	}
	return out
}

func code(a *arg) byte {
	if a.raw != nil && (a.kind == Int || a.kind == Float) {
		return wordCode
	}
	return codes[a.kind]
}

func appendSized[T string | []byte](out []byte, data T) []byte {
	return append(binary.AppendUvarint(out, uint64(len(data))), data...)
}

func appendBinaryArg(out []byte, a *arg) []byte {
	switch code(a) {
	case 'i':
		return binary.AppendVarint(out, a.i)
	case 'f':
		return binary.LittleEndian.AppendUint64(out, math.Float64bits(a.f))
	case 'I':
		out = binary.AppendUvarint(out, uint64(len(a.ints)))
		for _, v := range a.ints {
			out = binary.LittleEndian.AppendUint32(out, uint32(v))
		}
		return out
	case 'F':
		out = binary.AppendUvarint(out, uint64(len(a.floats)))
		first := len(out)
		out = slices.Grow(out, 4*len(a.floats))[:first+4*len(a.floats)]
		for i, v := range a.floats {
			binary.LittleEndian.PutUint32(out[first+4*i:], math.Float32bits(v))
		}
		return out
	}
	return appendSized(out, a.raw)
}

var errShort = errors.New("the message ends too early")

// cutSized cuts a count, and that many items of a size, from the start of data.
func cutSized(data []byte, size int) (items, rest []byte, err error) {
	count, n := binary.Uvarint(data)
	if n <= 0 || count > uint64(len(data)) || int(count)*size > len(data)-n {
		return nil, nil, errShort
	}
	end := n + int(count)*size
	return data[n:end:end], data[end:], nil
}

// binaryDecoder holds the headers that have been received.
type binaryDecoder struct {
	headers []header
	quick   quickParser
}

func (d *binaryDecoder) parse(p *parser, data []byte) (Message, error) {
	p.reset()
	h, data, err := d.parseHeader(data)
	if err != nil {
		return Message{}, err
	}
	p.gaps = *h.name == withGaps
	p.args = slices.Grow(p.args, len(h.codes))[:len(h.codes)]
	for i := range p.args {
		if data, err = p.parseBinaryArg(&p.args[i], h.codes[i], data); err != nil {
			return Message{}, fmt.Errorf("%s: argument %d: %w", *h.name, i+1, err)
		}
	}
	if len(data) > 0 {
		return Message{}, fmt.Errorf("%s: %d bytes are left after the last argument", *h.name, len(data))
	}
	return Message{h.name, p.args}, nil
}

func (d *binaryDecoder) parseHeader(data []byte) (h header, rest []byte, err error) {
	tag, n := binary.Uvarint(data)
	switch {
	case n <= 0:
		return h, nil, errShort
	case tag == unnumbered:
	case tag > uint64(len(d.headers)):
		return h, nil, fmt.Errorf("header %d has not been defined", tag)
	case tag > 0:
		if h = d.headers[tag-1]; h.name == nil {
			return h, nil, fmt.Errorf("header %d was refused when it was defined", tag)
		}
		return h, data[n:], nil
	}
	name, rest, err := cutSized(data[n:], 1)
	if err != nil {
		return h, nil, err
	}
	kinds, rest, err := cutSized(rest, 1)
	if err != nil {
		return h, nil, err
	}
	switch err = CheckName(string(name)); {
	case err != nil:
	case len(kinds) > maxArgs:
		err = fmt.Errorf("%s: more than the limit of %d arguments; use an array", name, maxArgs)
	case strings.Trim(string(kinds), codes[1:]+string(wordCode)) != "":
		err = fmt.Errorf("%s: unknown kind of argument in %s", name, excerpt(kinds))
	default:
		h = header{new(string(name)), string(kinds)}
	}
	// A refused header takes its number too, so that later ones keep theirs.
	if tag == 0 && len(d.headers) < maxHeaders && len(kinds) <= maxHeaderArgs {
		d.headers = append(d.headers, h)
	}
	return h, rest, err
}

func (p *parser) parseBinaryArg(a *arg, code byte, data []byte) (rest []byte, err error) {
	switch code {
	case 'i':
		i, n := binary.Varint(data)
		if n <= 0 {
			return nil, errShort
		}
		*a = intArg(i)
		return data[n:], nil
	case 'f':
		if len(data) < 8 {
			return nil, errShort
		}
		f := math.Float64frombits(binary.LittleEndian.Uint64(data))
		if !finite(f) {
			return nil, errNotFinite
		}
		*a = floatArg(f)
		return data[8:], nil
	case 'I', 'F':
		items, rest, err := cutSized(data, 4)
		if err != nil {
			return nil, err
		}
		return rest, p.parseBinaryArray(a, code, items)
	}
	raw, rest, err := cutSized(data, 1)
	switch {
	case err != nil:
	case code == wordCode:
		err = parseWord(a, raw)
	case code == 'b':
		*a = arg{kind: Bytes, raw: raw}
	case utf8.Valid(raw):
		*a = arg{kind: String, raw: raw}
	default:
		err = errEncoding
	}
	return rest, err
}

func (p *parser) parseBinaryArray(a *arg, code byte, items []byte) error {
	if code == 'I' {
		first := len(p.ints)
		for ; len(items) >= 4; items = items[4:] {
			p.ints = append(p.ints, int32(binary.LittleEndian.Uint32(items)))
		}
		*a = arg{kind: Ints, ints: slices.Clip(p.ints[first:])}
		return nil
	}
	first := len(p.floats)
	for ; len(items) >= 4; items = items[4:] {
		p.floats = append(p.floats, math.Float32frombits(binary.LittleEndian.Uint32(items)))
	}
	if *a = (arg{kind: Floats, floats: slices.Clip(p.floats[first:])}); !p.gaps && !allFinite(a.floats) {
		return errNotFinite
	}
	return nil
}
