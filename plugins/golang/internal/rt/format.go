package rt

import (
	"cmp"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
)

// Format prints the value as fmt prints it when compiled: with the plugin's own
// type names, field names and methods, at any depth.
func (b Box) Format(s fmt.State, verb rune) {
	switch verb {
	case verbType:
		fmt.Fprintf(s, fmt.FormatString(s, 's'), b.T.Name)
	case verbPointer:
		fmt.Fprintf(s, fmt.FormatString(s, 'p'), b.V)
	default:
		p := printer{s, verb, fmt.FormatString(s, verb), verb == 'v' && s.Flag('#')}
		p.value(b.T, reflect.ValueOf(b.V), 0, true)
	}
}

type printer struct {
	fmt.State
	verb     rune
	format   string
	goSyntax bool
}

func (p printer) put(text string) { _, _ = io.WriteString(p, text) } // fmt's buffer cannot fail

// pick returns the punctuation for %v or for %#v.
func (p printer) pick(normal, goSyntax string) string {
	if p.goSyntax {
		return goSyntax
	}
	return normal
}

// value prints v. Below an unexported field it is not visible, and fmt calls no methods.
func (p printer) value(t *Type, v reflect.Value, depth int, visible bool) {
	kind := v.Kind()
	if visible && !t.Plain && p.byMethod(t, v) {
		return
	}
	switch {
	case kind == reflect.Interface:
		p.dynamic(t, v, depth, visible)
	case kind == reflect.Pointer && !v.IsNil() && depth == 0 && isComposite(v.Elem().Kind()):
		p.put("&")
		p.value(t.elem(), v.Elem(), 1, visible)
	case visible && t.Plain && v.CanInterface() && v.NumMethod() > 0:
		fmt.Fprintf(p, p.format, v.Interface())
	case kind == reflect.Pointer || kind == reflect.Func || kind == reflect.Chan:
		p.address(t, v)
	case p.goSyntax && (kind == reflect.Map || kind == reflect.Slice) && v.IsNil():
		p.put(t.Name + "(nil)")
	case kind == reflect.Struct:
		p.structure(t, v, depth, visible)
	case kind == reflect.Map:
		p.mapping(t, v, depth, visible)
	case isComposite(kind) && (t.Repr.Elem().Kind() != reflect.Uint8 || !strings.ContainsRune("sqxX", p.verb)):
		p.put(p.pick("[", t.Name+"{"))
		for i := range v.Len() {
			p.separate(i)
			p.value(t.elem(), v.Index(i), depth+1, visible)
		}
		p.put(p.pick("]", "}"))
	default:
		p.scalar(t, v)
	}
}

func isComposite(k reflect.Kind) bool {
	return k == reflect.Struct || k == reflect.Map || k == reflect.Slice || k == reflect.Array
}

func (p printer) separate(i int) {
	if i > 0 {
		p.put(p.pick(" ", ", "))
	}
}

func (p printer) scalar(t *Type, v reflect.Value) {
	var x any = v
	switch { // without the methods of a compiled type
	case v.CanInt():
		x = v.Int()
	case v.CanUint():
		x = v.Uint()
	}
	text := fmt.Sprintf(p.format, x)
	if bad := "%!" + string(p.verb) + "("; strings.HasPrefix(text, bad) && v.Kind() != reflect.Slice {
		if _, value, ok := strings.Cut(text, "="); ok {
			text = bad + t.Name + "=" + value
		}
	}
	p.put(text)
}

func (p printer) address(t *Type, v reflect.Value) {
	text := fmt.Sprintf("%#x", v.Pointer())
	switch {
	case p.verb != 'v':
		text = fmt.Sprintf(p.format, v.UnsafePointer())
		text = strings.Replace(text, "unsafe.Pointer", t.Name, 1)
	case v.IsNil():
		text = p.pick("<nil>", "nil")
	}
	p.put(p.pick(text, "("+t.Name+")("+text+")"))
}

func (p printer) dynamic(t *Type, v reflect.Value, depth int, visible bool) {
	if v.IsNil() {
		p.put(p.pick("<nil>", t.Name+"(nil)"))
		return
	}
	t, v = plainType(v.Elem().Type()), v.Elem()
	if v.CanInterface() {
		if b, ok := unbox(v.Interface()); ok {
			t, v = b.T, reflect.ValueOf(b.V)
		}
	}
	p.value(t, v, depth+1, visible)
}

func (p printer) structure(t *Type, v reflect.Value, depth int, visible bool) {
	p.put(p.pick("{", t.Name+"{"))
	for i, f := range t.fields() {
		p.separate(i)
		if p.goSyntax || p.verb == 'v' && p.Flag('+') {
			p.put(f.Name + ":")
		}
		p.value(f.Type, v.Field(i), depth+1, visible && f.Exported)
	}
	p.put("}")
}

func (p printer) mapping(t *Type, v reflect.Value, depth int, visible bool) {
	var entries [][2]reflect.Value
	for key, value := range v.Seq2() {
		entries = append(entries, [2]reflect.Value{key, value})
	}
	slices.SortFunc(entries, func(a, b [2]reflect.Value) int { return compareKeys(a[0], b[0]) })
	p.put(p.pick("map[", t.Name+"{"))
	for i, e := range entries {
		p.separate(i)
		p.value(t.key(), e[0], depth+1, visible)
		p.put(":")
		p.value(t.elem(), e[1], depth+1, visible)
	}
	p.put(p.pick("]", "}"))
}

// compareKeys orders the keys of a printed map.
func compareKeys(a, b reflect.Value) int {
	parts := func(n int, part func(reflect.Value, int) reflect.Value) (c int) {
		for i := 0; i < n && c == 0; i++ {
			c = compareKeys(part(a, i), part(b, i))
		}
		return c
	}
	switch {
	case a.Kind() != b.Kind() || !a.IsValid():
		return cmp.Compare(a.Kind(), b.Kind())
	case a.Type() != b.Type():
		return cmp.Compare(a.Type().String(), b.Type().String())
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		return cmp.Compare(a.Float(), b.Float())
	}
	switch a.Kind() {
	case reflect.Struct:
		return parts(a.NumField(), reflect.Value.Field)
	case reflect.Array:
		return parts(a.Len(), reflect.Value.Index)
	case reflect.Interface:
		return compareKeys(a.Elem(), b.Elem())
	case reflect.Pointer, reflect.Chan:
		return cmp.Compare(a.Pointer(), b.Pointer())
	}
	return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b))
}

// byMethod prints v with its Format, GoString, Error or String method, if the verb calls for one.
func (p printer) byMethod(t *Type, v reflect.Value) (done bool) {
	if len(t.Methods) == 0 {
		return false
	}
	name := "Format"
	defer func() {
		r := recover()
		if r == nil {
			return
		}
		done = true
		if cause := Caught(r); v.Kind() == reflect.Pointer && v.IsNil() {
			p.put("<nil>")
		} else {
			fmt.Fprintf(p, "%%!%c(PANIC=%s method: %v)", p.verb, name, cause)
		}
	}()
	if format, ok := method[func(fmt.State, rune)](t, v, name); ok {
		format(p.State, p.verb)
		return true
	}
	names, format := []string{"Error", "String"}, p.format
	if p.goSyntax {
		names, format = []string{"GoString"}, "%s"
	} else if !strings.ContainsRune("vsxXq", p.verb) {
		return false
	}
	for _, name = range names {
		if text, ok := method[func() string](t, v, name); ok {
			fmt.Fprintf(p, format, text())
			return true
		}
	}
	return false
}
