package guest

import (
	"fmt"
	"strings"

	"github.com/zstar-go/zstar/sdk/wire"
)

// Fail reports an error in the code, which goes on.
func (l *Link) Fail(err error) { l.line(Fail, err.Error()) }

// Explain gives an error the place in the code that is running, as far as known.
func (l *Link) Explain(err error) error { return l.program.Explain(err) }

// guard runs a callback for a message, in a group, and reports a panic in it.
func (l *Link) guard(group string, m wire.Message, f func()) {
	defer func() {
		if recovered := recover(); recovered != nil {
			l.reportPanic(l.program.Explain(recovered), m)
		}
	}()
	l.mu.Lock()
	l.top().group, l.top().message = group, m
	l.mu.Unlock()
	f()
}

// reportPanic has the client fold the repeats of a panic, but only for messages with the same name.
func (l *Link) reportPanic(err error, m wire.Message) {
	key := withoutNumbers(err.Error())
	l.mu.Lock()
	defer l.mu.Unlock()
	l.write(wire.Must(Fail, clip(err.Error())+handling(l.top().kind, m), clip(m.Name()+" "+key)))
	l.flush()
}

// withoutNumbers leaves out the numbers of a run-time error, such as an index and a length, which do
// not make it another fault.
func withoutNumbers(report string) string {
	place, cause, found := strings.Cut(report, "runtime error: ")
	cause, stack, _ := strings.Cut(cause, "\n")
	if i := strings.IndexAny(cause, "-0123456789"); found && i >= 0 {
		return place + cause[:i] + stack
	}
	return report
}

// handling returns the line that ends a stack, which says what the code was called for. Timers have no message.
func handling(kind Kind, m wire.Message) string {
	const indent = "\n    "
	switch {
	case kind == ForProgram:
		return ""
	case m.Name() == "":
		return indent + "while running a timer"
	case kind == ForHook:
		return indent + "while handling the event " + abbreviate(m)
	}
	return indent + "while handling " + abbreviate(m)
}

// abbreviate returns the start of a message's text. A large one is not printed only to be cut.
func abbreviate(m wire.Message) string {
	const longest, largest = 200, 64 << 10
	if size := wire.Size(m); size > largest {
		return fmt.Sprintf("%s … (%d KiB)", m.Name(), size>>10)
	}
	text := m.String()
	if start := fmt.Sprintf("%.*s", longest, text); start != text {
		return start + "…"
	}
	return text
}

// StoppedAt tells the client where the code was when a call was aborted: a description of each
// call in progress, innermost first. It does nothing once that call has ended.
func (l *Link) StoppedAt(stack []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.stoppedAt(stack)
}

func (l *Link) stoppedAt(stack []string) {
	if !l.aborted() {
		return
	}
	l.write(wire.Must(Report, StackText(stack)+handling(l.top().kind, l.top().message)))
	l.flush()
}

// StackText returns the lines that follow an error, for the innermost of some calls.
func StackText(stack []string) (text string) {
	const deepest = 20
	for _, place := range stack[:min(len(stack), deepest)] {
		text += "\n    at " + place
	}
	if len(stack) > deepest {
		text += "\n    at more calls"
	}
	return text
}

// Report gives the text that a call for Program.Run has asked for.
func (l *Link) Report(text string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.tell(wire.Must(Report, text))
}
