package golang

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"

	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

// Serve is the guest that runs one plugin for the client at the other end of pipe.
func Serve(pipe io.ReadWriter) error {
	return guest.Serve(pipe, func(link *guest.Link) guest.Program {
		s := &server{link: link}
		return guest.Program{Run: s.run, Explain: s.explain, Stack: s.stack}
	})
}

type server struct {
	link *guest.Link
	// plugin is read by stack, in another goroutine.
	plugin atomic.Pointer[Plugin]
	// stopProfile is not nil during a profile.
	stopProfile func() *profile
}

func (s *server) run(m wire.Message) (bool, error) {
	switch m.Name() {
	case guest.Compile:
		return true, s.compile(m)
	case guest.Init:
		return true, s.plugin.Load().Init((*sdk.Host)(s.link.Opaque()))
	case guest.StartProfile:
		if s.stopProfile == nil {
			s.stopProfile = startProfile(s.plugin.Load())
		}
	case guest.EndProfile:
		if s.stopProfile == nil { // it was loaded since the start
			return false, nil
		}
		s.link.Report(s.stopProfile().String())
		s.stopProfile = nil
	case guest.SlowCode:
		s.link.Report(describeSlow(s.plugin.Load().SlowLoops()))
	default:
		return false, nil
	}
	return true, nil
}

func describeSlow(loops []SlowLoop) string {
	if len(loops) == 0 {
		return "every loop is compiled"
	}
	var text strings.Builder
	text.WriteString("these loops are interpreted, and so run many times slower:")
	for _, loop := range loops {
		fmt.Fprintf(&text, "\n%v", loop)
	}
	return text.String()
}

// compile runs the package initialisers too. They cannot reach the world, and a
// plugin that panics in one must not replace a version that works.
func (s *server) compile(m wire.Message) error {
	source := Source{Package: m.Text(0), Files: map[string][]byte{}}
	for i := 1; i+1 < m.Len(); i += 2 {
		source.Files[m.Text(i)] = m.Bytes(i + 1)
	}
	program, err := Check(source)
	if err != nil {
		return err
	}
	env := Env{Output: s.link.Output(), Linked: s.plugin.Store}
	if s.link.Repeatable() {
		env.Now, env.Seed = s.link.Time, 1
	}
	s.link.Global(program.Package())
	s.link.Home(program.checked.Dir)
	_, err = program.Load(env)
	return err
}

func (s *server) explain(recovered any) error {
	plugin := s.plugin.Load()
	if plugin == nil {
		return errors.New("the checker failed on this source")
	}
	return plugin.Explain(recovered)
}

func (s *server) stack() (calls []string) {
	if plugin := s.plugin.Load(); plugin != nil {
		for _, site := range plugin.Where() {
			calls = append(calls, site.String())
		}
	}
	return calls
}
