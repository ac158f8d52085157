package compile

import (
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
	"github.com/zstar-go/zstar/plugins/golang/internal/rt"
)

// maxTargets is the most dynamic types that one call through an interface remembers.
const maxTargets = 64

// target is the method that a call through an interface finds for one dynamic type.
type target struct {
	typ   pointer  // as the interface has it
	boxed *rt.Type // the type in the Box, if it is one of the plugin's

	fn       *function // the plugin's method
	receiver pointer   // the type of its receiver, or nil if the Box holds that directly

	native pointer // or a native method that takes the interface's pointer; or neither
}

// dispatcher is a call through an interface.
type dispatcher struct {
	method  string
	typ     reflect.Type
	targets atomic.Pointer[[]target]
}

func (c *compiler) dispatch(s *ir.Stmt) {
	t, site := s.X.Type, c.site
	d := &dispatcher{method: s.Method, typ: t}
	d.targets.Store(new([]target))
	args, results := c.values(s.Args), c.values(s.To)
	receiver, tr := args[0], newTransfer(t, args, results, 1)
	if t.In(0).NumMethod() > 0 {
		receiver = c.temp(anyType)
		c.emit(toAny(receiver, args[0]))
	}
	general := c.native(t, c.value(s.X), args, results)

	params := slices.Collect(t.Ins())
	params[0] = pointerType
	method := c.temp(pointerType)
	direct := c.native(reflect.FuncOf(params, slices.Collect(t.Outs()), t.IsVariadic()), method,
		append([]slot{receiver + word}, args[1:]...), results)

	c.emit(func(f *Frame) {
		f.site = site
		x := *at[iface](f, receiver)
		switch found := d.find(x); {
		case found.fn != nil:
			callee, value := f.thread.push(found.fn, f), cast[iface]((*rt.Box)(x.data).V).data
			if found.receiver == nil {
				*at[pointer](callee, found.fn.params[0]) = value
			} else {
				typedmemmove(found.receiver, callee.address(found.fn.params[0]), value)
			}
			tr.call(f, callee)
		case found.native != nil:
			*at[pointer](f, method) = found.native
			direct(f)
		default:
			general(f)
		}
	})
}

func (d *dispatcher) find(x iface) *target {
	known := *d.targets.Load()
	for i := range known {
		if t := &known[i]; t.typ == x.typ && (t.boxed == nil || t.boxed == (*rt.Box)(x.data).T) {
			return t
		}
	}
	return d.learn(x, known)
}

func (d *dispatcher) learn(x iface, known []target) *target {
	found := target{typ: x.typ}
	switch value := cast[any](x); {
	case value == nil:
		panic(rt.ErrNilPointer)
	case rt.HasBox(value):
		found.boxed = (*rt.Box)(x.data).T
		method := found.boxed.Methods[d.method].Func
		found.fn = makerOf(method.Type()).unwrap(funcPointer(method)).fn
		if repr := found.boxed.Repr; !isDirect(repr) {
			found.receiver = descriptor(repr)
		}
	case !rt.TakesAny(d.typ, 1): // or else its arguments may need converting
		t := reflect.TypeOf(value)
		if !isDirect(t) {
			t = reflect.PointerTo(t)
		}
		if method, ok := t.MethodByName(d.method); ok {
			found.native = funcPointer(method.Func)
		}
	}
	if len(known) < maxTargets {
		known = append(slices.Clip(known), found)
		d.targets.Store(&known)
	}
	return &found
}
