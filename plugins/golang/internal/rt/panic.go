package rt

import (
	"fmt"
	"reflect"
	"runtime"
	"strings"
)

// maxStack is the most calls that a panic's stack lists.
const maxStack = 20

// Panic is a panic of the plugin's on its way up the stack.
type Panic struct {
	value   any
	stack   []int32 // sites, innermost first
	omitted int     // how many more calls it has left
}

// Caught returns a value that was just recovered as a Panic.
func Caught(recovered any) *Panic {
	if p, ok := recovered.(*Panic); ok {
		return p
	}
	return &Panic{value: translate(recovered)}
}

// Leave records that the panic has left a call that was at a site.
func (p *Panic) Leave(site int32) {
	if len(p.stack) < maxStack {
		p.stack = append(p.stack, site)
	} else {
		p.omitted++
	}
}

// Failure is a panic or a mistake of the plugin's, with its place.
type Failure struct {
	// Cause is the panic's value as text.
	Cause string
	// Site is the line that failed, or zero if that is not known.
	Site Site
	// Stack is the calls that a panic left, innermost first, up to a limit.
	Stack []Site
	// Omitted counts the calls past that limit.
	Omitted int
}

const stackPrefix = "\n    at "

// Error returns "FILE:LINE: CAUSE", and then a line for each call of the stack.
func (f *Failure) Error() string {
	if f.Site.Line == 0 {
		return f.Cause
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s:%d: %s", f.Site.File, f.Site.Line, f.Cause)
	for _, site := range f.Stack {
		text.WriteString(stackPrefix + site.String())
	}
	if f.Omitted > 0 {
		fmt.Fprintf(&text, "%s%d more calls", stackPrefix, f.Omitted)
	}
	return text.String()
}

// Explain describes a recovered value. An error that was not a panic gets the line that last called the Host.
func (m *Machine) Explain(recovered any) *Failure {
	p := Caught(recovered)
	// The text is made now, since making it may run the plugin's code.
	f := &Failure{Cause: p.Error(), Stack: m.Sites(p.stack), Omitted: p.omitted}
	if _, isError := recovered.(error); len(f.Stack) > 0 {
		f.Site = f.Stack[0]
	} else if caller := m.caller.Load(); isError && caller != 0 {
		f.Site = m.sites[caller-1]
	}
	return f
}

// Error returns the panic's value as text.
func (p *Panic) Error() string { return fmt.Sprint(p.value) }

// Raise is the built-in function panic.
func Raise(value any) {
	if value == nil {
		value = new(runtime.PanicNilError)
	}
	panic(&Panic{value: value})
}

// plainError is a run-time error in the Go runtime's words.
type plainError string

func (e plainError) Error() string { return string(e) }
func (plainError) RuntimeError()   {}

// ErrNilPointer is the panic of a nil pointer, function or interface.
const ErrNilPointer = plainError("runtime error: invalid memory address or nil pointer dereference")

// Fail raises a run-time error.
func Fail(cause string) { panic(plainError("runtime error: " + cause)) }

// FailNilReceiver raises the error of a value method that an interface reaches through a nil pointer.
func FailNilReceiver(pkg, owner, method string) {
	panic(plainError(fmt.Sprintf("value method %s.%s.%s called using nil *%[2]s pointer", pkg, owner, method)))
}

// reflectCauses pairs parts of reflect's panics with what compiled Go says.
var reflectCauses = [][2]string{
	{"zero Value", string(ErrNilPointer)},
	{"nil function", string(ErrNilPointer)},
	{"nil pointer", string(ErrNilPointer)},
	{"negative len", "runtime error: makeslice: len out of range"},
	{"allocation size out of range", "runtime error: makeslice: len out of range"},
	{"slice overflow", "runtime error: growslice: len out of range"},
	{"negative cap", "runtime error: makeslice: cap out of range"},
	{"len > cap", "runtime error: makeslice: cap out of range"},
	{"negative buffer size", "makechan: size out of range"},
}

// translate gives Go's wording to a panic that yaegi's use of reflect caused.
func translate(recovered any) any {
	text, _ := recovered.(string)
	if e, ok := recovered.(*reflect.ValueError); ok {
		text = e.Error()
	}
	if !strings.HasPrefix(text, "reflect") {
		return recovered
	}
	for _, cause := range reflectCauses {
		if strings.Contains(text, cause[0]) {
			return plainError(cause[1])
		}
	}
	return recovered
}
