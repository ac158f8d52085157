package script

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/d5/tengo/v2"

	"github.com/zstar-go/zstar/sdk/wire"
)

const (
	// maxMessage is the most bytes in a message, where a number in an array takes 4.
	maxMessage = 16 << 20
	// maxArrayDepth is how deep the arrays in an argument may nest.
	maxArrayDepth = 8
)

var errTooLarge = fmt.Errorf("the message is larger than the limit of %d MiB", maxMessage>>20)

// elements returns those of an array, mutable or not.
func elements(value tengo.Object) ([]tengo.Object, bool) {
	switch value := value.(type) {
	case *tengo.Array:
		return value.Value, true
	case *tengo.ImmutableArray:
		return value.Value, true
	}
	return nil, false
}

// entries returns those of a map, mutable or not.
func entries(value tengo.Object) (map[string]tengo.Object, bool) {
	switch value := value.(type) {
	case *tengo.Map:
		return value.Value, true
	case *tengo.ImmutableMap:
		return value.Value, true
	}
	return nil, false
}

// asNumber returns the value of an integer or a float.
func asNumber(value tengo.Object) (float64, bool) {
	switch value := value.(type) {
	case *tengo.Int:
		return float64(value.Value), true
	case *tengo.Float:
		return value.Value, true
	}
	return 0, false
}

// toMessage builds a message from a script's values.
func toMessage(name string, args []tengo.Object) (wire.Message, error) {
	if err := wire.CheckName(name); err != nil {
		return wire.Message{}, err
	}
	p := packer{room: maxMessage - len(name)}
	values := make([]any, len(args))
	for i, arg := range args {
		var err error
		if values[i], err = p.pack(arg); err != nil {
			return wire.Message{}, fmt.Errorf("%s: argument %d: %w", name, i+1, err)
		}
	}
	return wire.New(name, values...)
}

// packer converts the arguments of one message, while there is room.
type packer struct {
	room int
	// numbers are those of the array in hand, and whole says that all are integers
	// of 32 bits.
	numbers []float64
	whole   bool
}

func (p *packer) spend(bytes int) error {
	if p.room -= bytes; p.room < 0 {
		return errTooLarge
	}
	return nil
}

func (p *packer) pack(value tengo.Object) (any, error) {
	const overhead = 16
	if err := p.spend(overhead); err != nil {
		return nil, err
	}
	switch value := plain(value).(type) {
	case *tengo.Int:
		return value.Value, nil
	case *tengo.Float:
		return value.Value, nil
	case *tengo.Bool:
		return !value.IsFalsy(), nil
	case *tengo.Char:
		return string(value.Value), nil
	case *tengo.String:
		return value.Value, p.spend(len(value.Value))
	case *tengo.Bytes:
		return value.Value, p.spend(len(value.Value))
	}
	list, ok := elements(value)
	if !ok {
		return nil, fmt.Errorf("a message carries numbers, strings, bytes and arrays, not %s", value.TypeName())
	}
	p.numbers, p.whole = nil, true
	if err := p.flatten(list, 1); err != nil || !p.whole {
		return p.numbers, err
	}
	ints := make([]int32, len(p.numbers))
	for i, n := range p.numbers {
		ints[i] = int32(n)
	}
	return ints, nil
}

func (p *packer) flatten(list []tengo.Object, depth int) error {
	if depth > maxArrayDepth {
		return errors.New("the array contains itself, or nests too deeply")
	}
	for _, element := range list {
		// An inner array costs a little too, or shared empty ones could take for ever.
		cost := 1
		if n, ok := asNumber(element); ok {
			_, isInt := element.(*tengo.Int)
			cost, p.numbers, p.whole = 4, append(p.numbers, n), p.whole && isInt && n >= math.MinInt32 && n <= math.MaxInt32
		} else if inner, ok := elements(element); !ok {
			return fmt.Errorf("an array in a message holds only numbers, not %s", element.TypeName())
		} else if err := p.flatten(inner, depth+1); err != nil {
			return err
		}
		if err := p.spend(cost); err != nil {
			return err
		}
	}
	return nil
}

// fromMessage returns a message's arguments as a script's values.
func fromMessage(m wire.Message) []tengo.Object {
	args := make([]tengo.Object, m.Len())
	for i := range args {
		switch m.Kind(i) {
		case wire.Int:
			args[i] = newInt(m.Int(i))
		case wire.Float:
			args[i] = newFloat(m.Float(i))
		case wire.Bytes:
			args[i] = &tengo.Bytes{Value: m.Bytes(i)}
		case wire.Ints:
			args[i] = newArray(m.Ints(i), newInt)
		case wire.Floats:
			args[i] = newArray(m.Floats(i), widen)
		default:
			args[i] = newString(m.Text(i))
		}
	}
	return args
}

func newInt[T int | int32](n T) tengo.Object { return &tengo.Int{Value: int64(n)} }

func newFloat(f float64) tengo.Object { return &tengo.Float{Value: f} }

func newString(text string) tengo.Object { return &tengo.String{Value: text} }

func newBool(b bool) tengo.Object {
	if b {
		return tengo.TrueValue
	}
	return tengo.FalseValue
}

func newArray[T any](values []T, convert func(T) tengo.Object) tengo.Object {
	list := make([]tengo.Object, len(values))
	for i, value := range values {
		list[i] = convert(value)
	}
	return &tengo.Array{Value: list}
}

// fields is the content of a map.
type fields = map[string]tengo.Object

// widen keeps a 32-bit number's spelling, so that 0.1 is read back as 0.1.
func widen(f float32) tengo.Object {
	wide := float64(f)
	if wide != math.Trunc(wide) {
		wide, _ = strconv.ParseFloat(strconv.FormatFloat(wide, 'e', -1, 32), 64)
	}
	return newFloat(wide)
}
