package rt

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// jsonType is how a type is encoded and decoded.
type jsonType struct {
	once sync.Once
	// encodeWalk and decodeWalk are true if encoding/json would misread the type's Repr.
	encodeWalk, decodeWalk bool
	fields                 []jsonField
}

func (t *Type) forJSON() *jsonType {
	j := &t.json
	j.once.Do(func() {
		j.encodeWalk = t.contains(map[*Type]bool{}, (*Type).hidesFromJSON)
		// An interface may hold a pointer of the plugin's, which is then decoded into.
		j.decodeWalk = j.encodeWalk || t.contains(map[*Type]bool{}, func(part *Type) bool { return part.Repr.Kind() == reflect.Interface })
		if t.Repr.Kind() == reflect.Struct {
			j.fields = visibleFields(t)
		}
	})
	return j
}

func (t *Type) needsWalk() bool       { return t.forJSON().encodeWalk }
func (t *Type) needsDecodeWalk() bool { return t.forJSON().decodeWalk }

// hidesFromJSON reports whether t has methods or embedded fields that its Repr lacks, or the reverse.
func (t *Type) hidesFromJSON() bool {
	if t.Plain || t.Repr.Kind() == reflect.Interface {
		return false
	}
	for _, name := range []string{"MarshalJSON", "UnmarshalJSON", "MarshalText", "UnmarshalText", "IsZero"} {
		if _, ok := cmp.Or(t.Pointer, t).Methods[name]; ok {
			return true
		}
	}
	return t.Repr.Kind() == reflect.Struct && t.Repr.Name() != "" || slices.ContainsFunc(t.Fields, func(f Field) bool { return f.Embedded })
}

// contains reports whether a test holds for t, or for a part of it that encoding/json can reach.
func (t *Type) contains(seen map[*Type]bool, test func(*Type) bool) bool {
	if t == nil || seen[t] {
		return false
	}
	seen[t] = true
	if test(t) {
		return true
	}
	if t.Plain {
		kind := t.Repr.Kind()
		hasElem := kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Array
		return hasElem && t.Repr.Name() == "" && t.elem().contains(seen, test)
	}
	return t.Elem.contains(seen, test) || t.Key.contains(seen, test) || slices.ContainsFunc(t.Fields, func(f Field) bool {
		return (f.Exported || f.Embedded) && f.Type.contains(seen, test)
	})
}

// jsonField is a member of a struct's JSON object.
type jsonField struct {
	name, options string
	tagged        bool
	index         []int
	typ           *Type
}

// jsonFields lists a struct's members, with those of embedded structs in place.
func (t *Type) jsonFields() []jsonField { return t.forJSON().fields }

func visibleFields(t *Type) []jsonField {
	all := collectFields(t, nil, nil)
	// Of the members with one name the shallowest wins, then a tagged one; a tie hides both.
	return slices.DeleteFunc(slices.Clone(all), func(f jsonField) bool {
		return slices.ContainsFunc(all, func(g jsonField) bool {
			rival := g.name == f.name && !slices.Equal(g.index, f.index)
			return rival && (len(g.index) < len(f.index) || len(g.index) == len(f.index) && (g.tagged || !f.tagged))
		})
	})
}

func collectFields(t *Type, prefix []int, within []*Type) (fields []jsonField) {
	if slices.Contains(within, t) {
		return nil
	}
	for i, f := range t.fields() {
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		index := append(slices.Clone(prefix), i)
		base := f.Type
		if base.Repr.Kind() == reflect.Pointer {
			base = base.elem()
		}
		embedsStruct := f.Embedded && base.Repr.Kind() == reflect.Struct
		switch {
		case f.Tag.Get("json") == "-":
		case embedsStruct && name == "":
			fields = append(fields, collectFields(base, index, append(within, t))...)
		case f.Exported || embedsStruct:
			fields = append(fields, jsonField{cmp.Or(name, f.Name), options, name != "", index, f.Type})
		}
	}
	return fields
}

func (f jsonField) has(option string) bool {
	return slices.Contains(strings.Split(f.options, ","), option)
}

// quoted reports whether the member's value is written inside a string.
func (f jsonField) quoted() bool {
	t := f.typ.Repr
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return (t.Kind() <= reflect.Float64 || t.Kind() == reflect.String) && f.has("string")
}
