package wire_test

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/zstar-go/zstar/sdk/wire"
)

// values shows a message's arguments with their Go types.
func values(m wire.Message) string {
	var parts []string
	for i := range m.Len() {
		parts = append(parts, fmt.Sprintf("%T(%v)", m.Value(i), m.Value(i)))
	}
	return strings.Join(parts, " ")
}

func TestParseWithoutFormat(t *testing.T) {
	for line, want := range map[string]string{
		"m 12 -3 0xff8800 +4 007":       "int(12) int(-3) int(16746496) int(4) int(7)",
		"m -0x10 9223372036854775807":   "int(-16) int(9223372036854775807)",
		"m .5 3. 1e-05 -1.5E+3 12.0":    "float64(0.5) float64(3) float64(1e-05) float64(-1500) float64(12)",
		"m 0.30000000000000004":         "float64(0.30000000000000004)",
		"m 99999999999999999999":        "float64(1e+20)",
		"m nan 1_000 0b1 1.2.3 - 0x1p":  "string(nan) string(1_000) string(0b1) string(1.2.3) string(-) string(0x1p)",
		`m "a \"b\" \u00e9 #" a#b é`:    `string(a "b" é #) string(a#b) string(é)`,
		`m "\ud83d\ude00" "12" b`:       "string(😀) string(12) string(b)",
		`m b"aGk=" b""`:                 "[]uint8([104 105]) []uint8([])",
		"m [1 2 3] [1, 2.5,3] [ ] [1,]": "[]int32([1 2 3]) []float32([1 2.5 3]) []int32([]) []int32([1])",
		"m [16777217 0xff 1e2]":         "[]int32([16777217 255 100])",
		" \tm\t1   2 # 3":               "int(1) int(2)",
	} {
		m, err := wire.Parse(line)
		if got := values(m); err != nil || got != want || m.Name() != "m" {
			t.Errorf("%s:\n got %s, %v\nwant %s", line, got, err, want)
		}
	}
}

