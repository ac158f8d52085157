package compile

import (
	"math"
	"reflect"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
	"github.com/zstar-go/zstar/plugins/golang/internal/rt"
)

// floatFuncs are the native functions of a float64 that cost little more than a call of them, by their code.
var floatFuncs = map[uintptr]func(to, x slot) op{
	codeAt(math.Sqrt): func(to, x slot) op {
		return func(f *Frame) { *at[float64](f, to) = math.Sqrt(*at[float64](f, x)) }
	},
	codeAt(math.Abs): func(to, x slot) op {
		return func(f *Frame) { *at[float64](f, to) = math.Abs(*at[float64](f, x)) }
	},
	codeAt(math.Floor): func(to, x slot) op {
		return func(f *Frame) { *at[float64](f, to) = math.Floor(*at[float64](f, x)) }
	},
}

func codeAt(fn any) uintptr { return reflect.ValueOf(fn).Pointer() }

// intrinsic compiles a call of a native function whose work a step does itself, and reports false for any other.
func (c *compiler) intrinsic(s *ir.Stmt) bool {
	switch code := s.X.Value.Pointer(); {
	case code == codeAt(rt.NextEntry):
		c.nextEntry(s)
	case floatFuncs[code] != nil && len(s.To) > 0:
		c.emit(floatFuncs[code](c.value(s.To[0]), c.value(s.Args[0])))
	default:
		return false
	}
	return true
}
