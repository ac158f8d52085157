package wire

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"math"
	"strconv"
	"unicode"
	"unicode/utf8"
)

func appendText(out []byte, m Message) []byte {
	out = append(out, m.Name()...)
	for i := range m.args {
		out = appendArg(append(out, ' '), &m.args[i])
	}
	return out
}

func appendArg(out []byte, a *arg) []byte {
	switch {
	case a.kind == String:
		return appendString(out, a.raw)
	case a.kind == Bytes:
		return append(base64.StdEncoding.AppendEncode(append(out, `b"`...), a.raw), '"')
	case a.raw != nil:
		return append(out, a.raw...)
	case a.kind == Int:
		return strconv.AppendInt(out, a.i, 10)
	case a.kind == Float:
		// The point keeps it a Float for a reader that has no format.
		start := len(out)
		if out = appendFloat(out, a.f, 64); !bytes.ContainsAny(out[start:], ".e") {
			out = append(out, ".0"...)
		}
		return out
	}
	out = append(out, '[')
	for i := range max(len(a.ints), len(a.floats)) {
		if i > 0 {
			out = append(out, ", "...)
		}
		if a.kind == Ints {
			out = strconv.AppendInt(out, int64(a.ints[i]), 10)
		} else {
			out = appendFloat(out, float64(a.floats[i]), 32)
		}
	}
	return append(out, ']')
}

func appendFloat(out []byte, f float64, bits int) []byte {
	if size := math.Abs(f); size != 0 && (size < 1e-6 || size >= 1e15) {
		return strconv.AppendFloat(out, f, 'e', -1, bits)
	}
	return strconv.AppendFloat(out, f, 'f', -1, bits)
}

// appendString writes a JSON string. It escapes more than encoding/json does:
// everything that a terminal, or Python's splitlines, would act on.
func appendString(out, text []byte) []byte {
	out = append(out, '"')
	for _, r := range string(text) {
		switch {
		case r == '"' || r == '\\':
			out = append(out, '\\', byte(r))
		case r == '\n':
			out = append(out, `\n`...)
		case r == '\t':
			out = append(out, `\t`...)
		case unicode.IsControl(r) || r == '\u2028' || r == '\u2029':
			out = fmt.Appendf(out, `\u%04x`, r)
		default:
			out = utf8.AppendRune(out, r)
		}
	}
	return append(out, '"')
}

// Brief is m.String with each long argument cut short, and its length after it.
func Brief(m Message) string {
	const elements, bytes = 16, 200
	out := []byte(m.Name())
	for i, a := range m.args {
		if i == 2*elements {
			return fmt.Sprintf("%s …(%d arguments)", out, len(m.args))
		}
		length, unit := max(len(a.ints), len(a.floats)), "numbers"
		long := length > elements
		if a.kind == String || a.kind == Bytes {
			length, unit, long = len(a.raw), "bytes", len(a.raw) > bytes
		}
		a.ints, a.floats, a.raw = a.ints[:min(len(a.ints), elements)], a.floats[:min(len(a.floats), elements)], a.raw[:min(len(a.raw), bytes)]
		if out = appendArg(append(out, ' '), &a); long {
			out = fmt.Appendf(out, "…(%d %s)", length, unit)
		}
	}
	return string(out)
}
