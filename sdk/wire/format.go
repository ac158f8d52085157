package wire

import (
	"fmt"
	"math"
	"strings"
)

// Format says which arguments a message takes.
type Format struct {
	text     string
	kinds    []Kind
	required int
	more     bool
	names    []string
}

var letters = []struct {
	text string
	kind Kind
}{{"i", Int}, {"f", Float}, {"s", String}, {"b", Bytes}, {"[ni", Ints}, {"[nf", Floats}}

// ParseFormat reads a format such as "ii[nf". Besides the letters for kinds, a
// last "*" allows any further arguments, the arguments after a "?" may be left
// out, and "#" alone means none. The optional names are for error messages.
func ParseFormat(text string, names ...string) (Format, error) {
	f := Format{text: text, names: names, required: -1}
	rest := text
	if rest == "#" {
		rest = ""
	}
	rest, f.more = strings.CutSuffix(rest, "*")
	for rest != "" {
		before := len(rest)
		if rest[0] == '?' && f.required < 0 {
			f.required, rest = len(f.kinds), rest[1:]
		}
		for _, l := range letters {
			if after, ok := strings.CutPrefix(rest, l.text); ok {
				f.kinds, rest = append(f.kinds, l.kind), after
				break
			}
		}
		if len(rest) == before {
			return Format{}, fmt.Errorf("format %q: cannot read %q; use i, f, s, b, [nf, [ni, one ? and a last *, or # alone", text, rest)
		}
	}
	if f.required < 0 {
		f.required = len(f.kinds)
	}
	return f, nil
}

// String returns the format as it was written.
func (f Format) String() string { return f.text }

// Kinds returns the kinds of the arguments that the format lists.
func (f Format) Kinds() []Kind { return f.kinds }

// Required returns how many arguments a message must have at least.
func (f Format) Required() int { return f.required }

// Conform checks m against the format and converts its arguments, in place, to
// the kinds that the format lists. The error does not repeat m's name.
func (f *Format) Conform(m Message) error {
	if len(m.args) < f.required || len(m.args) > len(f.kinds) && !f.more {
		return f.countError(len(m.args))
	}
	for i, want := range f.kinds[:min(len(f.kinds), len(m.args))] {
		a := &m.args[i]
		if a.kind != want && !convert(m, i, want) {
			return fmt.Errorf("argument %d%s must be %s, not %s", i+1, f.name(i), want, describe(a))
		}
	}
	return nil
}

func convert(m Message, i int, want Kind) bool {
	a := &m.args[i]
	switch {
	case want == Float && a.kind == Int:
	case (want == Int || want == Float) && a.kind == String && parseBool(a, a.raw):
	case want == Int && a.kind == Float && a.f == math.Trunc(a.f) && math.Abs(a.f) < 1<<63:
	case want == String && (a.kind == Int || a.kind == Float):
		*a = arg{raw: []byte(m.Text(i))}
	case want == Floats && a.kind == Ints:
		a.floats = m.Floats(i)
	case want == Ints && a.kind == Floats:
		if a.ints == nil && firstFraction(a.floats) >= 0 {
			return false
		}
		a.ints = m.Ints(i)
	default:
		return false
	}
	a.kind = want
	return true
}

func firstFraction(floats []float32) int {
	for i, f := range floats {
		if !isInt32(float64(f)) {
			return i
		}
	}
	return -1
}

func (f *Format) name(i int) string {
	if i < len(f.names) {
		return " (" + f.names[i] + ")"
	}
	return ""
}

func (f *Format) countError(got int) error {
	want := fmt.Sprint(f.required)
	switch {
	case f.more:
		want = "at least " + want
	case f.required < len(f.kinds):
		want = fmt.Sprintf("%d to %d", f.required, len(f.kinds))
	case f.required == 0:
		return fmt.Errorf("takes no arguments, got %d", got)
	}
	noun := "arguments"
	if len(f.kinds) == 1 && f.required == 1 {
		noun = "argument"
	}
	detail := "format " + f.text
	if len(f.names) > 0 {
		detail = strings.Join(f.names, ", ") + "; " + detail
	}
	return fmt.Errorf("takes %s %s (%s), got %d", want, noun, detail, got)
}

func describe(a *arg) string {
	switch a.kind {
	case Int, Float:
		return string(appendArg(nil, a))
	case String:
		text := excerpt(a.raw)
		switch strings.ToLower(strings.TrimLeft(string(a.raw[:min(len(a.raw), 10)]), "+-")) {
		case "nan", "inf", "infinity":
			return text + ": " + errNotFinite.Error()
		}
		if !parseNumber(new(arg), a.raw) && looksNumeric(a.raw) {
			return text + ", which is out of range"
		}
		return text
	case Floats:
		if i := firstFraction(a.floats); i >= 0 && a.ints == nil {
			return fmt.Sprintf("an array with %g in it", a.floats[i])
		}
	}
	return a.kind.String()
}

// excerpt quotes the start of some untrusted text for an error message.
func excerpt(text []byte) string {
	const most = 40
	if len(text) > most {
		return fmt.Sprintf("%q…", strings.ToValidUTF8(string(text[:most]), ""))
	}
	return fmt.Sprintf("%q", text)
}
