package wire

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxArgs keeps a line of one-letter words from taking fifty times its size.
const maxArgs = 1 << 16

// parser decodes messages into memory that it reuses for the next one.
type parser struct {
	args   []arg
	ints   []int32
	floats []float32
	names  map[string]*string
	last   *string
	// gaps is true if the message may have points that are not numbers.
	gaps bool
}

// Parse reads one line of the text encoding. A line that is blank or only a
// comment gives a message with an empty name.
func Parse(line string) (Message, error) {
	var p parser
	return p.parseLine(bytes.TrimRight([]byte(line), "\r\n"))
}

func (p *parser) reset() {
	// One huge message should not hold its memory for the whole session.
	if cap(p.floats) > 1<<18 || cap(p.ints) > 1<<18 || cap(p.args) > 1<<10 {
		p.args, p.ints, p.floats = nil, nil, nil
	}
	p.args, p.ints, p.floats = p.args[:0], p.ints[:0], p.floats[:0]
}

func (p *parser) parseLine(line []byte) (Message, error) {
	p.reset()
	rest := skipSpace(line)
	if len(rest) == 0 || rest[0] == '#' {
		return Message{}, nil
	}
	n := bytes.IndexByte(rest, ' ')
	if n < 0 || !p.isLast(rest[:n]) {
		n = wordLength(rest)
	}
	if n < len(rest) && !isSpace(rest[n]) {
		return Message{}, fmt.Errorf("a line starts with a message name and a space, not %s", excerpt(rest))
	}
	name, err := intern(p, rest[:n])
	if err != nil {
		return Message{}, err
	}
	p.gaps = *name == withGaps
	for rest = skipSpace(rest[n:]); len(rest) > 0 && rest[0] != '#'; rest = skipSpace(rest) {
		if len(p.args) == maxArgs {
			return Message{}, fmt.Errorf("%s: more than the limit of %d arguments; use an array", *name, maxArgs)
		}
		p.args = append(p.args, arg{})
		rest, err = p.parseArg(&p.args[len(p.args)-1], rest)
		if err == nil && len(rest) > 0 && !isSpace(rest[0]) {
			err = fmt.Errorf("expected a space before %s", excerpt(rest))
		}
		if err != nil {
			return Message{}, fmt.Errorf("%s: argument %d: %w", *name, len(p.args), err)
		}
	}
	return Message{name, p.args}, nil
}

func (p *parser) isLast(word []byte) bool { return p.last != nil && string(word) == *p.last }

// intern returns word as a checked name, with no allocation for a familiar one.
func intern[T string | []byte](p *parser, word T) (*string, error) {
	if p.last != nil && string(word) == *p.last {
		return p.last, nil
	}
	name, ok := p.names[string(word)]
	if !ok {
		name = new(string(word))
		if err := CheckName(*name); err != nil {
			return nil, err
		}
		if p.names == nil || len(p.names) >= 1024 {
			p.names = map[string]*string{}
		}
		p.names[*name] = name
	}
	p.last = name
	return name, nil
}

func (p *parser) parseArg(a *arg, text []byte) (rest []byte, err error) {
	switch {
	case text[0] == '[':
		return p.parseArray(a, text[1:])
	case text[0] == ']':
		return nil, errors.New("a ] with no [")
	case text[0] == '"':
		return parseString(a, text)
	case text[0] == 'b' && len(text) > 1 && text[1] == '"':
		return parseBytes(a, text[2:])
	}
	n := wordLength(text)
	return text[n:], parseWord(a, text[:n:n])
}

var errEncoding = errors.New("the text is not UTF-8")

func parseWord(a *arg, word []byte) error {
	if parseNumber(a, word) {
		return nil
	}
	if !utf8.Valid(word) {
		return errEncoding
	}
	*a = arg{kind: String, raw: word}
	return nil
}

func parseString(a *arg, text []byte) (rest []byte, err error) {
	plain := true
	end := 1
	for ; end < len(text) && text[end] != '"'; end++ {
		if text[end] == '\\' {
			plain = false
			end++
		} else if text[end] < ' ' {
			plain = false
		}
	}
	if end >= len(text) {
		return nil, errors.New("the string has no closing quote")
	}
	*a = arg{kind: String, raw: text[1:end:end]}
	if !utf8.Valid(a.raw) {
		return nil, errEncoding
	}
	if !plain {
		var s string
		if err := json.Unmarshal(text[:end+1], &s); err != nil {
			return nil, fmt.Errorf("not a JSON string: %w", err)
		}
		a.raw = []byte(s)
	}
	return text[end+1:], nil
}

