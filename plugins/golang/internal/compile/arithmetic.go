package compile

import (
	"cmp"
	"go/token"
	"reflect"

	"github.com/zstar-go/zstar/plugins/golang/internal/rt"
)

// arithmetic makes the steps for one type of number.
type arithmetic interface {
	unary(operator token.Token, to, x slot) op
	binary(operator token.Token, o *operands) op
	// withProduct is to = x + y*z or x - y*z, with the product rounded.
	withProduct(operator token.Token, to, x, y, z slot) op
	addTo(p *place, y slot) op
	equal(x, y slot) exit
}

// order makes the steps for one type that has <.
type order interface {
	less(orEqual bool, x, y slot) func(*Frame) bool
	extreme(greatest bool, to, x, y slot) op
}

type (
	integer interface {
		int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64
	}
	realNumber interface{ integer | float32 | float64 }
	number     interface {
		realNumber | complex64 | complex128
	}

	numbers[T number]      struct{}
	ordered[T cmp.Ordered] struct{}
	reals[T realNumber]    struct {
		numbers[T]
		ordered[T]
	}
	integers[T integer] struct{ reals[T] }
)

var kinds = map[reflect.Kind]any{
	reflect.Int8: integers[int8]{}, reflect.Int16: integers[int16]{}, reflect.Int32: integers[int32]{}, reflect.Int64: integers[int64]{},
	reflect.Uint8: integers[uint8]{}, reflect.Uint16: integers[uint16]{}, reflect.Uint32: integers[uint32]{}, reflect.Uint64: integers[uint64]{},
	reflect.Float32: reals[float32]{}, reflect.Float64: reals[float64]{},
	reflect.Complex64: numbers[complex64]{}, reflect.Complex128: numbers[complex128]{}, reflect.String: ordered[string]{},
}

// sizedKind returns t's kind, with int, uint and uintptr as the integers of their size.
func sizedKind(t reflect.Type) reflect.Kind {
	const wide = reflect.Kind(word / 8) // each 64-bit kind follows the 32-bit one
	switch t.Kind() {
	case reflect.Int:
		return reflect.Int32 + wide
	case reflect.Uint, reflect.Uintptr:
		return reflect.Uint32 + wide
	}
	return t.Kind()
}

func arithmeticOf(t reflect.Type) arithmetic { return kinds[sizedKind(t)].(arithmetic) }
func orderOf(t reflect.Type) order           { return kinds[sizedKind(t)].(order) }

//go:noinline
func (numbers[T]) unary(_ token.Token, to, x slot) op {
	return func(f *Frame) { *at[T](f, to) = -*at[T](f, x) }
}

//go:noinline
func (n integers[T]) unary(operator token.Token, to, x slot) op {
	if operator == token.XOR {
		return func(f *Frame) { *at[T](f, to) = ^*at[T](f, x) }
	}
	return n.numbers.unary(operator, to, x)
}

//go:noinline
func (numbers[T]) binary(operator token.Token, o *operands) op {
	to, x, y := o.to, o.x, o.y
	switch operator {
	case token.ADD:
		return func(f *Frame) { *at[T](f, to) = *at[T](f, x) + *at[T](f, y) }
	case token.SUB:
		return func(f *Frame) { *at[T](f, to) = *at[T](f, x) - *at[T](f, y) }
	case token.MUL:
		return func(f *Frame) { *at[T](f, to) = *at[T](f, x) * *at[T](f, y) }
	}
	return func(f *Frame) { *at[T](f, to) = *at[T](f, x) / *at[T](f, y) }
}

// divisionByZero is the fault of a step that divides by zero.
type divisionByZero operands

func (d *divisionByZero) raise(f *Frame) {
	f.site = d.site
	rt.Fail("integer divide by zero")
}

func divisor[T integer](f *Frame, o *operands) T {
	y := *at[T](f, o.y)
	if y == 0 {
		panic((*divisionByZero)(o))
	}
	return y
}

//go:noinline
func (n integers[T]) binary(operator token.Token, o *operands) op {
	to, x, y := o.to, o.x, o.y
	switch operator {
	case token.QUO:
		return func(f *Frame) { *at[T](f, to) = *at[T](f, x) / divisor[T](f, o) }
	case token.REM:
		return func(f *Frame) { *at[T](f, to) = *at[T](f, x) % divisor[T](f, o) }
	case token.AND:
		return func(f *Frame) { *at[T](f, to) = *at[T](f, x) & *at[T](f, y) }
	case token.OR:
		return func(f *Frame) { *at[T](f, to) = *at[T](f, x) | *at[T](f, y) }
	case token.XOR:
		return func(f *Frame) { *at[T](f, to) = *at[T](f, x) ^ *at[T](f, y) }
	case token.AND_NOT:
		return func(f *Frame) { *at[T](f, to) = *at[T](f, x) &^ *at[T](f, y) }
	case token.SHL:
		return func(f *Frame) { *at[T](f, to) = *at[T](f, x) << *at[uint64](f, y) }
	case token.SHR:
		return func(f *Frame) { *at[T](f, to) = *at[T](f, x) >> *at[uint64](f, y) }
	}
	return n.numbers.binary(operator, o)
}

//go:noinline
func (numbers[T]) withProduct(operator token.Token, to, x, y, z slot) op {
	if operator == token.SUB {
		return func(f *Frame) { *at[T](f, to) = *at[T](f, x) - T(*at[T](f, y)**at[T](f, z)) } //nolint:unconvert // it forbids fusing
	}
	return func(f *Frame) { *at[T](f, to) = *at[T](f, x) + T(*at[T](f, y)**at[T](f, z)) } //nolint:unconvert // it forbids fusing
}

//go:noinline
func (numbers[T]) addTo(p *place, y slot) op {
	if p.route == byIndex {
		return func(f *Frame) { *(*T)(p.element(f, p.elements(f))) += *at[T](f, y) }
	}
	return func(f *Frame) { *(*T)(p.pointee(f)) += *at[T](f, y) }
}

func (numbers[T]) equal(x, y slot) exit { return equal[T](x, y) }

//go:noinline
func (ordered[T]) less(orEqual bool, x, y slot) func(*Frame) bool {
	if orEqual {
		return func(f *Frame) bool { return *at[T](f, x) <= *at[T](f, y) }
	}
	return func(f *Frame) bool { return *at[T](f, x) < *at[T](f, y) }
}

//go:noinline
func (ordered[T]) extreme(greatest bool, to, x, y slot) op {
	if greatest {
		return func(f *Frame) { *at[T](f, to) = max(*at[T](f, x), *at[T](f, y)) }
	}
	return func(f *Frame) { *at[T](f, to) = min(*at[T](f, x), *at[T](f, y)) }
}
