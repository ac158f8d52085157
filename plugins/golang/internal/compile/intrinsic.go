package compile

import (
	"math"
	"reflect"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
)

// intrinsics are the native functions that cost less than a call of them, by their code.
var intrinsics = map[uintptr]func(to, x slot) op{
	reflect.ValueOf(math.Sqrt).Pointer(): func(to, x slot) op {
		return func(f *Frame) { *at[float64](f, to) = math.Sqrt(*at[float64](f, x)) }
	},
	reflect.ValueOf(math.Abs).Pointer(): func(to, x slot) op {
		return func(f *Frame) { *at[float64](f, to) = math.Abs(*at[float64](f, x)) }
	},
}

// intrinsic compiles a call of one of those, and reports false for any other.
func (c *compiler) intrinsic(s *ir.Stmt) bool {
	step := intrinsics[s.X.Value.Pointer()]
	if step == nil || len(s.To) == 0 {
		return false
	}
	c.emit(step(c.value(s.To[0]), c.value(s.Args[0])))
	return true
}
