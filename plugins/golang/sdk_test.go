package golang_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/sdk/plugintest"
)

func TestOwnTypesReachTheHost(t *testing.T) {
	path := filepath.Join(t.TempDir(), "p.go")
	source := `package p
import "github.com/zstar-go/zstar/sdk"
type ID int
func (ID) String() string { return "id" }
type Name string
type Row []float32
type sender interface{ Send(string, ...any) }
type game struct{ *sdk.Host }
func (g game) poke(m sdk.Message) {
	g.Send("poked", m.Int(0))
	g.Emit("object", "wrong")
	_ = []int{}[m.Int(0)]
}
func Init(h *sdk.Host) error {
	args := []any{ID(1), Name("a"), Row{0.5}, []ID{2}}
	send := h.Send
	h.Send("x", ID(1), Name("a"), Row{0.5}, []ID{2})
	h.Send("x", args...)
	send("x", args...)
	sender(h).Send("x", args...)
	sender(game{h}).Send("x", args[0], args[1], args[2], args[3])
	h.Send("x", 1, "a", []float32{0.5}, []int{2})
	h.Logf("%v %[1]d %[1]T", ID(3))
	h.Log([]ID{4})
	h.Handle("poke", "i", game{h}.poke)
	return nil
}`
	if err := os.WriteFile(path, []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	c := plugintest.Load(t, path)
	sent := c.Sent()
	if len(sent) != 6 {
		t.Fatalf("sent %v", sent)
	}
	for i, m := range sent {
		if m.String() != sent[5].String() {
			t.Errorf("message %d is %v, want %v", i, m, sent[5])
		}
	}
	console := strings.Join(c.Console(), "\n")
	if !strings.Contains(console, "id 3 p.ID") || !strings.Contains(console, "[id]") {
		t.Errorf("console: %s", console)
	}
	c.Send("poke", 1)
	errors := c.Errors()
	for _, want := range []string{"p.go:11: ", "p.go:12: runtime error: index out of range [1] with length 0"} {
		if !slices.ContainsFunc(errors, func(e string) bool { return strings.Contains(e, want) }) {
			t.Errorf("no %q among %q", want, errors)
		}
	}
}
