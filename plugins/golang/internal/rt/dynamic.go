package rt

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// Holds reports whether the interface value x has type t, or implements it. A
// nil t stands for the case nil.
func (t *Type) Holds(x any) bool {
	if t == nil || x == nil {
		return t == nil && x == nil
	}
	if t.IsInterface {
		return len(t.Methods) == 0 || t.implementedBy(x)
	}
	if b, ok := unbox(x); ok {
		return b.T == t
	}
	return t.Plain && reflect.TypeOf(x) == t.Repr
}

// implementedBy reports whether x has all of the interface t's methods. It remembers the answer for x's type.
func (t *Type) implementedBy(x any) bool {
	var dynamic any = reflect.TypeOf(x)
	if b, ok := unbox(x); ok {
		dynamic = b.T
	}
	known, ok := t.implementers.Load(dynamic)
	if !ok {
		known = t.missingMethod(x) == ""
		t.implementers.Store(dynamic, known)
	}
	return known.(bool)
}

// missingMethod returns the name of the first of the interface t's methods that x lacks, or "".
func (t *Type) missingMethod(x any) string {
	for _, id := range slices.Sorted(maps.Keys(t.Methods)) {
		if !t.matches(x, id) {
			return id[strings.LastIndexByte(id, '.')+1:] // a private name starts with its package
		}
	}
	return ""
}

// matches reports whether x has the interface t's method of that name.
func (t *Type) matches(x any, name string) bool {
	want := t.Methods[name].Signature
	if b, ok := unbox(x); ok {
		return b.T.Methods[name].Signature == want
	}
	m := reflect.ValueOf(x).MethodByName(name)
	return m.IsValid() && want.Plain && m.Type() == want.Repr
}

// Take returns what the interface value x, which t holds, stores as a value of type t.
func (t *Type) Take(x any) any {
	b, ok := unbox(x)
	switch {
	case !ok:
		return x
	case !t.IsInterface:
		return b.V
	case t.Proxy != nil:
		return t.Proxy(b)
	}
	if _, isBox := x.(Box); isBox {
		return x
	}
	return b
}

// from is Take as a value of type t.
func (t *Type) from(x any) reflect.Value { return valueOf(t.Take(x), t.Repr) }

var anyType, errorType = reflect.TypeFor[any](), reflect.TypeFor[error]()

// Assert is Take for x.(t), where static is the name of x's static type.
func (t *Type) Assert(x any, static string) any {
	if !t.Holds(x) {
		panic(plainError("interface conversion: " + t.mismatch(static, x)))
	}
	return t.Take(x)
}

func (t *Type) mismatch(static string, x any) string {
	switch {
	case x == nil && t.IsInterface:
		return "interface is nil, not " + t.Name
	case x == nil:
		return fmt.Sprintf("%s is nil, not %s", static, t.Name)
	case t.IsInterface:
		return fmt.Sprintf("%s is not %s: missing method %s", typeName(x), t.Name, t.missingMethod(x))
	case typeName(x) == t.Name:
		return fmt.Sprintf("%s is %s, not %[2]s (types from different scopes)", static, t.Name)
	}
	return fmt.Sprintf("%s is %s, not %s", static, typeName(x), t.Name)
}

// Which returns a function that gives the index of the first of the types that
// holds its argument, or -1.
func Which(cases []*Type) func(any) int {
	return func(x any) int {
		b, boxed := unbox(x)
		for i, t := range cases {
			if boxed && t != nil && !t.IsInterface {
				if b.T == t {
					return i
				}
			} else if t.Holds(x) {
				return i
			}
		}
		return -1
	}
}

// Dispatcher returns a function of type fn that calls the method of that name on
// its first argument, an interface value.
func (m *Machine) Dispatcher(name string, fn reflect.Type) reflect.Value {
	takesAny := TakesAny(fn, 1)
	return reflect.MakeFunc(fn, func(in []reflect.Value) []reflect.Value {
		x := in[0].Interface()
		if x == nil {
			panic(ErrNilPointer)
		}
		if b, ok := unbox(x); ok {
			in[0] = reflect.ValueOf(b.V)
			return call(b.T.Methods[name].Func, in)
		}
		if in[0] = reflect.ValueOf(x); !takesAny {
			return call(in[0].MethodByName(name), in[1:])
		}
		t, star := in[0].Type(), ""
		found, _ := t.MethodByName(name)
		if t.Kind() == reflect.Pointer {
			t, star = t.Elem(), "*"
		}
		if own := m.Override("(" + star + t.PkgPath() + "." + t.Name() + ")." + name); own.IsValid() {
			found.Func = own
		}
		return call(BoundaryOf(t.PkgPath(), name).Adapt(found.Func), in)
	})
}
