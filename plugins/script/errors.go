package script

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/d5/tengo/v2"
	"github.com/d5/tengo/v2/parser"
)

// maxCallers is how many callers an error names.
const maxCallers = 3

// errorAt puts a place before an error, unless the file has no name.
func errorAt(file *parser.SourceFile, pos parser.Pos, err error) error {
	if file.Name == "" {
		return err
	}
	return fmt.Errorf("%s:%d: %w", file.Name, file.Position(pos).Line, err)
}

// traced adds to an error the places of the calls in progress, innermost first.
func traced(err error, places []string) error {
	switch places = slices.Compact(places); len(places) {
	case 0:
		return err
	case 1:
		return fmt.Errorf("%s: %w", places[0], err)
	}
	return fmt.Errorf("%s: %w (called from %s)", places[0], err, strings.Join(places[1:min(len(places), 1+maxCallers)], ", "))
}

// explainFailure rewords an error from a machine. Tengo wraps the cause once for
// each call in progress, adding "\n\tat FILE:LINE:COLUMN", or "-" for no place.
func explainFailure(err error) error {
	const at = "\n\tat "
	var places []string
	for strings.HasPrefix(err.Error(), "Runtime Error: ") && errors.Unwrap(err) != nil {
		text := err.Error()
		place := text[strings.LastIndex(text, at)+len(at):]
		if column := strings.LastIndexByte(place, ':'); column >= 0 {
			places = append(places, place[:column])
		}
		err = errors.Unwrap(err)
	}
	// Tengo names the type of the index here, as if it were that of the value.
	if strings.HasPrefix(err.Error(), "not indexable: ") {
		err = errors.New("the value has no fields or elements")
	}
	if text := err.Error(); strings.HasPrefix(text, "invalid operation: ") && strings.Contains(text, " % ") && strings.Contains(text, "float") {
		err = fmt.Errorf("%w; z.mod takes floats", err)
	}
	slices.Reverse(places)
	return traced(err, places)
}

// explainPanic words a Go panic, which is how Tengo meets some mistakes.
func explainPanic(recovered any) error {
	text := strings.TrimPrefix(fmt.Sprint(recovered), "runtime error: ")
	switch {
	case text == "integer divide by zero":
		text = "division by zero"
	case strings.HasSuffix(text, fmt.Sprint(" with length ", tengo.StackSize)):
		text = "stack overflow"
	}
	return errors.New(text)
}

// stoppedAt returns the places of the calls that were cut off, innermost first. A panic comes
// in the current instruction, and an abort before the next, so ahead is 0 or 1. Tengo has no way
// to ask, so it reads the machine's private fields.
func stoppedAt(vm *tengo.VM, files *parser.SourceFileSet, ahead int) (places []string) {
	state := reflect.ValueOf(vm).Elem()
	innermost := int(state.FieldByName("framesIndex").Int()) - 1
	for i := innermost; i > 0; i-- {
		frame := state.FieldByName("frames").Index(i)
		ip := int(frame.FieldByName("ip").Int())
		if i == innermost {
			ip = int(state.FieldByName("ip").Int()) + ahead
		}
		sourceMap := frame.FieldByName("fn").Elem().FieldByName("SourceMap")
		for ; ip >= 0 && !sourceMap.IsNil(); ip-- {
			if pos := sourceMap.MapIndex(reflect.ValueOf(ip)); pos.IsValid() {
				if p := files.Position(parser.Pos(pos.Int())); p.IsValid() {
					places = append(places, fmt.Sprintf("%s:%d", p.Filename, p.Line))
				}
				break
			}
		}
	}
	return places
}
