package settings

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/BurntSushi/toml"

	"github.com/zstar-go/zstar/runtime/client"
)

const (
	version        = 1
	bindingsTable  = "bindings"
	bindingsPrefix = bindingsTable + "."
)

// entry is one value in the file. Its key includes the names of its tables.
type entry struct {
	key   string
	value any
	line  int
}

// setter checks a value and stores it.
type setter func(value any) error

func (s *Settings) setters() map[string]setter {
	const mib, second = 1 << 20, float64(time.Second)
	return map[string]setter{
		"version": func(value any) error {
			if _, whole := value.(int64); !whole {
				return fmt.Errorf("it must be a whole number with no quotes, as in version = %d", version)
			}
			if value != int64(version) {
				return fmt.Errorf("this zstar reads version %d, not %v", version, value)
			}
			return nil
		},
		"mouse.sensitivity":  number(&s.Sensitivity, 0.01, 100, 1),
		"mouse.invert":       boolean(&s.InvertMouse),
		"gamepad.dead_zone":  number(&s.DeadZone, 0, 0.9, 1),
		"gamepad.invert":     boolean(&s.InvertGamepad),
		"graphics.antialias": choice(&s.Antialias, "auto", "on", "off"),
		"cache.size_mib":     whole(&s.cache, 1<<30, mib),

		"limits.message_mib":   whole(&s.client.Message, 1<<11-1, mib),
		"limits.batch_mib":     whole(&s.client.Batch, 1<<20, mib),
		"limits.download_mib":  whole(&s.client.Download, 1<<20, mib),
		"limits.contacts":      whole(&s.client.Contacts, 1<<16, 1),
		"limits.objects":       whole(&s.client.Scene.Objects, math.MaxInt32, 1),
		"limits.mesh_elements": whole(&s.client.Scene.MeshElements, math.MaxInt32, 1),
		"limits.nesting":       whole(&s.client.Scene.Nesting, 5000, 1),
		"limits.texture_side":  whole(&s.client.Scene.TextureSide, 1<<16, 1),
		"limits.scene_mib":     whole(&s.client.Scene.Bytes, 1<<20, mib),

		"code.memory_mib":       whole(&s.code.Memory, 1<<20, mib),
		"code.total_memory_mib": whole(&s.code.TotalMemory, 1<<20, mib),
		"code.call_seconds":     number(&s.code.Call, 0.01, 1e6, second),
		"code.busy_seconds":     number(&s.code.Busy, 0.01, 1e6, second),
		"code.guests":           whole(&s.code.Guests, 1<<16, 1),
	}
}

// parse applies every sound entry of a file, and reports the others.
func (s *Settings) parse(text string) ([]entry, error) {
	text = strings.TrimPrefix(text, "\ufeff") // the decoder's offsets leave it out
	entries, err := flatten(text)
	if syntax, ok := errors.AsType[toml.ParseError](err); ok {
		// Position.Line is one too many where the mistake is that a line ended.
		line := 1 + strings.Count(text[:max(0, min(len(text), syntax.Position.Start))], "\n")
		return nil, fmt.Errorf("%s:%d: %s", s.path, line, syntax.Message)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", s.path, err)
	}
	var mistakes []error
	setters := s.setters()
	for _, e := range entries {
		if err := s.apply(e, setters); err != nil {
			mistakes = append(mistakes, fmt.Errorf("%s:%d: %s: %w", s.path, e.line, e.key, err))
		}
	}
	return entries, errors.Join(mistakes...)
}

func (s *Settings) apply(e entry, setters map[string]setter) error {
	if control, ok := strings.CutPrefix(e.key, bindingsPrefix); ok {
		return s.bind(control, e.value)
	}
	if set := setters[e.key]; set != nil {
		return set(e.value)
	}
	known := slices.Sorted(maps.Keys(setters))
	nearest := client.Nearest(e.key, known)
	for _, key := range known { // perhaps it is under the wrong table
		if nearest == "" && strings.HasSuffix(key, "."+e.key[strings.LastIndex(e.key, ".")+1:]) {
			nearest = key
		}
	}
	if nearest != "" {
		return fmt.Errorf("unknown setting; the nearest is %s", nearest)
	}
	return errors.New("unknown setting")
}

func (s *Settings) bind(control string, value any) error {
	list, ok := value.([]any)
	if !ok {
		list = []any{value}
	}
	bindings := []Binding{}
	for _, item := range list {
		word, ok := item.(string)
		if !ok {
			return errors.New(`must be a list of inputs, such as ["-left", "right"]`)
		}
		b, err := ParseBinding(word)
		if err != nil {
			return err
		}
		bindings = append(bindings, b)
	}
	s.Bindings[control] = bindings
	return nil
}

// flatten returns a file's values in the order of their lines.
func flatten(text string) (entries []entry, err error) {
	var top map[string]toml.Primitive
	meta, err := toml.Decode(text, &top)
	if err != nil {
		return nil, err
	}
	var walk func(prefix string, table map[string]toml.Primitive)
	walk = func(prefix string, table map[string]toml.Primitive) {
		for name, primitive := range table {
			var p probe
			place, _ := errors.AsType[toml.ParseError](meta.PrimitiveDecode(primitive, &p))
			var inner map[string]toml.Primitive
			if _, isTable := p.value.(map[string]any); isTable && meta.PrimitiveDecode(primitive, &inner) == nil {
				walk(prefix+name+".", inner)
			} else {
				entries = append(entries, entry{prefix + name, p.value, place.Position.Line})
			}
		}
	}
	walk("", top)
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Or(a.line-b.line, strings.Compare(a.key, b.key)) })
	return entries, nil
}

// probe takes a value and then fails, since the decoder tells a value's line
// only in an error.
type probe struct{ value any }

// UnmarshalTOML implements toml.Unmarshaler.
func (p *probe) UnmarshalTOML(value any) error {
	p.value = value
	return errors.ErrUnsupported
}

func number[T float32 | time.Duration](to *T, low, high, unit float64) setter {
	return func(value any) error {
		n, ok := value.(float64)
		if i, isInt := value.(int64); isInt {
			n, ok = float64(i), true
		}
		if !ok || math.IsNaN(n) || n < low || n > high {
			return fmt.Errorf("must be a number from %g to %g", low, high)
		}
		*to = T(n * unit)
		return nil
	}
}

func whole[T int | int64](to *T, high, unit int64) setter {
	return func(value any) error {
		n, _ := value.(int64)
		if n < 1 || n > high {
			return fmt.Errorf("must be a whole number from 1 to %d", high)
		}
		*to = T(n * unit)
		return nil
	}
}

func boolean(to *bool) setter {
	return func(value any) error {
		b, ok := value.(bool)
		if !ok {
			return errors.New("must be true or false")
		}
		*to = b
		return nil
	}
}

func choice(to *string, choices ...string) setter {
	return func(value any) error {
		word, _ := value.(string)
		if !slices.Contains(choices, word) {
			return fmt.Errorf("must be one of %q", choices)
		}
		*to = word
		return nil
	}
}
