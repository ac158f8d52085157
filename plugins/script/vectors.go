package script

import (
	"errors"
	"fmt"
	"math"

	"github.com/d5/tengo/v2"
)

// defineVectors adds arithmetic on arrays of numbers. A frame may call these many thousand times,
// so each reads its arguments in place and allocates once.
func defineVectors(z *namespace) {
	z.define("vec.add(a vector, b vector) returns a + b.", func(a arguments) (tengo.Object, error) { return combine(a, 1, 1) })
	z.define("vec.sub(a vector, b vector) returns a - b.", func(a arguments) (tengo.Object, error) { return combine(a, 1, -1) })
	z.define("vec.scale(a vector, factor number) returns a, times a number.", func(a arguments) (tengo.Object, error) {
		return scaled(a.list(0), a.number(1)), nil
	})
	z.define("vec.dot(a vector, b vector) returns the dot product.", func(a arguments) (tengo.Object, error) {
		u, v, err := vectorPair(a)
		return newFloat(dot(u, v)), err
	})
	z.define("vec.cross(a vector, b vector) returns the cross product.", func(a arguments) (tengo.Object, error) {
		u, v := a.list(0), a.list(1)
		if len(u) != 3 || len(v) != 3 {
			return nil, errors.New("both arrays must have 3 numbers")
		}
		part := func(i, j int) float64 { return u.number(i)*v.number(j) - u.number(j)*v.number(i) }
		return newPoint(part(1, 2), part(2, 0), part(0, 1)), nil
	})
	z.define("vec.length(a vector) returns its length.", func(a arguments) (tengo.Object, error) {
		return newFloat(length(a.list(0))), nil
	})
	z.define("vec.distance(a vector, b vector) returns the distance between two points.", func(a arguments) (tengo.Object, error) {
		u, v, err := vectorPair(a)
		sum := 0.0
		for i := range u {
			d := u.number(i) - v.number(i)
			sum += d * d
		}
		return newFloat(math.Sqrt(sum)), err
	})
	z.define("vec.unit(a vector) returns a with a length of 1, or zeros as they are.", func(a arguments) (tengo.Object, error) {
		return withLength(a.list(0), 1, 1), nil
	})
	z.define("vec.limit(a vector, longest number, ?shortest number) returns a, shortened or lengthened if need be.", func(a arguments) (tengo.Object, error) {
		if len(a) > 2 {
			return withLength(a.list(0), a.number(2), a.number(1)), nil
		}
		return withLength(a.list(0), 0, a.number(1)), nil
	})
	z.define("vec.sum(vectors array, ?indices ids) returns the sum of some arrays, or of those at some indices.", func(a arguments) (tengo.Object, error) {
		return total(a, false)
	})
	z.define("vec.mean(vectors array, ?indices ids) returns the mean of some arrays, or of those at some indices. That of none is zeros.",
		func(a arguments) (tengo.Object, error) { return total(a, true) })
	z.define("vec.polar(radius number, degrees number, height number) returns a point around the Y axis: 0° is towards +Z, and 90° towards +X.",
		func(a arguments) (tengo.Object, error) {
			sin, cos := math.Sincos(a.number(1) * math.Pi / 180)
			return newPoint(a.number(0)*sin, a.number(2), a.number(0)*cos), nil
		})
}

// newVector returns an array of n floats, and those floats for the caller to set.
func newVector(n int) (*tengo.Array, []tengo.Float) {
	if n == 3 {
		v := new(struct {
			array    tengo.Array
			elements [3]tengo.Object
			floats   [3]tengo.Float
		})
		v.elements[0], v.elements[1], v.elements[2] = &v.floats[0], &v.floats[1], &v.floats[2]
		v.array.Value = v.elements[:]
		return &v.array, v.floats[:]
	}
	elements, floats := make([]tengo.Object, n), make([]tengo.Float, n)
	for i := range floats {
		elements[i] = &floats[i]
	}
	return &tengo.Array{Value: elements}, floats
}

func newPoint(x, y, z float64) tengo.Object {
	point, floats := newVector(3)
	floats[0].Value, floats[1].Value, floats[2].Value = x, y, z
	return point
}

func length(v arguments) float64 { return math.Sqrt(dot(v, v)) }

func dot(u, v arguments) (sum float64) {
	for i := range u {
		sum += u.number(i) * v.number(i)
	}
	return sum
}

func scaled(v arguments, factor float64) tengo.Object {
	result, floats := newVector(len(v))
	for i := range floats {
		floats[i].Value = v.number(i) * factor
	}
	return result
}

func withLength(v arguments, shortest, longest float64) tengo.Object {
	if l := length(v); l != 0 {
		return scaled(v, min(max(l, shortest), longest)/l)
	}
	return scaled(v, 1)
}

// vectorPair returns the first two arguments, which must be of one length.
func vectorPair(a arguments) (u, v arguments, err error) {
	if u, v = a.list(0), a.list(1); len(u) != len(v) {
		return nil, nil, fmt.Errorf("the arrays differ in length: %d and %d", len(u), len(v))
	}
	return u, v, nil
}

// combine returns a weighted sum of the first two arguments.
func combine(a arguments, first, second float64) (tengo.Object, error) {
	u, v, err := vectorPair(a)
	result, floats := newVector(len(u))
	for i := range floats {
		floats[i].Value = u.number(i)*first + v.number(i)*second
	}
	return result, err
}

// total is z.vec.sum and z.vec.mean. It looks only at the vectors that it adds.
func total(a arguments, mean bool) (tengo.Object, error) {
	vectors, size := a.list(0), 3
	if len(vectors) > 0 {
		size = len(vectors.list(0))
	}
	var indices arguments
	count := len(vectors)
	if len(a) > 1 {
		indices = a.list(1)
		count = len(indices)
	}
	result, sum := newVector(size)
	for i := range count {
		if len(a) > 1 {
			if i = indices.int(i); i < 0 || i >= len(vectors) {
				return nil, fmt.Errorf("there is no index %d among %d arrays", i, len(vectors))
			}
		}
		v := vectors.list(i)
		if len(v) != size || !isVector(vectors[i]) {
			return nil, fmt.Errorf("element %d is not an array of numbers, as long as the first", i)
		}
		for k := range sum {
			sum[k].Value += v.number(k)
		}
	}
	if mean && count > 0 {
		for k := range sum {
			sum[k].Value /= float64(count)
		}
	}
	return result, nil
}
