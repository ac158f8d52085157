package script

import (
	"errors"
	"fmt"
	"slices"

	"github.com/d5/tengo/v2"
)

// buffer is bytes that can be written to, which Tengo's own cannot. A message takes it as it is.
type buffer struct {
	tengo.Bytes
	// methods is made at their first use.
	methods *namespace
}

const bufferSignature = "buffer(size content) returns so many writable bytes, or a copy of some, which go wherever a message takes bytes. " +
	"Use b[i], len(b), b.fill(value), b.write(at, values) and b.rgb(pixel, color)."

func newBuffer(a arguments) (tengo.Object, error) {
	b := &buffer{}
	if !isNumber(a[0]) {
		b.Value = slices.Clone(asBytes(a[0]))
	} else if size := a.number(0); size >= 0 && size <= maxMessage {
		b.Value = make([]byte, int(size))
	} else {
		return nil, fmt.Errorf("the size must be from 0 to the limit of %d MiB, not %v", maxMessage>>20, size)
	}
	return b, nil
}

func isContent(value tengo.Object) bool {
	return isAmount(value) || is[*buffer](value) || is[*tengo.Bytes](value) || is[*tengo.String](value)
}

// asBytes returns the bytes of a value for which isContent is true, without a copy if it can.
func asBytes(value tengo.Object) []byte {
	if own, ok := tengo.ToByteSlice(plain(value)); ok {
		return own
	}
	list, ok := elements(value)
	if !ok {
		list = arguments{value}
	}
	converted := make([]byte, len(list))
	for i := range list {
		converted[i] = toByte(arguments(list).number(i))
	}
	return converted
}

// toByte rounds and clamps, so that a colour that is too bright does not wrap around to dark.
func toByte(n float64) byte { return byte(clampUnit(n/0xff)*0xff + 0.5) }

// plain returns a buffer as Tengo's own bytes, which share its memory, and any other value as it is.
func plain(value tengo.Object) tengo.Object {
	if b, ok := value.(*buffer); ok {
		return &b.Bytes
	}
	return value
}

// takingBuffers returns one of Tengo's built-in functions, taught about buffers if it needs to be.
func takingBuffers(f *tengo.BuiltinFunction) tengo.Object {
	if f.Name != "len" && f.Name != "bytes" && f.Name != "string" {
		return f
	}
	return &tengo.BuiltinFunction{Name: f.Name, Value: func(args ...tengo.Object) (tengo.Object, error) {
		if len(args) > 0 && is[*buffer](args[0]) {
			if args[0] = plain(args[0]); f.Name == "bytes" {
				return args[0].Copy(), nil // bytes never change
			}
		}
		return f.Value(args...)
	}}
}

func (b *buffer) TypeName() string { return "buffer" }

func (b *buffer) Copy() tengo.Object {
	return &buffer{Bytes: tengo.Bytes{Value: slices.Clone(b.Value)}}
}

func (b *buffer) Equals(other tengo.Object) bool { return b.Bytes.Equals(plain(other)) }

// byteValues saves an allocation for each byte that is read.
var byteValues = func() (values [256]tengo.Int) {
	for i := range values {
		values[i].Value = int64(i)
	}
	return values
}()

func (b *buffer) IndexGet(index tengo.Object) (tengo.Object, error) {
	i, ok := index.(*tengo.Int)
	switch {
	case !ok:
		return b.method(index)
	case i.Value < 0 || i.Value >= int64(len(b.Value)):
		return tengo.UndefinedValue, nil
	}
	return &byteValues[b.Value[i.Value]], nil
}

func (b *buffer) IndexSet(index, value tengo.Object) error {
	i, isInt := index.(*tengo.Int)
	n, ok := asNumber(value)
	if !isInt || !ok {
		return fmt.Errorf("a buffer has integers for indices and holds numbers, not %s and %s", index.TypeName(), value.TypeName())
	}
	return b.write(int(i.Value), toByte(n))
}

func (b *buffer) write(at int, values ...byte) error {
	if at < 0 || at > len(b.Value)-len(values) {
		return fmt.Errorf("a write of %d at index %d does not fit a buffer of %d bytes", len(values), at, len(b.Value))
	}
	copy(b.Value[at:], values)
	return nil
}

func (b *buffer) method(name tengo.Object) (tengo.Object, error) {
	if b.methods == nil {
		b.methods = newNamespace("buffer")
		b.methods.define("write(at int, values content)", func(a arguments) (tengo.Object, error) {
			return nil, b.write(a.int(0), asBytes(a[1])...)
		})
		b.methods.define("rgb(pixel int, color int)", func(a arguments) (tengo.Object, error) {
			pixel, color := max(-maxMessage, min(a.int(0), maxMessage)), a.int(1)
			return nil, b.write(3*pixel, byte(color>>16), byte(color>>8), byte(color))
		})
		b.methods.define("fill(values content)", func(a arguments) (tengo.Object, error) {
			pattern := asBytes(a[0])
			if len(pattern) == 0 {
				return nil, errors.New("there is nothing to fill it with")
			}
			for done := copy(b.Value, pattern); done < len(b.Value); {
				done += copy(b.Value[done:], b.Value[:done])
			}
			return nil, nil
		})
	}
	return b.methods.IndexGet(name)
}
