package shell

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/zstar-go/zstar/cmd/zstar/internal/diagnose"
	"github.com/zstar-go/zstar/plugins/script"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/console"
	"github.com/zstar-go/zstar/sdk/wire"
)

// errUsage has a command's usage shown.
var errUsage = errors.New("usage")

// command is a word after "!" that the shell runs itself. Arguments that may be
// left out are in brackets.
type command struct {
	name, args, help string
	run              func(s *Shell, args string) error
}

func (c *command) usage() string { return strings.TrimSpace("!" + c.name + " " + c.args) }

func commands() []command {
	return []command{
		{"help", "[NAME]", "list the commands, or explain a message or a function of z", (*Shell).help},
		{"ctl_list", "", "list this world's controls", func(s *Shell, _ string) error { return s.listControls("1") }},
		{"ctl_page", "N", "show another page of that list", (*Shell).listControls},
		{"control", "NAME VALUE", "send one value of a control", (*Shell).sendControl},
		{"keybind", "[NAME INPUT…]", "choose a control's keys", (*Shell).keybind},
		{"chat", "TEXT", "send chat", (*Shell).chat},
		{"self", "TEXT", "show text to yourself alone", (*Shell).self},
		{"script", "URL", "run a Tengo script", (*Shell).script},
		{"plugin", "URL NAME", "load a Go plugin", (*Shell).plugin},
		{"plugins", "", "show each guest's state, time and memory", (*Shell).plugins},
		{"profile", "[SECONDS]", "show where each plugin's time goes", (*Shell).profile},
		{"emit", "LINE", "apply one message at once", (*Shell).emit},
		{"reset", "", "start a fresh script scope", func(s *Shell, _ string) error { s.code.ResetScope(); return nil }},
		{"primary", "URL", "go to another world", func(s *Shell, ref string) error { return s.client.Open(oneWord(ref)) }},
		{"back", "", "go to the previous world", func(s *Shell, _ string) error { return s.client.Back() }},
		{"reconnect", "", "open this world again", func(s *Shell, _ string) error { return s.client.Reload() }},
		{"pause", "", "pause a recording or world file, or go on", (*Shell).pause},
		{"speed", "FACTOR", "play it faster or slower", (*Shell).speed},
		{"seek", "SECONDS", "go to a time in it, or with + or - on or back by some", (*Shell).seek},
		{"step", "[FRAMES]", "pause it, and go on a frame, or back with -1", (*Shell).step},
		{"inspect", "[OBJECT]", "open or close the inspector", (*Shell).inspect},
		{"why", "OBJECT", "say why an object shows or does not", (*Shell).why},
		{"screenshot", "[FILE]", "save a picture", (*Shell).screenshot},
		{"quit", "", "leave zstar", func(s *Shell, _ string) error { s.client.Quit(); return nil }},
	}
}

func findCommand(name string) *command {
	for _, c := range commands() {
		if c.name == name {
			return &c
		}
	}
	return nil
}

func (s *Shell) help(name string) error {
	if name == "" {
		for _, c := range commands() {
			s.say("%-23s %s", c.usage(), c.help)
		}
		s.say("Any other line with a ! is Tengo. A line without one is chat.")
		return nil
	}
	cmd, spec := findCommand(strings.TrimPrefix(name, "!")), s.client.Spec(strings.TrimPrefix(name, "z."))
	if cmd != nil {
		s.say("%s: %s", cmd.usage(), cmd.help)
	}
	if spec != nil {
		s.say("%s (%s): %s", strings.TrimSpace(spec.Name+" "+spec.Args), spec.Format, spec.Help)
	}
	known := cmd != nil || spec != nil
	// A name such as z.vec stands for all that is in it.
	full := "z." + strings.TrimPrefix(name, "z.")
	for _, f := range script.Functions() {
		if f.Name == full || name == "z" || strings.HasPrefix(f.Name, full+".") {
			s.say("%s(%s): %s", f.Name, f.Params, f.Help)
			known = true
		}
	}
	if inside := slices.DeleteFunc(s.messageFunctions(), func(f string) bool { return !strings.HasPrefix(f, full+".") }); len(inside) > 0 {
		s.say("%s", strings.Join(inside, ", "))
		known = true
	}
	if known {
		return nil
	}
	if nearest := client.Nearest(name, s.topics()); nearest != "" {
		return fmt.Errorf("there is no command or message %q; the nearest is %s", name, nearest)
	}
	return fmt.Errorf("there is no command or message %q", name)
}

