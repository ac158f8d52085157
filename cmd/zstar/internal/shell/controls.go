package shell

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/zstar-go/zstar/builtin/controls"
	"github.com/zstar-go/zstar/runtime/console"
	"github.com/zstar-go/zstar/runtime/settings"
)

const controlsToAPage = 10

func (s *Shell) listControls(args string) error {
	list := s.controls.List()
	pages := (len(list) + controlsToAPage - 1) / controlsToAPage
	page, err := strconv.Atoi(args)
	switch {
	case err != nil:
		return errUsage
	case pages == 0:
		s.say("this world has no controls")
		return nil
	case page < 1 || page > pages:
		return fmt.Errorf("the pages go from 1 to %d", pages)
	}
	for _, c := range list[(page-1)*controlsToAPage : min(len(list), page*controlsToAPage)] {
		kind := "one-shot"
		if c.Continuous {
			kind = "continuous"
		}
		s.say("%s: %s (%d to %d, %s) [%s]", c.Name, c.Description, c.Min, c.Max, kind, c.Keys())
	}
	if page < pages {
		s.say("page %d of %d; !ctl_page %d shows the next", page, pages, page+1)
	} else {
		s.say("page %d of %d", page, pages)
	}
	return nil
}

func (s *Shell) sendControl(args string) error {
	w := words(args)
	if len(w) != 2 {
		return errUsage
	}
	control, err := s.controls.Find(w[0])
	if err != nil {
		return err
	}
	switch w[1] {
	case "min":
		return s.controls.Send(control, control.Min)
	case "max":
		return s.controls.Send(control, control.Max)
	}
	value, err := strconv.Atoi(w[1])
	if err != nil {
		return fmt.Errorf("the value is a whole number, min or max, not %q", w[1])
	}
	return s.controls.Send(control, value)
}

func (s *Shell) keybind(args string) error {
	w, own := words(args), s.controls.Settings().Bindings
	if len(w) == 0 {
		for _, name := range slices.Sorted(maps.Keys(own)) {
			s.say("%s: %s", name, (&controls.Control{Bindings: own[name]}).Keys())
		}
		s.say("!keybind NAME INPUT… binds a control, as in: !keybind generic.move.x -j l")
		s.say("A minus drives it to its minimum; none or default can stand for the inputs.")
		return nil
	}
	// A binding from another world can be changed too.
	name := w[0]
	control, err := s.controls.Find(name)
	if _, bound := own[name]; err == nil {
		name = control.Name
	} else if !bound {
		return err
	}
	if len(w) > 1 {
		if err := s.bind(name, w[1:]); err != nil {
			return err
		}
	}
	if control, err = s.controls.Find(name); err != nil {
		control = &controls.Control{Bindings: own[name]}
	}
	s.say("%s: %s", name, control.Keys())
	return nil
}

func (s *Shell) bind(name string, inputs []string) (err error) {
	bindings := []settings.Binding{}
	switch {
	case slices.Equal(inputs, []string{"default"}):
		bindings = nil
	case !slices.Equal(inputs, []string{"none"}):
		for _, word := range inputs {
			b, err := settings.ParseBinding(word)
			if err != nil {
				return err
			}
			bindings = append(bindings, b)
		}
	}
	save := s.controls.Bind(name, bindings)
	if s.client.Unlocked(func() { err = save() }); err != nil {
		s.client.Log.Add(console.Warning, fmt.Sprintf("the binding lasts until zstar quits, and was not saved: %v", err))
	}
	return nil
}
