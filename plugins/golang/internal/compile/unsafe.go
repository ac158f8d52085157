package compile

// All that the package assumes about the Go runtime is in this file. Memory is
// always allocated with its real type and pointers are always stored as pointers,
// so the collector sees them.

import (
	"reflect"
	"unsafe"
)

type pointer = unsafe.Pointer

const (
	word        = unsafe.Sizeof(uintptr(0))
	selfSlot    = unsafe.Offsetof(Frame{}.self)
	scratchSlot = unsafe.Offsetof(Frame{}.scratch)
)

// at returns the variable in a slot of a frame.
func at[T any](f *Frame, s slot) *T { return (*T)(unsafe.Add(pointer(f), s)) }

// in returns the variable that is some bytes into an object.
func in[T any](object pointer, offset uintptr) *T { return (*T)(unsafe.Add(object, offset)) }

func add(object pointer, offset uintptr) pointer { return unsafe.Add(object, offset) }

func (f *Frame) address(s slot) pointer { return unsafe.Add(pointer(f), s) }

// The layouts of a slice, a string and an interface.
type (
	slice struct {
		data     pointer
		len, cap int
	}
	text struct {
		data pointer
		len  int
	}
	iface struct{ typ, data pointer }
)

// cast returns a value as another type with the same layout.
func cast[To, From any](x From) To { return *(*To)(pointer(&x)) }

// descriptor returns the runtime's own form of a type.
func descriptor(t reflect.Type) pointer { return cast[iface](t).data }

// valueAt returns the variable of type t at an address.
func valueAt(t reflect.Type, p pointer) reflect.Value { return reflect.NewAt(t, p).Elem() }

// isDirect reports whether an interface holds a value of type t in place of a pointer to it.
func isDirect(t reflect.Type) bool {
	return t.Size() == word && cast[iface](reflect.Zero(t).Interface()).data == nil
}

// currentEntry returns the addresses of a map iterator's key and value, which follow its map.
func currentEntry(it *reflect.MapIter) pair[pointer, pointer] {
	return *in[pair[pointer, pointer]](pointer(it), unsafe.Sizeof(reflect.Value{}))
}

// A function value points to its code's address, which its captured variables follow.
func codeOf(fn pointer) uintptr       { return *(*uintptr)(fn) }
func firstCapture(fn pointer) pointer { return *in[pointer](fn, word) }

// funcPointer returns the function value in v.
func funcPointer(v reflect.Value) pointer { return cast[iface](v.Interface()).data }

// madeCode is the code of every function from reflect.MakeFunc, and madeBody is
// where such a function keeps the one that it was made from.
var madeCode, madeBody = func() (uintptr, uintptr) {
	body := func([]reflect.Value) []reflect.Value { return nil }
	made, offset := funcPointer(reflect.MakeFunc(reflect.TypeFor[func()](), body)), word
	for *in[uintptr](made, offset) != uintptr(cast[pointer](body)) {
		offset += word
	}
	return codeOf(made), offset
}()

// The runtime keeps these names and signatures for packages outside it; see go.dev/issue/67401.

//go:linkname newObject reflect.unsafe_New
func newObject(typ pointer) pointer

//go:linkname typedmemmove runtime.typedmemmove
func typedmemmove(typ, to, from pointer)

//go:linkname typedmemclr reflect.typedmemclr
func typedmemclr(typ, p pointer)

//go:linkname typedslicecopy reflect.typedslicecopy
func typedslicecopy(elem pointer, to, from slice) int

//go:linkname makeslice runtime.makeslice
func makeslice(elem pointer, length, capacity int) pointer

//go:linkname growslice runtime.growslice
func growslice(old pointer, newLen, oldCap, added int, elem pointer) slice

//go:linkname makemap reflect.makemap
func makemap(typ pointer, hint int) pointer

//go:linkname mapaccess runtime.mapaccess2
func mapaccess(typ, m, key pointer) (pointer, bool)

//go:linkname mapaccess64 runtime.mapaccess2_fast64
func mapaccess64(typ, m pointer, key uint64) (pointer, bool)

//go:linkname mapaccessString runtime.mapaccess2_faststr
func mapaccessString(typ, m pointer, key string) (pointer, bool)

//go:linkname mapassign runtime.mapassign
func mapassign(typ, m, key pointer) pointer

//go:linkname mapassign64 runtime.mapassign_fast64
func mapassign64(typ, m pointer, key uint64) pointer

//go:linkname mapassignString runtime.mapassign_faststr
func mapassignString(typ, m pointer, key string) pointer

//go:linkname mapdelete runtime.mapdelete
func mapdelete(typ, m, key pointer)
