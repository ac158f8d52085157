package golang

import (
	"errors"
	"io"

	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

// Serve is the guest that runs one plugin for the client at the other end of pipe.
func Serve(pipe io.ReadWriter) error {
	return guest.Serve(pipe, func(link *guest.Link) guest.Program {
		s := &server{link: link}
		return guest.Program{Run: s.run, Explain: s.explain}
	})
}

type server struct {
	link    *guest.Link
	program *Program
	plugin  *Plugin
}

func (s *server) run(m wire.Message) (bool, error) {
	switch m.Name() {
	case guest.Compile:
		return true, s.compile(m)
	case guest.Init:
		return true, s.plugin.Init((*sdk.Host)(s.link.Opaque()))
	}
	return false, nil
}

// compile runs the package initialisers too. They cannot reach the world, and a
// plugin that panics in one must not replace a version that works.
func (s *server) compile(m wire.Message) (err error) {
	source := Source{Package: m.Text(0), Files: map[string][]byte{}}
	for i := 1; i+1 < m.Len(); i += 2 {
		source.Files[m.Text(i)] = m.Bytes(i + 1)
	}
	if s.program, err = Check(source); err != nil {
		return err
	}
	env := Env{Output: s.link.Output()}
	if s.link.Repeatable() {
		env.Now, env.Seed = s.link.Time, 1
	}
	s.link.Global(s.program.Package())
	s.plugin, err = s.program.Load(env)
	return err
}

func (s *server) explain(recovered any) error {
	if s.plugin == nil {
		return errors.New("the checker failed on this source")
	}
	return s.plugin.Explain(recovered)
}
