package script

import (
	"errors"
	"io"
	"maps"
	"time"

	"github.com/d5/tengo/v2"
	"github.com/d5/tengo/v2/stdlib"
)

// standardModules returns those of Tengo's modules written in Go that are safe,
// with whatever touches the machine taken out or replaced.
func (s *scope) standardModules() fields {
	modules := fields{"fmt": s.fmtModule(), "rand": s.randModule(), "times": s.timesModule()}
	for _, name := range []string{"math", "text", "json", "base64", "hex"} {
		modules[name] = standardModule(name)
	}
	return modules
}

func standardModule(name string) *namespace {
	return &namespace{name: name, members: maps.Clone(stdlib.BuiltinModules[name])}
}

func (s *scope) fmtModule() *namespace {
	module := standardModule("fmt")
	write := func(end string, values ...tengo.Object) (tengo.Object, error) {
		text, err := display("", values...)
		if err == nil {
			_, err = io.WriteString(s.link.Output(), text+end)
		}
		return nil, err
	}
	module.define("print(...)", func(a arguments) (tengo.Object, error) { return write("", a...) })
	module.define("println(...)", func(a arguments) (tengo.Object, error) { return write("\n", a...) })
	module.define("printf(format string, ...)", func(a arguments) (tengo.Object, error) {
		text, err := tengo.Format(a.text(0), a[1:]...)
		if err != nil {
			return nil, err
		}
		return write("", newString(text))
	})
	return module
}

// randModule draws from a generator of the scope's own, not the process's.
func (s *scope) randModule() *namespace {
	module := standardModule("rand")
	generator, _ := module.members["rand"].Call(&tengo.Int{Value: s.seed}) // only a bad argument fails
	methods, _ := entries(generator)
	maps.Copy(module.members, methods)
	return module
}

// defineRandom adds z.random, which shares the rand module's generator.
func (s *scope) defineRandom(z *namespace) {
	z.define("random(low number, high number) returns a random float in a range.", func(a arguments) (tengo.Object, error) {
		drawn, err := s.modules["rand"].(*namespace).members["float"].Call()
		t, _ := asNumber(drawn)
		return newFloat(lerp(a.number(0), a.number(1), t)), err
	})
}

// timesModule goes by the client's clock. It cannot sleep, or name a time zone,
// which would be read from a file.
func (s *scope) timesModule() *namespace {
	module := standardModule("times")
	delete(module.members, "sleep")
	delete(module.members, "in_location")
	date := module.members["date"]
	module.define("date(...)", func(a arguments) (tengo.Object, error) {
		if len(a) != 7 {
			return nil, errors.New("takes year, month, day, hour, minute, second and nanosecond")
		}
		return date.Call(a...)
	})
	module.define("now()", func(arguments) (tengo.Object, error) { return &tengo.Time{Value: s.link.Time()}, nil })
	for name, sign := range map[string]time.Duration{"since": 1, "until": -1} {
		module.define(name+"(time time)", func(a arguments) (tengo.Object, error) {
			t, _ := tengo.ToTime(a[0])
			return &tengo.Int{Value: int64(sign * s.link.Time().Sub(t))}, nil
		})
	}
	return module
}
