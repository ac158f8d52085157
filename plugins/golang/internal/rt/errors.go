package rt

import (
	"errors"
	"reflect"
)

// ErrorProxy makes a Box an error that package errors can look through.
func ErrorProxy(b Box) any {
	if m, ok := b.T.Methods["Unwrap"]; ok && m.Signature.Repr == reflect.TypeFor[func() []error]() {
		return joinedError{leafError{b}}
	}
	return wrappingError{leafError{b}}
}

type (
	leafError     struct{ Box }
	wrappingError struct{ leafError }
	joinedError   struct{ leafError }
)

func (e leafError) Error() string { return e.call("Error")[0].String() }

func (e leafError) Is(target error) bool {
	is, ok := method[func(error) bool](e.T, reflect.ValueOf(e.V), "Is")
	return ok && is(target)
}

func (e leafError) As(target any) bool {
	as, ok := method[func(any) bool](e.T, reflect.ValueOf(e.V), "As")
	return ok && as(target)
}

// Timeout is what an fs.PathError asks its cause.
func (e leafError) Timeout() bool {
	timeout, ok := method[func() bool](e.T, reflect.ValueOf(e.V), "Timeout")
	return ok && timeout()
}

func (e wrappingError) Unwrap() error {
	if unwrap, ok := method[func() error](e.T, reflect.ValueOf(e.V), "Unwrap"); ok {
		return unwrap()
	}
	return nil
}

func (e joinedError) Unwrap() []error { return e.call("Unwrap")[0].Interface().([]error) }

// anyError reports whether test accepts err or an error that it wraps.
func anyError(err error, test func(error) bool) bool {
	for ; err != nil; err = errors.Unwrap(err) {
		if test(err) {
			return true
		}
		if joined, ok := err.(interface{ Unwrap() []error }); ok {
			for _, e := range joined.Unwrap() {
				if anyError(e, test) {
					return true
				}
			}
		}
	}
	return false
}

// errorsIs is errors.Is, which would take every proxy for comparable.
func errorsIs(err, target error) bool {
	if b, ok := unbox(target); !ok || b.T.Repr.Comparable() {
		return errors.Is(err, target)
	}
	return anyError(err, func(e error) bool {
		is, ok := e.(interface{ Is(error) bool })
		return ok && is.Is(target)
	})
}

// errorsAs is errors.As for targets that may point to the plugin's own types.
func errorsAs(err error, target any) bool {
	b, ok := unbox(target)
	if !ok {
		return errors.As(err, target)
	}
	pointer := reflect.ValueOf(b.V)
	if pointer.Kind() != reflect.Pointer || pointer.IsNil() {
		panic("errors: target must be a non-nil pointer")
	}
	return anyError(err, func(e error) bool {
		if b.T.Elem.Holds(e) {
			pointer.Elem().Set(b.T.Elem.from(e))
			return true
		}
		as, ok := e.(interface{ As(any) bool })
		return ok && as.As(b)
	})
}
