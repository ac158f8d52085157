package wire

import (
	"fmt"
	"strings"
	"sync"
)

// Builder makes a message one argument at a time, in memory that is reused. Unlike New, it
// does not allocate. The SDK's typed calls are made with it.
type Builder struct {
	parser
	name *string
	text []byte
	err  error
}

var builders = sync.Pool{New: func() any { return new(Builder) }}

// Build starts a message. Use finishes it.
func Build(name string) *Builder {
	b := builders.Get().(*Builder)
	b.reset()
	b.text = b.text[:0]
	b.name, b.err = intern(&b.parser, name)
	return b
}

// Use passes the message to f, which must not keep it, and returns f's error, or that of an
// argument. The builder must not be used again.
func (b *Builder) Use(f func(Message) error) error {
	err := b.err
	if err == nil {
		err = f(Message{b.name, b.args})
	}
	if clear(b.args); cap(b.text) <= keptSize { // the arguments point to the caller's memory
		builders.Put(b)
	}
	return err
}

// next adds an empty argument, to be filled in place.
func (b *Builder) next(kind Kind) *arg {
	b.args = append(b.args, arg{kind: kind})
	return &b.args[len(b.args)-1]
}

// fail notes an error in the last argument.
func (b *Builder) fail(err error) {
	if b.err == nil {
		b.err = fmt.Errorf("%s: argument %d: %w", *b.name, len(b.args), err)
	}
}

// Int adds an integer.
func (b *Builder) Int(i int) *Builder {
	a := b.next(Int)
	a.i, a.f = int64(i), float64(i)
	return b
}

// Float adds a number.
func (b *Builder) Float(f float64) *Builder {
	if *b.next(Float) = floatArg(f); !finite(f) {
		b.fail(errNotFinite)
	}
	return b
}

// Text adds a string.
func (b *Builder) Text(text string) *Builder {
	first := len(b.text)
	b.text = append(b.text, strings.ToValidUTF8(text, "\uFFFD")...)
	b.next(String).raw = b.text[first:len(b.text):len(b.text)]
	return b
}

// Bytes adds bytes.
func (b *Builder) Bytes(data []byte) *Builder {
	b.next(Bytes).raw = data
	return b
}

// Ints adds an array of integers.
func (b *Builder) Ints(values []int) *Builder {
	a, first := b.next(Ints), len(b.ints)
	for _, v := range values {
		if b.ints = append(b.ints, int32(v)); int(int32(v)) != v {
			b.fail(tooLargeForArray(v))
		}
	}
	a.ints = b.ints[first:len(b.ints):len(b.ints)]
	return b
}

// Floats adds an array of numbers.
func (b *Builder) Floats(values []float32) *Builder {
	if b.next(Floats).floats = values; !allFinite(values) && (b.name == nil || *b.name != withGaps) {
		b.fail(errNotFinite)
	}
	return b
}

// Vector adds its values as one array of numbers.
func (b *Builder) Vector(values ...float64) *Builder {
	first := len(b.floats)
	for _, v := range values {
		b.floats = append(b.floats, float32(v))
	}
	return b.Floats(b.floats[first:len(b.floats):len(b.floats)])
}

// Values adds any values that New takes. Those that are not of the commonest types allocate.
func (b *Builder) Values(values ...any) *Builder {
	for _, value := range values {
		switch v := value.(type) {
		case int:
			b.Int(v)
		case float64:
			b.Float(v)
		case string:
			b.Text(v)
		case Message:
			b.args = append(b.args, v.args...)
		default:
			var err error
			if *b.next(None), err = toArg(v); err != nil {
				b.fail(err)
			}
		}
	}
	return b
}
