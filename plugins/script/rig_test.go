package script_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/zstar-go/zstar/builtin"
	"github.com/zstar-go/zstar/builtin/builtintest"
	"github.com/zstar-go/zstar/plugins"
	"github.com/zstar-go/zstar/plugins/host"
	"github.com/zstar-go/zstar/plugins/sandbox"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/console"
	"github.com/zstar-go/zstar/runtime/settings"
	"github.com/zstar-go/zstar/runtime/ui/view"
)

func TestMain(m *testing.M) {
	sandbox.Main(plugins.Guests())
	os.Exit(m.Run())
}

// rig is a real client, whose code runs in confined guests.
type rig struct {
	*builtintest.Rig
	t      *testing.T
	host   *host.Host
	logged int
}

// newRig allows a call so long that a busy machine cannot fail a test.
func newRig(t *testing.T) *rig {
	r := &rig{t: t}
	limits := settings.Default().CodeLimits()
	limits.Call = time.Minute
	r.Rig = builtintest.New(t, func(c *client.Client, v *view.View) {
		builtin.Add(c, v)
		r.host = builtin.AddCode(c, host.Options{Engines: plugins.Engines, Start: plugins.StartConfined, Limits: limits})
	})
	return r
}

// run sends each line with tclcmd.
func (r *rig) run(lines ...string) {
	for _, line := range lines {
		quoted, _ := json.Marshal(line)
		r.Send("tclcmd " + string(quoted))
	}
}

func (r *rig) write(name, text string) {
	r.t.Helper()
	path := filepath.Join(r.Dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		r.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		r.t.Fatal(err)
	}
}

// load runs a text as main.tengo.
func (r *rig) load(text string) {
	r.t.Helper()
	r.write("main.tengo", text)
	r.Send("loadScript main.tengo")
}

// wantLog checks the system lines since it was last called.
func (r *rig) wantLog(want ...string) {
	r.t.Helper()
	all := r.Lines(console.System)
	if got := all[r.logged:]; !slices.Equal(got, want) {
		r.t.Errorf("log:\n got %.300q\nwant %.300q", got, want)
	}
	r.logged = len(all)
}

// wantValue checks what the console prints for a line.
func (r *rig) wantValue(line string, want ...string) {
	r.t.Helper()
	r.Client.Do(func() { r.host.Eval(line) })
	r.WantErrors()
	r.wantLog(want...)
}

// wantSent checks what the server has had from code since it was last called.
func (r *rig) wantSent(want ...string) {
	r.t.Helper()
	got := slices.DeleteFunc(r.Sent(), func(line string) bool { return strings.HasPrefix(line, "client.") })
	if !slices.Equal(got, want) {
		r.t.Errorf("sent:\n got %q\nwant %q", got, want)
	}
}
