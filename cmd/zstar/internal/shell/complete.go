package shell

import (
	"slices"
	"strings"
	"unicode"

	"github.com/zstar-go/zstar/runtime/console"
	"github.com/zstar-go/zstar/runtime/settings"
)

// Complete takes the text before the cursor and returns it with its last word
// completed as far as is certain. If several words fit, it returns them too. It
// may let go of the lock.
func (s *Shell) Complete(before string) (completed string, choices []string) {
	rest, bang := strings.CutPrefix(before, "!")
	if !bang {
		return before, nil
	}
	word, known, isCommand := s.candidates(rest)
	for _, name := range known {
		// A world chooses some of these names, and they go on the user's line.
		if strings.HasPrefix(name, word) && console.Printable(name) == name && !strings.Contains(name, " ") {
			choices = append(choices, name)
		}
	}
	slices.Sort(choices)
	choices = slices.Compact(choices)
	start := before[:len(before)-len(word)]
	switch {
	case len(choices) == 0:
		return before, nil
	case len(choices) > 1:
		return start + commonPrefix(choices[0], choices[len(choices)-1]), choices
	case isCommand || start == "!" && findCommand(choices[0]) != nil:
		return start + choices[0] + " ", nil
	}
	return start + choices[0], nil
}

// candidates returns the word at the end of a line, and what could stand there.
func (s *Shell) candidates(line string) (word string, known []string, isCommand bool) {
	fields := strings.Split(line, " ")
	word, fields = fields[len(fields)-1], strings.Fields(strings.Join(fields[:len(fields)-1], " "))
	if len(fields) == 0 || findCommand(fields[0]) == nil {
		word = line[len(strings.TrimRightFunc(line, inName)):]
		return word, s.scriptNames(word == line), false
	}
	switch name := fields[0]; {
	case name == "keybind" && len(fields) > 1:
		word, known = strings.TrimPrefix(word, "-"), append(settings.Inputs(), "none", "default")
	case len(fields) > 1:
	case name == "control" || name == "keybind":
		for _, c := range s.controls.List() {
			known = append(known, c.Name)
		}
	case name == "emit":
		known = s.client.Names(s.client.Primary())
	case name == "help":
		known = s.topics()
	}
	return word, known, true
}

func (s *Shell) scriptNames(withCommands bool) []string {
	names := append(s.functions(), s.code.Globals()...)
	if withCommands {
		for _, c := range commands() {
			names = append(names, c.name)
		}
	}
	return names
}

func inName(r rune) bool { return r == '_' || r == '.' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func commonPrefix(a, b string) string {
	for i, r := range a {
		if !strings.HasPrefix(b[i:], string(r)) {
			return a[:i]
		}
	}
	return a
}
