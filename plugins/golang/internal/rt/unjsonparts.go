package rt

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// This file decodes the parts of arrays, maps and structs.

func (d *decoder) list(t *Type, v reflect.Value) error {
	n, isSlice := 0, v.Kind() == reflect.Slice
	for d.next++; d.more(); n++ {
		if isSlice && n == v.Len() {
			v.Grow(1)
			v.SetLen(n + 1)
		}
		if n >= v.Len() {
			d.take()
		} else if err := d.value(t.elem(), v.Index(n)); err != nil {
			return err
		}
	}
	switch {
	case !isSlice:
		for ; n < v.Len(); n++ {
			v.Index(n).SetZero()
		}
	case n == 0:
		v.Set(reflect.MakeSlice(v.Type(), 0, 0))
	default:
		v.SetLen(n)
	}
	return nil
}

func (d *decoder) mapping(t *Type, v reflect.Value) error {
	keyType := t.key()
	key := reflect.New(keyType.Repr).Elem()
	keyFromJSON, keyFromText := unmarshalers(keyType, key)
	if keyFromText == nil && key.Kind() != reflect.String && !key.CanInt() && !key.CanUint() {
		d.reject(d.take(), t)
		return nil
	}
	if v.IsNil() {
		v.Set(reflect.MakeMap(v.Type()))
	}
	for d.next++; d.more(); {
		start, element := d.next, reflect.New(v.Type().Elem()).Elem()
		quoted := d.take()
		err := d.value(t.elem(), element)
		key.SetZero()
		switch name := unquote(quoted); {
		case err != nil:
		case keyFromText != nil && keyFromJSON != nil:
			err = keyFromJSON(quoted)
		case keyFromText != nil:
			err = keyFromText([]byte(name))
		case !setKey(key, name):
			d.note(&json.UnmarshalTypeError{Value: "number " + name, Type: keyType.reflected(), Offset: int64(d.skipped + start + 1)})
			continue
		}
		if err != nil {
			return err
		}
		v.SetMapIndex(key, element)
	}
	return nil
}

// setKey stores a name in a string or an integer, and reports whether it fits.
func setKey(key reflect.Value, name string) bool {
	switch {
	case key.CanInt():
		n, err := strconv.ParseInt(name, 10, key.Type().Bits())
		key.SetInt(n)
		return err == nil
	case key.CanUint():
		n, err := strconv.ParseUint(name, 10, key.Type().Bits())
		key.SetUint(n)
		return err == nil
	}
	key.SetString(name)
	return true
}

func (d *decoder) structure(t *Type, v reflect.Value) error {
	members, owner, depth := t.jsonFields(), d.owner, len(d.path)
	for d.next++; d.more(); d.owner, d.path = owner, d.path[:depth] {
		name := unquote(d.take())
		i := slices.IndexFunc(members, func(f jsonField) bool { return f.name == name })
		if i < 0 {
			i = slices.IndexFunc(members, func(f jsonField) bool { return strings.EqualFold(f.name, name) })
		}
		if i < 0 {
			if d.take(); d.strict {
				d.note(fmt.Errorf("json: unknown field %q", name))
			}
			continue
		}
		var err error
		switch f, field := members[i], d.enter(t, v, members[i]); {
		case !field.IsValid():
			d.take()
		case f.quoted() && d.peek() != 'n':
			err = d.quoted(f.typ, field)
		default:
			err = d.value(f.typ, field)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// enter returns a member of the struct v, and fills in nil embedded pointers on the way.
// The result is not valid if one of those cannot be set.
func (d *decoder) enter(t *Type, v reflect.Value, member jsonField) reflect.Value {
	d.owner = t
	for _, i := range member.index[:len(member.index)-1] {
		embedded := t.fields()[i]
		if t, v = embedded.Type, v.Field(i); v.Kind() == reflect.Pointer {
			if t = t.elem(); v.IsNil() && !embedded.Exported {
				d.note(fmt.Errorf("json: cannot set embedded pointer to unexported struct: %s", t.Name))
				return reflect.Value{}
			} else if v.IsNil() {
				v.Set(reflect.New(t.Repr))
			}
			v = v.Elem()
		}
		d.path = append(d.path, embedded.Name)
	}
	d.path = append(d.path, member.name)
	return v.Field(member.index[len(member.index)-1])
}

// quoted stores the next value in a field that has the option "string".
func (d *decoder) quoted(declared *Type, v reflect.Value) error {
	text := d.take()
	misuse := func(what string, t *Type) error {
		return fmt.Errorf("json: invalid use of ,string struct tag, trying to unmarshal %s into %s", what, t.Name)
	}
	if text[0] != '"' {
		d.note(misuse("unquoted value", declared))
		return nil
	}
	inner := unquote(text)
	if inner == "" {
		d.note(misuse(`""`, declared))
		return nil
	}
	t, v := destination(declared, v, inner[0] == 'n')
	switch fromJSON, fromText := unmarshalers(t, v); {
	case fromJSON != nil:
		return fromJSON([]byte(inner))
	case fromText == nil || inner[0] == 'n':
	case inner[0] != '"':
		d.note(misuse(strconv.Quote(inner), declared))
		return nil
	case !json.Valid([]byte(inner)):
		return misuse(strconv.Quote(inner), declared)
	default:
		return fromText([]byte(unquote([]byte(inner))))
	}
	standIn := reflect.New(reflect.StructOf([]reflect.StructField{{Name: "F", Type: v.Type(), Tag: `json:",string"`}}))
	standIn.Elem().Field(0).Set(v)
	err := json.Unmarshal(slices.Concat([]byte(`{"F":`), text, []byte("}")), standIn.Interface())
	v.Set(standIn.Elem().Field(0))
	switch e, isType := err.(*json.UnmarshalTypeError); { //nolint:errorlint // it is not wrapped
	case isType:
		d.note(&json.UnmarshalTypeError{Value: e.Value, Type: t.reflected(), Offset: int64(d.skipped + d.next)})
	case err == nil:
	case strings.IndexByte("ntf", inner[0]) >= 0:
		d.note(misuse(strconv.Quote(inner), t))
	default:
		return misuse(strconv.Quote(inner), t)
	}
	return nil
}
