package rt

import (
	"fmt"
	"reflect"
	"strings"
	"unicode/utf8"
)

// Send sends the value at an address.
func Send(channel, from any) { reflect.ValueOf(channel).Send(reflect.ValueOf(from).Elem()) }

// Receive receives into an address, and reports whether the channel was open.
func Receive(channel, into any) bool {
	v, ok := reflect.ValueOf(channel).Recv()
	reflect.ValueOf(into).Elem().Set(v)
	return ok
}

// Selector returns the function for a select statement. That takes a channel and
// the address of a value for each case but the default, and returns the case
// chosen and, for a receive, whether the channel was open.
func Selector(dirs []reflect.SelectDir) func(...any) (int, bool) {
	return func(args ...any) (int, bool) {
		cases := make([]reflect.SelectCase, len(dirs))
		values := make([]reflect.Value, len(dirs))
		for i, dir := range dirs {
			cases[i].Dir = dir
			if dir == reflect.SelectDefault {
				continue
			}
			cases[i].Chan, values[i], args = reflect.ValueOf(args[0]), reflect.ValueOf(args[1]).Elem(), args[2:]
			if dir == reflect.SelectSend {
				cases[i].Send = values[i]
			}
		}
		chosen, v, ok := reflect.Select(cases)
		if dirs[chosen] == reflect.SelectRecv {
			values[chosen].Set(v)
		}
		return chosen, ok
	}
}

// Close is the built-in function close.
func Close(channel any) { reflect.ValueOf(channel).Close() }

// Clear is the built-in function clear.
func Clear(x any) { reflect.ValueOf(x).Clear() }

// Iterate starts a range over a map.
func Iterate(m any) *reflect.MapIter { return reflect.ValueOf(m).MapRange() }

// NextEntry stores a map's next key and value at addresses, which may be nil. It reports false at the end.
func NextEntry(entries *reflect.MapIter, key, value any) bool {
	if !entries.Next() {
		return false
	}
	if key != nil {
		reflect.ValueOf(key).Elem().SetIterKey(entries)
	}
	if value != nil {
		reflect.ValueOf(value).Elem().SetIterValue(entries)
	}
	return true
}

// NextRune decodes the rune at s[i:], and returns the index after it.
func NextRune(s string, i int) (r rune, next int) {
	r, width := utf8.DecodeRuneInString(s[i:])
	return r, i + width
}

// Print is the built-in function print.
func (m *Machine) Print(args ...any) {
	var text strings.Builder
	for _, arg := range args {
		fmt.Fprint(&text, arg)
	}
	_, _ = m.print(text.String()) // the built-in function has no error
}

// Println is the built-in function println.
func (m *Machine) Println(args ...any) { _, _ = m.print(fmt.Sprintln(args...)) }

func (m *Machine) print(text string) (int, error) {
	m.printing.Lock()
	defer m.printing.Unlock()
	return m.Output.Write([]byte(text))
}
