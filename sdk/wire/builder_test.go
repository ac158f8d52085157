package wire

import (
	"bytes"
	"math"
	"testing"
)

func built(b *Builder) (frame []byte, err error) {
	err = b.Use(func(m Message) error {
		frame = AppendFrame(nil, m)
		return nil
	})
	return frame, err
}

func TestABuilderAgreesWithNew(t *testing.T) {
	for name, c := range map[string]struct {
		build  func(*Builder) *Builder
		values []any
	}{
		"nothing": {func(b *Builder) *Builder { return b }, nil},
		"scalars": {
			func(b *Builder) *Builder {
				return b.Int(-7).Float(2).Text("").Text("a\xffb").Text("c").Bytes([]byte{1})
			},
			[]any{-7, 2.0, "", "a\xffb", "c", []byte{1}},
		},
		"arrays": {
			func(b *Builder) *Builder {
				return b.Ints(nil).Ints([]int{1, 2}).Vector(0.1, 2).Vector(3).Floats([]float32{4})
			},
			[]any{[]int{}, []int{1, 2}, []float64{0.1, 2}, []float64{3}, []float32{4}},
		},
		"any": {
			func(b *Builder) *Builder { return b.Values(1, 2.5, "x", true, Must("m", 3, "y"), [2]int{4, 5}) },
			[]any{1, 2.5, "x", true, Must("m", 3, "y"), [2]int{4, 5}},
		},
		"NaN":          {func(b *Builder) *Builder { return b.Int(1).Float(math.NaN()) }, []any{1, math.NaN()}},
		"too large":    {func(b *Builder) *Builder { return b.Vector(1e300) }, []any{[]float64{1e300}}},
		"too wide":     {func(b *Builder) *Builder { return b.Ints([]int{1 << 40}) }, []any{[]int{1 << 40}}},
		"a wrong type": {func(b *Builder) *Builder { return b.Values(1, nil) }, []any{1, nil}},
	} {
		got, err := built(c.build(Build("m")))
		m, wantErr := New("m", c.values...)
		if wantErr != nil {
			if err == nil || err.Error() != wantErr.Error() {
				t.Errorf("%s: error %v, want %v", name, err, wantErr)
			}
		} else if want := AppendFrame(nil, m); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s: got %q and %v, want %q", name, got, err, want)
		}
	}
	if _, err := built(Build("two words").Float(math.NaN())); err == nil || err.Error() != CheckName("two words").Error() {
		t.Errorf("a bad name gives %v", err)
	}
}