// topics returns what !help can explain.
func (s *Shell) topics() (names []string) {
	for _, c := range commands() {
		names = append(names, c.name)
	}
	for _, spec := range s.client.Specs() {
		names = append(names, spec.Name)
	}
	return append(names, s.functions()...)
}

// functions returns the full name of each of z's functions, and messageFunctions of those that are messages.
func (s *Shell) functions() []string {
	names := s.messageFunctions()
	for _, f := range script.Functions() {
		names = append(names, f.Name)
	}
	return names
}

func (s *Shell) messageFunctions() (names []string) {
	for _, spec := range s.client.Specs() {
		if spec.Flags&client.ServerOnly == 0 {
			names = append(names, "z."+spec.Name)
		}
	}
	return names
}

// chat is not echoed: a server that relays it sends it back.
func (s *Shell) chat(text string) error {
	primary := s.client.Primary()
	s.controls.Chat(text)
	if primary.Out == nil || primary.Socket && primary.Ended() {
		s.say("nobody heard that: %s is not a connected server", primary.Name)
	}
	return nil
}

func (s *Shell) self(text string) error {
	s.client.Log.Add(console.Chat, text)
	return nil
}

func (s *Shell) inspect(object string) error {
	id, err := strconv.Atoi(object)
	switch {
	case s.Inspector == nil:
		return errors.New("there is no inspector here")
	case object == "":
		s.Inspector.Toggle()
	case err != nil:
		return errUsage
	default:
		s.Inspector.Select(id)
	}
	return nil
}

func (s *Shell) why(object string) error {
	id, err := strconv.Atoi(object)
	if err != nil {
		return errUsage
	}
	for _, line := range diagnose.Why(s.client, s.view, id) {
		s.say("%s", line)
	}
	return nil
}

func (s *Shell) script(ref string) error {
	s.code.LoadScript(oneWord(ref))
	return nil
}

func (s *Shell) plugin(args string) error {
	w := words(args)
	if len(w) != 2 {
		return errUsage
	}
	s.code.LoadPlugin(w[0], w[1])
	return nil
}

func (s *Shell) plugins(string) error {
	guests := s.Guests()
	if len(guests) == 0 {
		s.say("no plugins or scripts are running")
	}
	for _, line := range guests {
		s.say("%s", line)
	}
	return nil
}

func (s *Shell) profile(args string) error {
	const usual, longest = "3", 60
	seconds, err := strconv.ParseFloat(cmp.Or(args, usual), 64)
	if err != nil || !(seconds > 0 && seconds <= longest) {
		return fmt.Errorf("%q is not a number of seconds above 0 and up to %d", args, longest)
	}
	s.say("profiling for %v s", seconds)
	reports := s.code.Profile(time.Duration(seconds * float64(time.Second)))
	if len(reports) == 0 {
		s.say("no plugin ran from source for all of that time")
	}
	for _, report := range reports {
		s.say("%s", report)
	}
	return nil
}

func (s *Shell) emit(line string) error {
	m, err := wire.Parse(line)
	switch {
	case err != nil:
		return err
	case m.Name() == "":
		return errUsage
	}
	call := s.client.Primary().NewCall("console")
	call.Message, call.Quiet = m, true
	_ = call.Dispatch() // it has been reported
	call.Commit()
	return nil
}
