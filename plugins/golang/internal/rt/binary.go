package rt

import (
	"errors"
	"reflect"
	"strings"
)

// finishBinary makes the outcome of a call of encoding/binary what it would be if that
// package had seen the type of x, and not its Repr.
func (b Boundary) finishBinary(err error, x any) error {
	box, ok := unbox(x)
	if !ok {
		return err
	}
	if err == nil && b == decodingBinary {
		checkSettable(box.T, false)
	} else if err != nil && strings.HasPrefix(err.Error(), "binary.") {
		if text, named := strings.CutSuffix(err.Error(), box.T.Repr.String()); named {
			return errors.New(text + box.T.Name)
		}
	}
	return err
}

// checkSettable panics as reflect does if a value of a fixed size has a number in an unexported field.
func checkSettable(t *Type, unexported bool) {
	switch t.Repr.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array:
		checkSettable(t.elem(), unexported)
	case reflect.Struct:
		for _, f := range t.fields() {
			if f.Name != "_" {
				// The exported fields of an unexported embedded struct can be set.
				promotes := f.Embedded && f.Type.Repr.Kind() == reflect.Struct
				checkSettable(f.Type, unexported || !f.Exported && !promotes)
			}
		}
	default:
		if kind := strings.TrimRight(t.Repr.Kind().String(), "0123456789"); unexported {
			Raise("reflect: reflect.Value.Set" + strings.ToUpper(kind[:1]) + kind[1:] + " using value obtained using unexported field")
		}
	}
}
