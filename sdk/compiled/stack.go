package compiled

import (
	"errors"
	"fmt"
	"path"
	"runtime"
	"slices"
	"strings"
)

// maxCalls is the most calls that a panic's stack lists.
const maxCalls = 20

// call is an entry of a stack. Its place is "FILE:LINE".
type call struct {
	function, place string
	own             bool
}

func (c call) String() string { return fmt.Sprintf("%s (%s)", c.function, c.place) }

// explain gives a panic its place and stack, as for a plugin that runs from source. An error
// that a method of the Host has met gets only the place.
func (p Plugin) explain(recovered any) error {
	trace, text := traceback(false), fmt.Sprint(recovered)
	calls := p.calls(trace)
	if i := slices.IndexFunc(calls, func(c call) bool { return c.own }); i >= 0 {
		text = calls[i].place + ": " + text
	}
	if strings.Contains(trace, "\npanic(") {
		for _, c := range calls[:min(len(calls), maxCalls)] {
			text += "\n    at " + c.String()
		}
		if len(calls) > maxCalls {
			text += "\n    at more calls"
		}
	}
	return errors.New(text)
}

// blockedAt returns the stack of the goroutine that runs the client's calls.
func (p Plugin) blockedAt() (stack []string) {
	for trace := range strings.SplitSeq(traceback(true), "\n\n") {
		if strings.Contains(trace, "/guest.(*Link).runCalls(") {
			for _, c := range p.calls(trace) {
				stack = append(stack, c.String())
			}
		}
	}
	return stack
}

func traceback(all bool) string {
	text := make([]byte, 64<<10)
	return string(text[:runtime.Stack(text, all)])
}

// calls reads one goroutine's traceback: a heading, and for each call a line with its function and
// arguments and an indented one with its place. It leaves out the runtime's calls and the SDK's.
func (p Plugin) calls(trace string) (calls []call) {
	const sdkPath = "github.com/zstar-go/zstar/sdk"
	lines := strings.Split(trace, "\n")
	for i := 1; i < len(lines); i++ {
		place, indented := strings.CutPrefix(lines[i], "\t")
		end := strings.LastIndex(lines[i-1], "(")
		if !indented || end < 0 || strings.HasPrefix(lines[i-1], "created by ") {
			continue
		}
		function := lines[i-1][:end]
		if function == "panic" || strings.HasPrefix(function, "runtime.") || strings.HasPrefix(function, "internal/") ||
			strings.HasPrefix(function, sdkPath+".") || strings.HasPrefix(function, sdkPath+"/guest.") ||
			strings.HasPrefix(function, sdkPath+"/compiled.") {
			continue
		}
		place, _, _ = strings.Cut(place, " +0x")
		place, own := strings.CutPrefix(place, p.Root)
		calls = append(calls, call{path.Base(function), place, own})
	}
	return calls
}
