package rt

import (
	"bytes"
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
)

// unmarshaler stands in for a pointer of the plugin's.
type unmarshaler func([]byte) error

func (u *unmarshaler) UnmarshalJSON(data []byte) error { return (*u)(data) }

// decodable returns what to give json.Unmarshal or Decoder.Decode in place of x. Their first
// argument, the text or the Decoder, is source.
func decodable(source reflect.Value, x any) any {
	if x == nil {
		return nil
	}
	t, pointer := dynamicOf(x)
	if pointer.Kind() != reflect.Pointer || pointer.IsNil() || t.Plain && !t.needsDecodeWalk() {
		return pointer.Interface()
	}
	return new(unmarshaler(func(data []byte) error {
		d := newDecoder(source, data)
		if err := d.value(t, pointer); err != nil {
			return d.place(err)
		}
		return d.mismatch
	}))
}

// decoder stores valid JSON in a plugin's types, as encoding/json would if it could see their
// names, methods and embedded fields. It leaves to that package the parts that have none.
type decoder struct {
	jsonScanner
	// skipped counts the spaces that came before the value, as an error's offset does.
	skipped           int
	useNumber, strict bool
	// owner and path say which field is being decoded.
	owner *Type
	path  []string
	// mismatch is the first value that did not fit. Decoding goes on after those.
	mismatch error
	// locating is set once a part has failed. It is then decoded value by value.
	locating bool
}

func newDecoder(source reflect.Value, data []byte) *decoder {
	d := &decoder{jsonScanner: jsonScanner{data: data}}
	if source.Kind() == reflect.Pointer {
		state := source.Elem().FieldByName("d") // a Decoder has no methods to ask
		d.useNumber, d.strict = state.FieldByName("useNumber").Bool(), state.FieldByName("disallowUnknownFields").Bool()
		source = state.FieldByName("data")
	}
	d.skipped = bytes.IndexByte(source.Bytes(), data[0])
	return d
}

// native has encoding/json decode a value.
func (d *decoder) native(text []byte, into any) error {
	if !d.useNumber && !d.strict {
		return json.Unmarshal(text, into)
	}
	stream := json.NewDecoder(bytes.NewReader(text))
	if d.useNumber {
		stream.UseNumber()
	}
	if d.strict {
		stream.DisallowUnknownFields()
	}
	return stream.Decode(into)
}

// place adds the field that is being decoded to an error about a type.
func (d *decoder) place(err error) error {
	if e, ok := err.(*json.UnmarshalTypeError); ok && d.owner != nil { //nolint:errorlint // as encoding/json does
		e.Struct, e.Field = "", strings.TrimSuffix(strings.Join(d.path, ".")+"."+e.Field, ".")
		if !strings.HasPrefix(d.owner.Name, "struct {") {
			_, e.Struct, _ = strings.Cut(d.owner.Name, ".")
		}
	}
	return err
}

func (d *decoder) note(err error) {
	if d.mismatch == nil && err != nil {
		d.mismatch = d.place(err)
	}
}

// reject notes that the value just taken cannot be stored in a t.
func (d *decoder) reject(text []byte, t *Type) {
	kind, end := "number", d.next
	switch text[0] {
	case '{':
		kind, end = "object", d.next-len(text)+1
	case '[':
		kind, end = "array", d.next-len(text)+1
	case '"':
		kind = "string"
	case 't', 'f':
		kind = "bool"
	}
	d.note(&json.UnmarshalTypeError{Value: kind, Type: t.reflected(), Offset: int64(d.skipped + end)})
}

// destination follows pointers, filling in nil ones, to where a value is stored. A null is
// stored in the first pointer that can be set.
func destination(t *Type, v reflect.Value, null bool) (*Type, reflect.Value) {
	for range maxJSONDepth {
		if v.Kind() == reflect.Interface && !v.IsNil() {
			held, p := dynamicOf(v.Interface())
			if p.Kind() == reflect.Pointer && !p.IsNil() && (!null || p.Elem().Kind() == reflect.Pointer) {
				t, v = held, p
			}
		}
		if v.Kind() != reflect.Pointer || null && v.CanSet() {
			break
		}
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		t, v = t.elem(), v.Elem()
	}
	return t, v
}

// unmarshalers returns the UnmarshalJSON and UnmarshalText methods of the variable v, or nil.
func unmarshalers(t *Type, v reflect.Value) (fromJSON, fromText func([]byte) error) {
	if !t.Plain {
		fromJSON, _ = method[func([]byte) error](t.Pointer, v.Addr(), "UnmarshalJSON")
		fromText, _ = method[func([]byte) error](t.Pointer, v.Addr(), "UnmarshalText")
		return fromJSON, fromText
	}
	if u, ok := v.Addr().Interface().(json.Unmarshaler); ok {
		fromJSON = u.UnmarshalJSON
	}
	if u, ok := v.Addr().Interface().(encoding.TextUnmarshaler); ok {
		fromText = u.UnmarshalText
	}
	return fromJSON, fromText
}

// value stores the next value in v. An error that it returns ends the decoding.
func (d *decoder) value(declared *Type, v reflect.Value) error {
	first := d.peek()
	t, v := destination(declared, v, first == 'n')
	if start := d.next; !d.locating && !t.needsDecodeWalk() {
		if d.native(d.take(), v.Addr().Interface()) == nil {
			return nil
		}
		d.next, d.locating = start, true
	}
	fromJSON, fromText := unmarshalers(t, v)
	switch kind := v.Kind(); {
	case fromJSON != nil:
		return fromJSON(d.take())
	case first == 'n':
		if d.take(); slices.Contains([]reflect.Kind{reflect.Interface, reflect.Pointer, reflect.Map, reflect.Slice}, kind) {
			v.SetZero()
		}
	case fromText != nil && first == '"':
		return fromText([]byte(unquote(d.take())))
	case fromText != nil:
		d.reject(d.take(), declared)
	case first == '{' && kind == reflect.Struct:
		return d.structure(t, v)
	case first == '{' && kind == reflect.Map:
		return d.mapping(t, v)
	case first == '[' && (kind == reflect.Slice || kind == reflect.Array):
		return d.list(t, v)
	case kind == reflect.Struct, kind == reflect.Interface && len(t.Methods) > 0:
		d.reject(d.take(), t)
	default:
		text := d.take()
		err := d.native(text, v.Addr().Interface())
		if e, ok := err.(*json.UnmarshalTypeError); ok { //nolint:errorlint // it is not wrapped
			if e.Offset += int64(d.skipped + d.next - len(text)); e.Type == v.Type() {
				e.Type = t.reflected()
			}
		} else if v.Type() == reflect.TypeFor[json.Number]() {
			return err
		}
		d.note(err)
	}
	return nil
}
