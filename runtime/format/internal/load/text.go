package load

import (
	"bytes"
	"errors"
	"math"
	"regexp"
	"strconv"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text returns data without a byte-order mark, and as UTF-8 if it had one. The
// no-break spaces of text that was copied from a web page become plain ones.
func Text(data []byte) []byte {
	// The decoders replace what is invalid, so they do not fail.
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if noBreak := []byte("\u00a0"); bytes.Contains(text, noBreak) {
		return bytes.ReplaceAll(text, noBreak, []byte(" "))
	}
	return text
}

// Space reports whether c separates words: a blank or a control character.
func Space(c byte) bool { return c <= ' ' }

// LineBreak reports whether text[i] is the last byte of an LF, CR LF or CR.
func LineBreak(text []byte, i int) bool {
	return text[i] == '\n' || text[i] == '\r' && (i+1 == len(text) || text[i+1] != '\n')
}

// CutLine splits text after its first line.
func CutLine(text []byte) (line, rest []byte) {
	for i, c := range text {
		if c <= '\r' && LineBreak(text, i) {
			return text[:i], text[i+1:]
		}
	}
	return text, nil
}

// CutWord splits text after its first word, which is empty if there is none.
func CutWord(text []byte) (word, rest []byte) {
	start := 0
	for start < len(text) && Space(text[start]) {
		start++
	}
	end := start
	for end < len(text) && !Space(text[end]) {
		end++
	}
	return text[start:end], text[end:]
}

// Float parses a finite number.
func Float(word []byte) (float32, error) {
	v, err := strconv.ParseFloat(string(word), 32)
	switch {
	case math.IsInf(v, 0) || math.IsNaN(v):
		return 0, errors.New("a number is too large or not finite")
	case err == nil:
		return float32(v), nil
	case bytes.ContainsRune(word, ','):
		return 0, errors.New("expected a number, which has no comma: its decimal mark is a point")
	}
	return 0, errors.New("expected a number")
}

// notFinite matches what the C libraries of all systems print for NaN and infinity.
var notFinite = regexp.MustCompile(`(?i)^[-+]?(nan(\(\w*\))?|inf|infinity|1\.#(ind|inf|qnan|snan|io|qo|j|r)\d*(e\+0+)?)$`)

// NotFinite reports whether a word stands for NaN or an infinity.
func NotFinite(word []byte) bool { return notFinite.Match(word) }

// Coordinate parses a number in double precision, which must not be too large for single.
// It gives NaN for a word that is NotFinite.
func Coordinate(word []byte) (float64, error) {
	v, err := strconv.ParseFloat(string(word), 64)
	switch {
	case err == nil && math.Abs(v) <= math.MaxFloat32:
		return v, nil
	case err == nil && math.IsNaN(v) || NotFinite(word):
		return math.NaN(), nil
	}
	rounded, err := Float(word)
	return float64(rounded), err
}

// Finite reports whether no value is infinite or NaN.
func Finite(values ...float32) bool {
	for _, v := range values {
		if v-v != 0 {
			return false
		}
	}
	return true
}
