package gltf

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/zstar-go/zstar/runtime/format/internal/load"
)

var plainKey = regexp.MustCompile(`^\w{1,60}$`)

// wrongValue returns the path, such as ".nodes[2].mesh", to the value in some JSON that keeps it
// from being decoded as a type, and the type that is needed there. The decoder's own error
// has no indices.
func wrongValue(text []byte, t reflect.Type) (path string, needed reflect.Type) {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	for _, c := range children(text, t) {
		if json.Unmarshal(c.text, reflect.New(c.needed).Interface()) != nil {
			path, needed = wrongValue(c.text, c.needed)
			return c.step + path, needed
		}
	}
	return "", t
}

// child is a value within a list or an object.
type child struct {
	step   string
	text   json.RawMessage
	needed reflect.Type
}

// children returns those that a type has a place for, which are none if text is of another kind.
func children(text []byte, t reflect.Type) (found []child) {
	var list []json.RawMessage
	var object map[string]json.RawMessage
	switch t.Kind() {
	case reflect.Slice, reflect.Array:
		_ = json.Unmarshal(text, &list)
	case reflect.Struct, reflect.Map:
		_ = json.Unmarshal(text, &object)
	default:
	}
	for i, element := range list {
		found = append(found, child{fmt.Sprintf("[%d]", i), element, t.Elem()})
	}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		step := "." + key
		if !plainKey.MatchString(key) {
			step = "[" + load.Quote(key) + "]"
		}
		if needed := memberType(t, key); needed != nil {
			found = append(found, child{step, object[key], needed})
		}
	}
	return found
}

func memberType(t reflect.Type, key string) reflect.Type {
	if t.Kind() == reflect.Map {
		return t.Elem()
	}
	for field := range t.Fields() {
		if field.IsExported() && strings.EqualFold(key, cmp.Or(field.Tag.Get("json"), field.Name)) {
			return field.Type
		}
	}
	return nil
}

// describe says what JSON a type takes.
func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Int64:
		return "a whole number from 0 to 2147483647"
	case reflect.Float32, reflect.Float64:
		return "a number that is not too large"
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice, reflect.Array:
		return "a list"
	default:
		return "an object"
	}
}
