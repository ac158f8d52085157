// Package shell runs the lines that the user types, in the window's console or in
// a terminal. Like the client's, its methods need the client's lock unless they
// say otherwise.
package shell

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/zstar-go/zstar/builtin/controls"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/console"
	"github.com/zstar-go/zstar/runtime/ui/view"
)

const maxHistory = 500

// Code is the host of plugins and scripts. Each method is called with the lock
// held, may let go of it, and reports its own errors and values to the log.
type Code interface {
	// Eval runs a line in the primary's script scope.
	Eval(line string)
	LoadScript(ref string)
	LoadPlugin(ref, name string)
	ResetScope()
	// Describe returns one line for each guest.
	Describe() []string
	// Profile watches the plugins for a while, and returns a text for each on where its time went.
	Profile(length time.Duration) []string
	// AuthorName returns that of the code with a number, or "".
	AuthorName(author int32) string
	// Globals returns the names in the primary's script scope.
	Globals() []string
}

// Shell is the console's commands and history.
type Shell struct {
	// Screenshot passes the next picture to done, without the lock. It is nil if
	// there are no pictures.
	Screenshot func(done func(*image.NRGBA))
	// Inspector is nil if there is none.
	Inspector interface {
		Toggle()
		Select(object int)
	}

	client   *client.Client
	view     *view.View
	controls *controls.Controls
	code     Code
	history  []string
	// queue holds the line that is running, and those that wait for it.
	queue []string
}

// New returns a shell. code is nil if the client runs none.
func New(c *client.Client, v *view.View, ctl *controls.Controls, code Code) *Shell {
	if code == nil {
		code = noCode{&c.Log}
	}
	return &Shell{client: c, view: v, controls: ctl, code: code}
}

// Submit returns at once. The line runs after those that came before it.
func (s *Shell) Submit(line string) {
	if strings.TrimSpace(line) == "" {
		return
	}
	if n := len(s.history); n == 0 || s.history[n-1] != line {
		s.history = append(s.history[max(0, n+1-maxHistory):], line)
	}
	if s.queue = append(s.queue, line); len(s.queue) == 1 {
		s.client.Go(s.runQueue)
	}
}

// Wait lets go of the lock until every submitted line has run.
func (s *Shell) Wait() { s.client.WaitFor(func() bool { return len(s.queue) == 0 }) }

// History returns the submitted lines, oldest first, for reading only.
func (s *Shell) History() []string { return s.history }

// Guests returns one line for each plugin and script scope. It may let go of the lock.
func (s *Shell) Guests() []string { return s.code.Describe() }

// AuthorName returns that of the plugin or script scope with a number, or "".
func (s *Shell) AuthorName(author int32) string { return s.code.AuthorName(author) }

func (s *Shell) runQueue() {
	for len(s.queue) > 0 {
		if s.client.Context().Err() == nil {
			s.run(s.queue[0])
		}
		s.queue = s.queue[1:]
	}
	s.client.Wake()
}

func (s *Shell) run(line string) {
	rest, bang := strings.CutPrefix(line, "!")
	name, args := cutWord(rest)
	cmd := findCommand(name)
	var err error
	switch {
	case !bang:
		name, err = "chat", s.chat(line)
	case name == "":
		err = s.help("")
	case cmd == nil:
		s.code.Eval(strings.TrimSpace(rest))
	case cmd.args == "" && args != "", args == "" && cmd.args != "" && cmd.args[0] != '[':
		err = errUsage
	default:
		err = cmd.run(s, args)
	}
	switch {
	case err == errUsage: //nolint:errorlint // it is never wrapped
		s.client.Log.Add(console.Error, "usage: "+cmd.usage())
	case err != nil:
		s.client.Log.Add(console.Error, fmt.Sprintf("!%s: %v", name, err))
	}
}

func (s *Shell) say(format string, args ...any) {
	s.client.Log.Add(console.System, fmt.Sprintf(format, args...))
}

// cutWord splits text at its first space, and trims both parts.
func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		return text[:i], strings.TrimSpace(text[i:])
	}
	return text, ""
}

// words splits a command's arguments at spaces. Quotes keep spaces in a word.
// Nothing else is special, so that a URL or a Windows path stands as it is.
func words(text string) (all []string) {
	for text != "" {
		word, rest := cutWord(text)
		if quoted, after, closed := strings.Cut(text[1:], text[:1]); closed && slices.Contains([]byte(`"'`), text[0]) {
			word, rest = quoted, strings.TrimSpace(after)
		}
		all, text = append(all, word), rest
	}
	return all
}

// oneWord returns an argument that stands alone, and so needs no quotes.
func oneWord(text string) string {
	if all := words(text); len(all) == 1 {
		return all[0]
	}
	return text
}

// noCode stands in for the host in a client that has none.
type noCode struct{ log *console.Log }

func (n noCode) Eval(string)                  { n.ResetScope() }
func (n noCode) LoadScript(string)            { n.ResetScope() }
func (n noCode) LoadPlugin(_, _ string)       { n.ResetScope() }
func (n noCode) ResetScope()                  { n.log.Add(console.Error, "plugins and scripts are turned off") }
func (noCode) Describe() []string             { return nil }
func (noCode) Profile(time.Duration) []string { return nil }
func (noCode) AuthorName(int32) string        { return "" }
func (noCode) Globals() []string              { return nil }
