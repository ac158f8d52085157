package lower

// This pass replaces each constant expression with the value and type that
// go/types computed.

import (
	"go/constant"
	"go/types"
	"reflect"
)

func (l *lowerer) constant(c constant.Value, t types.Type) operand {
	return operand{code: l.value(l.constantValue(c, t).Interface()), typ: t, fixed: true}
}

func (l *lowerer) constantValue(c constant.Value, t types.Type) reflect.Value {
	var x any
	switch {
	case hasInfo(t, types.IsBoolean):
		x = constant.BoolVal(c)
	case c.Kind() == constant.String:
		x = constant.StringVal(c)
	case hasInfo(t, types.IsUnsigned):
		x, _ = constant.Uint64Val(constant.ToInt(c))
	case hasInfo(t, types.IsInteger|types.IsString):
		x, _ = constant.Int64Val(constant.ToInt(c))
	case hasInfo(t, types.IsFloat):
		x = float(constant.Real(c), l.repr(t).Bits())
	default:
		bits := l.repr(t).Bits() / 2
		x = complex(float(constant.Real(c), bits), float(constant.Imag(c), bits))
	}
	return reflect.ValueOf(x).Convert(l.repr(t))
}

// float rounds c once, to a number of that many bits. A constant is never negative zero.
func float(c constant.Value, bits int) float64 {
	x, _ := constant.Float64Val(c)
	if bits == 32 {
		narrow, _ := constant.Float32Val(c)
		x = float64(narrow)
	}
	if x == 0 {
		return 0
	}
	return x
}

func (l *lowerer) number(n int, t types.Type) operand {
	return l.constant(constant.MakeInt64(int64(n)), t)
}

func (l *lowerer) truth(b bool) operand { return l.constant(constant.MakeBool(b), boolType) }
