package script

import (
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/d5/tengo/v2"

	"github.com/zstar-go/zstar/sdk/guest"
)

// bareScope returns a scope whose client has no messages and never speaks.
func bareScope(t testing.TB) *scope {
	silence, end := io.Pipe()
	t.Cleanup(func() { end.Close() })
	made := make(chan *scope)
	go func() {
		_ = guest.Serve(struct {
			io.Reader
			io.Writer
		}{io.MultiReader(strings.NewReader(guest.Start+" 1\n"), silence), io.Discard}, func(link *guest.Link) guest.Program {
			made <- newScope(link)
			return guest.Program{}
		})
	}()
	return <-made
}

// line is runLine with the value returned.
func (s *scope) line(format string, args ...any) (tengo.Object, error) {
	s.enter()
	defer s.leave()
	return s.evaluate(fmt.Sprintf(format, args...))
}

func TestReferenceNamesEveryFunction(t *testing.T) {
	page, err := os.ReadFile("../../docs/scripts.md")
	if err != nil {
		t.Fatal(err)
	}
	generated, err := os.ReadFile("../../docs/messages.md")
	if err != nil {
		t.Fatal(err)
	}
	page = append(page, generated...)
	for _, f := range Functions() {
		if name := f.Name; !strings.Contains(string(page), "`"+name+"(") {
			t.Errorf("docs/scripts.md lacks %s", name)
		}
	}
}

// Whatever the text, compiling it gives an error or code, and never a panic.
func FuzzCompile(f *testing.F) {
	f.Add("x := [1, {a: 2}]; for k, v in x { if v { x[k] += 1 } else { continue } }; func(...a) { return a[1:] }(x...)")
	f.Add("f := func() { n := 0; return func() { n++; return n ? error(n) : immutable([import(\"enum\")]) } }; export f")
	s := bareScope(f)
	f.Fuzz(func(_ *testing.T, text string) {
		for _, module := range []bool{false, true} {
			_, _ = s.compile("fuzz", []byte(text), module, func(string) (tengo.Object, error) { return s.modules["math"], nil })
		}
	})
}

func BenchmarkLine(b *testing.B) {
	s := bareScope(b)
	for i := 0; b.Loop(); i++ {
		if _, err := s.line("f := func(x) { return x + %d }; f(1)", i); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkCallback(b *testing.B) {
	s := bareScope(b)
	f, err := s.line("func(x) { return x + 1 }")
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		s.callback(f, newInt(1))
	}
}
