package wire

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"
)

func TestWriteNumbersAgreesWithWrite(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var got, want bytes.Buffer
	quick, plain := NewWriter(&got), NewWriter(&want)
	_, _ = quick.Write(Must(Binary)), plain.Write(Must(Binary))
	for range 5000 {
		var ints []int
		var array []float64
		var values []any
		for range random.IntN(9) {
			ints = append(ints, int(random.Uint64())>>random.IntN(64))
			values = append(values, ints[len(ints)-1])
		}
		for range random.IntN(9) {
			array = append(array, random.NormFloat64())
		}
		if len(array) > 0 {
			values = append(values, array)
		}
		m := Must("m", values...)
		if tag := quick.Tag(m); tag == 0 {
			_ = quick.Write(m)
		} else if !quick.WriteNumbers(tag, ints, array) || quick.WriteNumbers(tag, ints, []float64{1, 1e300}) || quick.WriteNumbers(tag, ints, []float64{math.NaN()}) {
			t.Fatalf("%v is refused, or what is not finite is taken", m)
		}
		_ = plain.Write(m)
	}
	if quick.Flush() != nil || plain.Flush() != nil || !bytes.Equal(got.Bytes(), want.Bytes()) {
		t.Errorf("the streams differ: %d and %d bytes", got.Len(), want.Len())
	}
}
