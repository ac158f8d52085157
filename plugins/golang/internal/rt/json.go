package rt

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strconv"
)

// maxJSONDepth stops the encoding of a value that contains itself.
const maxJSONDepth = 10000

// addressMethod is method, with the methods of *t too if v is addressable.
func addressMethod[F any](t *Type, v reflect.Value, name string) (F, bool) {
	if t.Pointer != nil && v.CanAddr() {
		return method[F](t.Pointer, v.Addr(), name)
	}
	return method[F](t, v, name)
}

// standIn returns the i'th field of a struct that stands in for f's own.
func (f jsonField) standIn(i int, t reflect.Type, options string) reflect.StructField {
	tag := reflect.StructTag("json:" + strconv.Quote(f.name+","+options))
	return reflect.StructField{Name: "F" + strconv.Itoa(i), Type: t, Tag: tag}
}

func (f jsonField) omits(v reflect.Value) bool {
	if f.has("omitzero") {
		isZero, custom := addressMethod[func() bool](f.typ, v, "IsZero")
		isNil := v.Kind() == reflect.Pointer && v.IsNil()
		if isNil || custom && isZero() || !custom && v.IsZero() {
			return true
		}
	}
	switch v.Kind() {
	case reflect.Struct:
		return false
	case reflect.Slice, reflect.Map, reflect.Array:
		return f.has("omitempty") && v.Len() == 0
	}
	return f.has("omitempty") && v.IsZero()
}

type (
	jsonMarshaler func() ([]byte, error)
	textMarshaler func() ([]byte, error)
)

func (m jsonMarshaler) MarshalJSON() ([]byte, error) { return m() }
func (m textMarshaler) MarshalText() ([]byte, error) { return m() }

// MarshalJSON encodes a Box that encoding/json meets inside another value.
func (b Box) MarshalJSON() ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false) // the outer encoder decides
	if err := encoder.Encode(encodable(b.T, reflect.ValueOf(b.V), 0)); err != nil {
		return nil, standInError{err: nameInJSONError(err, b)}
	}
	return out.Bytes(), nil
}

// standInError is the error of a marshaler that stands in for a method of the type t.
// If t is nil, err is complete as it is.
type standInError struct {
	t   *Type
	err error
}

func (e standInError) Error() string { return e.err.Error() }

// marshalerOf returns t's method of that name, with t in its errors.
func marshalerOf(t *Type, v reflect.Value, name string) (func() ([]byte, error), bool) {
	marshal, ok := addressMethod[func() ([]byte, error)](t, v, name)
	return func() ([]byte, error) {
		text, err := marshal()
		if err == nil && name == "MarshalJSON" && !json.Valid(text) {
			err = json.Compact(new(bytes.Buffer), text)
		}
		if err != nil {
			return nil, standInError{t, err}
		}
		return text, nil
	}, ok
}

// nameInJSONError puts the plugin's own type into an error of encoding/json about x.
func nameInJSONError(err error, x any) error {
	b, _ := unbox(x)
	switch e := err.(type) { //nolint:errorlint // only its own errors are changed
	case *json.MarshalerError:
		if own, ok := e.Err.(standInError); ok && own.t == nil { //nolint:errorlint
			return own.err
		} else if ok {
			e.Type, e.Err = own.t.reflected(), own.err
		}
	case *json.InvalidUnmarshalError:
		if b.T != nil {
			e.Type = b.T.reflected()
		}
	case *json.UnsupportedTypeError:
		b.T.contains(map[*Type]bool{}, func(part *Type) bool {
			if part.Repr == e.Type {
				e.Type = part.reflected()
			}
			return false
		})
	}
	return err
}

// encodable returns a value of compiled types that encodes as v should.
func encodable(t *Type, v reflect.Value, depth int) any {
	if !t.needsWalk() {
		return v.Interface()
	}
	if depth > maxJSONDepth {
		cycle := &json.UnsupportedValueError{Str: "encountered a cycle via " + t.Name}
		return jsonMarshaler(func() ([]byte, error) { return nil, standInError{err: cycle} })
	}
	if v.Kind() == reflect.Pointer && v.IsNil() {
		return nil
	}
	if m, ok := marshalerOf(t, v, "MarshalJSON"); ok {
		return jsonMarshaler(m)
	}
	if m, ok := marshalerOf(t, v, "MarshalText"); ok {
		return textMarshaler(m)
	}
	switch v.Kind() {
	case reflect.Pointer:
		return encodable(t.Elem, v.Elem(), depth+1)
	case reflect.Struct:
		return encodableStruct(t, v, depth)
	case reflect.Map:
		return encodableMap(t, v, depth)
	case reflect.Slice, reflect.Array:
		if v.Kind() == reflect.Slice && v.IsNil() {
			return nil
		}
		if t.Elem.needsWalk() {
			list := make([]any, v.Len())
			for i := range list {
				list[i] = encodable(t.Elem, v.Index(i), depth+1)
			}
			return list
		}
	}
	return v.Interface()
}

func encodableStruct(t *Type, v reflect.Value, depth int) any {
	var fields []reflect.StructField
	var values []reflect.Value
	for i, f := range t.jsonFields() {
		value, err := v.FieldByIndexErr(f.index)
		switch {
		case err != nil: // behind a nil embedded pointer
		case !f.typ.needsWalk():
			fields, values = append(fields, f.standIn(i, value.Type(), f.options)), append(values, value)
		case !f.omits(value):
			fields = append(fields, f.standIn(i, anyType, ""))
			values = append(values, valueOf(encodable(f.typ, value, depth+1), anyType))
		}
	}
	standIn := reflect.New(reflect.StructOf(fields))
	for i, value := range values {
		standIn.Elem().Field(i).Set(value)
	}
	return standIn.Interface()
}

func encodableMap(t *Type, v reflect.Value, depth int) any {
	if v.IsNil() {
		return nil
	}
	keyType := t.Key.Repr
	_, byText := t.Key.Methods["MarshalText"]
	if byText = byText && keyType.Kind() != reflect.String; byText {
		keyType = reflect.TypeFor[*textMarshaler]()
	}
	standIn := reflect.MakeMap(reflect.MapOf(keyType, anyType))
	for key, value := range v.Seq2() {
		if byText {
			text, _ := method[func() ([]byte, error)](t.Key, key, "MarshalText")
			key = reflect.ValueOf((*textMarshaler)(&text))
		}
		standIn.SetMapIndex(key, valueOf(encodable(t.Elem, value, depth+1), anyType))
	}
	return standIn.Interface()
}
