package script

import (
	"fmt"
	"slices"
	"strings"

	"github.com/d5/tengo/v2"
)

// kind is what a parameter of a Go function accepts.
type kind struct {
	description string
	accepts     func(tengo.Object) bool
}

var kinds = map[string]kind{
	"int":     {"an integer", func(o tengo.Object) bool { return is[*tengo.Int](o) }},
	"number":  {"a number", isNumber},
	"string":  {"a string", func(o tengo.Object) bool { return is[*tengo.String](o) }},
	"func":    {"a function", tengo.Object.CanCall},
	"array":   {"an array", isArray},
	"vector":  {"an array of numbers", isVector},
	"ids":     {"an array of integers", isIDs},
	"amount":  {"a number or an array of numbers", isAmount},
	"content": {"a number, an array of numbers, a string or bytes", isContent},
	"setting": {"a number or a bool", func(o tengo.Object) bool { return isNumber(o) || is[*tengo.Bool](o) }},
	"any":     {"any value", func(tengo.Object) bool { return true }},
	"handle":  {"a handle", func(o tengo.Object) bool { return is[*handle](o) || o == tengo.UndefinedValue }},
	"time":    {"a time", func(o tengo.Object) bool { return is[*tengo.Time](o) || is[*tengo.Int](o) }},
}

func is[T any](value any) bool {
	_, ok := value.(T)
	return ok
}

func isNumber(value tengo.Object) bool { return is[*tengo.Float](value) || is[*tengo.Int](value) }

func allNumbers(list []tengo.Object) bool {
	for _, element := range list {
		if _, ok := asNumber(element); !ok {
			return false
		}
	}
	return true
}

func isArray(value tengo.Object) bool {
	_, ok := elements(value)
	return ok
}

func isVector(value tengo.Object) bool {
	list, ok := elements(value)
	return ok && allNumbers(list)
}

func isAmount(value tengo.Object) bool { return isNumber(value) || isVector(value) }

func isIDs(value tengo.Object) bool {
	list, ok := elements(value)
	for _, element := range list {
		ok = ok && is[*tengo.Int](element)
	}
	return ok
}

// arguments have been checked against a signature, so reading one cannot fail.
type arguments []tengo.Object

func (a arguments) int(i int) int     { return int(a[i].(*tengo.Int).Value) }
func (a arguments) text(i int) string { return a[i].(*tengo.String).Value }

func (a arguments) number(i int) float64 {
	n, _ := asNumber(a[i])
	return n
}

// list returns the elements of an array, or nil.
func (a arguments) list(i int) arguments {
	list, _ := elements(a[i])
	return list
}

func (a arguments) ints(i int) []int {
	list, _ := elements(a[i])
	ints := make([]int, len(list))
	for j := range ints {
		ints[j] = arguments(list).int(j)
	}
	return ints
}

func (a arguments) vector(i int) []float64 {
	list := a.list(i)
	vector := make([]float64, len(list))
	for j := range vector {
		vector[j] = list.number(j)
	}
	return vector
}

// native is a Go function for scripts. A nil result means undefined.
type native = func(a arguments) (tengo.Object, error)

// define adds a Go function whose arguments are checked against a signature such
// as "after(ms number, f func)". Parameters with a ? before their names may be left
// out from the right, and a last ... allows any more. Its help may follow.
func (n *namespace) define(signature string, f native) {
	signature, help, _ := strings.Cut(signature, ")")
	path, list, _ := strings.Cut(signature, "(")
	list, more := strings.CutSuffix(list, "...")
	words := strings.Fields(strings.ReplaceAll(list, ",", ""))
	var names []string
	var wanted []kind
	for pair := range slices.Chunk(words, 2) {
		names, wanted = append(names, strings.TrimPrefix(pair[0], "?")), append(wanted, kinds[pair[1]])
	}
	name, required := n.name+"."+path, len(names)-strings.Count(list, "?")

	shown := slices.Clone(names)
	for i := required; i < len(shown); i++ {
		shown[i] = "[" + shown[i] + "]"
	}
	if more {
		shown = append(shown, "…")
	}
	n.defined = append(n.defined, Function{name, strings.Join(shown, ", "), strings.TrimSpace(help)})
	n.set(path, &tengo.UserFunction{Name: name, Value: func(args ...tengo.Object) (tengo.Object, error) {
		if len(args) < required || len(args) > len(names) && !more {
			return nil, fmt.Errorf("%s(%s): wrong number of arguments, got %d", name, strings.Join(names, ", "), len(args))
		}
		for i, arg := range args[:min(len(args), len(names))] {
			if !wanted[i].accepts(arg) {
				return nil, fmt.Errorf("%s: argument %d (%s) must be %s, not %s", name, i+1, names[i], wanted[i].description, arg.TypeName())
			}
		}
		result, err := f(args)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		return result, nil
	}})
}