func parseBytes(a *arg, text []byte) (rest []byte, err error) {
	encoded, rest, closed := bytes.Cut(text, []byte{'"'})
	if !closed {
		return nil, errors.New("the bytes have no closing quote")
	}
	a.kind = Bytes
	a.raw, err = base64.StdEncoding.AppendDecode(nil, encoded)
	return rest, err
}

func (p *parser) parseArray(a *arg, text []byte) (rest []byte, err error) {
	firstInt, firstFloat := len(p.ints), len(p.floats)
	integers, negativeZero, depth := true, false, 0
	for text = skipSpace(text); len(text) > 0 && (text[0] != ']' || depth > 0); {
		value, n, _, exact := scanDecimal(text)
		if n == 0 && (text[0] == '[' || text[0] == ']') { // arrays inside it are flattened
			if text[0] == ']' {
				depth, text = depth-1, skipSpace(bytes.TrimPrefix(skipSpace(text[1:]), []byte{','}))
			} else {
				depth, text = depth+1, skipSpace(text[1:])
			}
			continue
		}
		if !exact || n < len(text) && !endsElement(text[n]) {
			if value, n, err = p.parseElement(text); err != nil {
				return nil, fmt.Errorf("element %d: %w", len(p.floats)-firstFloat+1, err)
			}
		}
		p.floats = append(p.floats, float32(value))
		negativeZero = negativeZero || value == 0 && text[0] == '-'
		if integers = integers && isInt32(value); integers {
			p.ints = append(p.ints, int32(value))
		}
		if text = skipSpace(text[n:]); len(text) > 0 && text[0] == ',' {
			text = skipSpace(text[1:])
		}
	}
	if len(text) == 0 {
		return nil, errors.New("the array has no closing ]")
	}
	a.kind, a.floats = Floats, p.floats[firstFloat:len(p.floats):len(p.floats)]
	if integers {
		a.ints = p.ints[firstInt:len(p.ints):len(p.ints)]
	}
	if integers && !negativeZero { // whose sign an integer would lose
		a.kind = Ints
	}
	return text[1:], nil
}

// parseElement reads the array elements that are more than a short decimal.
func (p *parser) parseElement(text []byte) (value float64, length int, err error) {
	for length < len(text) && !endsElement(text[length]) {
		length++
	}
	word := text[:max(1, length)]
	var number arg
	if !parseNumber(&number, word) && !parseBool(&number, word) {
		if p.gaps && slices.Contains([]string{"nan", "inf", "infinity", "null"}, strings.ToLower(strings.TrimLeft(string(word), "+-"))) {
			return math.NaN(), length, nil
		}
		return 0, 0, fmt.Errorf("expected a number, not %s", describe(&arg{kind: String, raw: word}))
	}
	if !finite(float64(float32(number.f))) {
		return 0, 0, fmt.Errorf("%s is too large for an array, which holds 32-bit numbers", excerpt(word))
	}
	return number.f, length, nil
}

// parseBool reads JSON's true and false as 1 and 0.
func parseBool(a *arg, word []byte) bool {
	switch string(word) {
	case "true":
		*a = intArg(1)
	case "false":
		*a = intArg(0)
	default:
		return false
	}
	return true
}

// withGaps is the one message whose array may hold NaN or an infinity, as sensors give for a
// point that they did not see.
const withGaps = "meshPTS"

func isSpace(c byte) bool { return c == ' ' || c == '\t' }

func endsElement(c byte) bool { return c == ',' || c == ']' || isSpace(c) }

func skipSpace(text []byte) []byte {
	for len(text) > 0 && isSpace(text[0]) {
		text = text[1:]
	}
	return text
}

func wordLength(text []byte) int {
	for i, c := range text {
		if isSpace(c) || c == '"' || c == '[' || c == ']' {
			return i
		}
	}
	return len(text)
}