func TestParseErrors(t *testing.T) {
	for line, want := range map[string]string{
		`m "open`:       "m: argument 1: the string has no closing quote",
		`m "a\`:         "no closing quote",
		`m "\q"`:        "not a JSON string",
		`m b"a"`:        "illegal base64",
		`m 1 [1 2`:      "m: argument 2: the array has no closing ]",
		`m [1 x]`:       `element 2: expected a number, not "x"`,
		`m [1,,2]`:      "element 2",
		`m [[x]]`:       "element 1",
		`m [NaN]`:       "NaN and infinities",
		`m [-Infinity]`: "NaN and infinities",
		`m [1e39]`:      "too large for an array",
		`m ]`:           "a ] with no [",
		`m "a""b"`:      "expected a space",
		`m a[1]`:        "expected a space",
		`"m" 1`:         "starts with a message name",
		"m \xff":        "not UTF-8",
		"\x1b[2J":       "starts with a message name",
		"a\x00b":        "is not a message name",
	} {
		if _, err := wire.Parse(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", line, err, want)
		}
	}
}

func TestConform(t *testing.T) {
	for _, c := range []struct{ format, line, want string }{
		{"if", "m 12.0 3", "int(12) float64(3)"},
		{"sss", "m 42 0x10 1.50", "string(42) string(0x10) string(1.50)"},
		{"[nf[ni", "m [1 2] [1.0 2]", "[]float32([1 2]) []int32([1 2])"},
		{"s?i", "m a", "string(a)"},
		{"i*", "m 1 a 2.5", "int(1) string(a) float64(2.5)"},
		{"#", "m", ""},
		{"i", "m 1.5", "argument 1 must be an integer, not 1.5"},
		{"i", "m 1e19", "argument 1 must be an integer, not 1e19"},
		{"i", `m "1"`, `argument 1 must be an integer, not "1"`},
		{"f", "m 1e999", `argument 1 must be a number, not "1e999", which is out of range`},
		{"f", "m inf", `argument 1 must be a number, not "inf": NaN and infinities are not allowed`},
		{"b", "m a", `argument 1 must be bytes, not "a"`},
		{"[ni", "m [3e9]", "argument 1 must be an array of integers, not an array with 3e+09 in it"},
		{"s?i", "m", "takes 1 to 2 arguments (format s?i), got 0"},
		{"ii*", "m 1", "takes at least 2 arguments (format ii*), got 1"},
		{"#", "m 1", "takes no arguments, got 1"},
	} {
		format, err := wire.ParseFormat(c.format)
		m, parseErr := wire.Parse(c.line)
		if err := errors.Join(err, parseErr); err != nil {
			t.Fatal(err)
		}
		err = format.Conform(m)
		if got := values(m); err == nil && got != c.want || err != nil && err.Error() != c.want {
			t.Errorf("%s as %s: got %s, %v; want %s", c.line, c.format, got, err, c.want)
		}
	}
	for _, bad := range []string{"x", "*i", "[n", "i#", "??i", "i i"} {
		if _, err := wire.ParseFormat(bad); err == nil {
			t.Errorf("format %q was accepted", bad)
		}
	}
}

func TestNew(t *testing.T) {
	type point struct{ X, Y float64 }
	type id uint16
	inner := wire.Must("inner", 1, "x")
	m := wire.Must("m", id(7), true, 2.0, float32(0.5), "a\x1b\n\"é\u2028", []byte("hi"), []int{1, 2}, [2]float64{1, 0.25}, []point{{1, 2}, {3, 4}}, []any{1, 2.5}, inner)
	want := `m 7 1 2.0 0.5 "a\u001b\n\"é\u2028" b"aGk=" [1, 2] [1, 0.25] [1, 2, 3, 4] [1, 2.5] 1 "x"`
	if m.String() != want {
		t.Errorf("got  %s\nwant %s", m, want)
	}
	cyclic := []any{nil}
	cyclic[0] = cyclic
	for _, bad := range []any{nil, math.NaN(), []float64{1e300}, []int{1 << 40}, uint64(1 << 63), map[int]int{}, []string{"a"}, cyclic} {
		if _, err := wire.New("m", bad); err == nil {
			t.Errorf("%T was accepted", bad)
		}
	}
	for _, name := range []string{"", "a b", "a\nnext", "#a", strings.Repeat("a", 200)} {
		if _, err := wire.New(name); err == nil {
			t.Errorf("the name %q was accepted", name)
		}
	}
}

// readAll returns each message or recoverable error with its line, and the last error.
func readAll(r *wire.Reader) (got []string, err error) {
	for {
		m, err := r.Read()
		if _, ok := errors.AsType[*wire.SyntaxError](err); ok {
			got = append(got, err.Error())
		} else if err != nil {
			return got, err
		} else {
			got = append(got, fmt.Sprintf("%d %v", r.Line(), m))
		}
	}
}

func TestReaderTakesFilesAsTheyAreSaved(t *testing.T) {
	want := []string{"1 a 1", `4 b "x"`, "line 5: c: argument 1: the array has no closing ]", "6 d"}
	clean := "a 1\n\n# comment\nb x\nc [\nd\n"
	for _, text := range []string{clean, "\uFEFF" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", " \t\n"), strings.TrimSpace(clean)} {
		got, err := readAll(wire.NewReader(iotest.OneByteReader(strings.NewReader(text))))
		if !slices.Equal(got, want) || !errors.Is(err, io.EOF) {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
	if _, err := readAll(wire.NewReader(strings.NewReader("\xff\xfea\x00\n\x00"))); !strings.Contains(err.Error(), "UTF-16") {
		t.Errorf("UTF-16 gave %v", err)
	}
	if got, _ := readAll(wire.NewReader(strings.NewReader("a 1\rb 2\r"))); len(got) != 1 || !strings.Contains(got[0], "carriage return") {
		t.Errorf("CR gave %q", got)
	}
}

func TestHalfALineBeforeALostConnectionIsDropped(t *testing.T) {
	lost := errors.New("lost")
	got, err := readAll(wire.NewReader(io.MultiReader(strings.NewReader("a 1\nrm obj 12"), iotest.ErrReader(lost))))
	if !slices.Equal(got, []string{"1 a 1"}) || !errors.Is(err, lost) {
		t.Errorf("got %q, %v", got, err)
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = 'x'
	}
	return len(p), nil
}

func TestLimit(t *testing.T) {
	if _, err := wire.NewReader(endless{}).Read(); err == nil || !strings.Contains(err.Error(), "limit of 16 MiB") {
		t.Errorf("a line with no end gave %v", err)
	}
	for _, first := range []string{"text", wire.Binary} {
		var e wire.Encoder
		var stream []byte
		for _, m := range []wire.Message{wire.Must(first), wire.Must("big", 1), wire.Must("big", strings.Repeat("x", 300_000)), wire.Must("fits", strings.Repeat("x", 90_000)), wire.Must("big", 2)} {
			stream = e.Append(stream, m)
		}
		r := wire.NewReader(strings.NewReader(string(stream)))
		r.Limit = 100_000
		got, _ := readAll(r)
		if len(got) != 5 || !strings.Contains(got[2], "line 3: the message is larger than the limit of 100000 bytes") || !strings.HasPrefix(got[3], "4 fits") || got[4] != "5 big 2" {
			t.Errorf("%s: got %.80q", first, got)
		}
	}
}
