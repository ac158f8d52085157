package compiled

import (
	"errors"
	"fmt"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/zstar-go/zstar/sdk/guest"
)

// call is an entry of a stack. Its place is "FILE:LINE".
type call struct {
	function, place string
	own             bool
}

func describe(calls []call) (stack []string) {
	for _, c := range calls {
		stack = append(stack, fmt.Sprintf("%s (%s)", c.function, c.place))
	}
	return stack
}

// explain gives a panic its place and stack, as for a plugin that runs from source. An error
// that a method of the Host has met gets only the place.
func (p Plugin) explain(recovered any) error {
	trace, text := traceback(false), fmt.Sprint(recovered)
	calls := p.calls(trace)
	if i := slices.IndexFunc(calls, func(c call) bool { return c.own }); i >= 0 {
		text = calls[i].place + ": " + text
	}
	if strings.Contains(trace, "\npanic(") {
		text += guest.StackText(describe(calls))
	}
	return errors.New(text)
}

// blockedAt returns the stack of the goroutine that runs the client's calls.
func (p Plugin) blockedAt() (stack []string) {
	for trace := range strings.SplitSeq(traceback(true), "\n\n") {
		if strings.Contains(trace, "/guest.(*Link).runCalls(") {
			stack = append(stack, describe(p.calls(trace))...)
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
