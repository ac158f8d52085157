package script

import (
	"errors"
	"math"

	"github.com/d5/tengo/v2"

	"github.com/zstar-go/zstar/sdk"
)

// defineNumbers adds the arithmetic that effects need and Tengo lacks.
func defineNumbers(z *namespace) {
	z.define("clamp(x number, low number, high number) returns x, kept in a range.", func(a arguments) (tengo.Object, error) {
		switch {
		case a.number(0) < a.number(1):
			return a[1], nil
		case a.number(0) > a.number(2):
			return a[2], nil
		}
		return a[0], nil
	})
	z.define("lerp(from amount, to amount, t number) returns a number between two others, or an array between two arrays, for t from 0 to 1.",
		func(a arguments) (tengo.Object, error) {
			t := a.number(2)
			if isNumber(a[0]) != isNumber(a[1]) {
				return nil, errors.New("from and to must both be numbers, or both arrays")
			}
			if isNumber(a[0]) {
				return newFloat(lerp(a.number(0), a.number(1), t)), nil
			}
			return combine(a, 1-t, t)
		})
	z.define("smoothstep(from number, to number, x number) returns 0 until x reaches from, 1 once it reaches to, and an S-curve between.",
		func(a arguments) (tengo.Object, error) {
			t := clampUnit((a.number(2) - a.number(0)) / (a.number(1) - a.number(0)))
			return newFloat(t * t * (3 - 2*t)), nil
		})
	z.define("mod(x number, y number) returns the remainder of x / y, with the sign of y, so that it wraps around. It takes floats too.", modulo)
	z.define("noise(x number, ?y number, ?z number, ?octaves int) returns smooth noise from -1 to 1, with features about 1 across. More octaves add finer detail.",
		func(a arguments) (tengo.Object, error) {
			var v [4]float64
			for i := range a {
				v[i] = a.number(i)
			}
			return newFloat(sdk.FractalNoise(v[0], v[1], v[2], int(v[3]))), nil
		})
}

func modulo(a arguments) (tengo.Object, error) {
	x, y := a.number(0), a.number(1)
	if y == 0 {
		return nil, errors.New("division by zero")
	}
	if is[*tengo.Int](a[0]) && is[*tengo.Int](a[1]) {
		return newInt(withSignOf(a.int(1), a.int(0)%a.int(1))), nil
	}
	if rest := withSignOf(y, math.Mod(x, y)); rest != y { // to which a tiny negative x rounds
		return newFloat(rest + 0), nil // never -0
	}
	return newFloat(0), nil
}

func withSignOf[T int | float64](divisor, rest T) T {
	if rest != 0 && rest < 0 != (divisor < 0) {
		return rest + divisor
	}
	return rest
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

func lerp(from, to, t float64) float64 { return from*(1-t) + to*t }
