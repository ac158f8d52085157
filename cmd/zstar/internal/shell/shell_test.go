package shell_test

import (
	"context"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/zstar-go/zstar/builtin"
	"github.com/zstar-go/zstar/builtin/builtintest"
	"github.com/zstar-go/zstar/builtin/controls"
	"github.com/zstar-go/zstar/cmd/zstar/internal/shell"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/console"
	"github.com/zstar-go/zstar/runtime/settings"
	"github.com/zstar-go/zstar/runtime/ui/view"
)

// code records its calls, and lets go of the lock in them as a real host does.
type code struct {
	client *client.Client
	calls  []string
}

func (c *code) record(call string) {
	c.client.Unlocked(func() {})
	c.calls = append(c.calls, call)
}

func (c *code) Eval(line string)                 { c.record("eval " + line) }
func (c *code) LoadScript(ref string)            { c.record("script " + ref) }
func (c *code) LoadPlugin(ref, name string)      { c.record("plugin " + ref + "|" + name) }
func (c *code) ResetScope()                      { c.record("reset") }
func (c *code) Describe() []string               { return []string{"hop: running"} }
func (c *code) Profile(d time.Duration) []string { return []string{d.String()} }
func (c *code) AuthorName(int32) string          { return "" }
func (c *code) Globals() []string                { return []string{"explode", "größe", "grün"} }

type rig struct {
	*builtintest.Rig
	shell    *shell.Shell
	code     code
	settings string
}

func newRig(t *testing.T) *rig {
	r := &rig{settings: filepath.Join(t.TempDir(), "settings.toml")}
	s, _ := settings.Load(r.settings)
	r.Rig = builtintest.New(t, func(c *client.Client, v *view.View) {
		builtin.Add(c, v)
		r.code.client = c
		r.shell = shell.New(c, v, controls.Add(c, v, s), &r.code)
	})
	r.Send("controlDef generic.turn.x Turn 1 -100 100 1\ncontrolDef \"big gun\" Fire 2 0 1 0")
	return r
}

// run returns the system lines that some lines led to.
func (r *rig) run(lines ...string) []string {
	before := len(r.Lines(console.System))
	r.Client.Do(func() {
		for _, line := range lines {
			r.shell.Submit(line)
		}
		r.shell.Wait()
	})
	return r.Lines(console.System)[before:]
}

func want(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("\n got %q\nwant %q", got, want)
	}
}

func TestChat(t *testing.T) {
	r := newRig(t)
	r.run("hi \"you\"\nbye", "  ", "!chat !not a  command # no comment", "!self just me")
	want(t, r.Sent(), `chatMSG "hi \"you\"\nbye" 0`, `chatMSG "!not a  command # no comment" 0`)
	want(t, r.Lines(console.Chat), "just me")
}

func TestCodeRunsInOrder(t *testing.T) {
	r := newRig(t)
	said := r.run("!x := 1", "!script my file.tengo", `!plugin "my hop.go" hop`, "!reset", "! helper(1)", `!script C:\a.tengo`, "!plugins")
	want(t, r.code.calls, "eval x := 1", "script my file.tengo", "plugin my hop.go|hop", "reset", "eval helper(1)", `script C:\a.tengo`)
	want(t, said, "hop: running")
}

func TestMistakes(t *testing.T) {
	r := newRig(t)
	r.run("!quit now", "!script", "!plugin a", "!control generic.turn.z 1", "!control 1 101", "!control 1 x", "!ctl_page 2",
		"!keybind 1 spcae", "!help chatmsg", "!back", "!screenshot", `!emit chatMSG "open`, "!emit objetc 1", "!emit next", "!primary nowhere.zstar")
	r.WantErrors("usage: !quit", "usage: !script URL", "usage: !plugin URL NAME", "nearest is generic.turn.x", "from -100 to 100",
		"whole number", "from 1 to 1", "nearest is space", "nearest is chatMSG", "no earlier world", "no pictures",
		"!emit: ", "did you mean object?", "only a server", "nowhere.zstar")
	want(t, r.Sent())
}

func TestHelpListsEveryCommand(t *testing.T) {
	r := newRig(t)
	help := strings.Join(r.run("!help"), "\n")
	for name := range strings.FieldsSeq("help ctl_list ctl_page control keybind chat self script plugin plugins emit reset primary back reconnect screenshot quit") {
		if !strings.Contains(help, "!"+name+" ") {
			t.Errorf("no %s in:\n%s", name, help)
		}
	}
	want(t, r.run("!help systemMSG"), "systemMSG text zero (s?i): "+r.Client.Spec("systemMSG").Help)
}

func TestControls(t *testing.T) {
	r := newRig(t)
	r.run("!control generic.turn.x -40", `!control "big gun" max`, "!control 1 0")
	want(t, r.Sent(), "control 1 -40", "control 2 1", "control 1 0")
	for id := 3; id <= 11; id++ {
		r.Send(fmt.Sprintf("controlDef c%d Other %d 0 1 0", id, id))
	}
	first := r.run("!ctl_list")
	want(t, []string{first[0], first[10]},
		"generic.turn.x: Turn (-100 to 100, continuous) [-left right pad.rightx]", "page 1 of 2; !ctl_page 2 shows the next")
	want(t, r.run("!ctl_page 2"), "c11: Other (0 to 1, one-shot) [y]", "page 2 of 2")
}

func TestKeybindIsSaved(t *testing.T) {
	r := newRig(t)
	want(t, r.run("!keybind generic.turn.x -j L", "!keybind 2 none", "!keybind 2 default"), "generic.turn.x: -j l", "big gun: no key", "big gun: f")
	data, _ := os.ReadFile(r.settings)
	want(t, []string{string(data)}, "version = 1\n\n[bindings]\n\"generic.turn.x\" = [\"-j\", \"l\"]\n")
}

func TestEmitLeavesTheServersBatchAlone(t *testing.T) {
	r := newRig(t)
	r.Send("object 1 1 [1]")
	r.run("!emit object 2 1 [2]")
	r.Want("objects", `{"2":{"mesh":1,"pose":[2,0,0,0,0,0]}}`)
}

func TestTravel(t *testing.T) {
	r := newRig(t)
	for _, name := range []string{"a.zstar", "b.zstar"} {
		if err := os.WriteFile(filepath.Join(r.Dir, name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var visited []string
	for _, line := range []string{"!primary a.zstar", "!primary b.zstar", "!reconnect", "!back"} {
		r.run("!emit object 1 1 []", line)
		r.Want("objects", "{}")
		r.Client.Do(func() { visited = append(visited, filepath.Base(r.Client.Primary().Name)) })
	}
	want(t, visited, "a.zstar", "b.zstar", "b.zstar", "a.zstar")
	r.WantErrors()
}

func TestScreenshotNeverOverwrites(t *testing.T) {
	r, width := newRig(t), 0
	r.shell.Screenshot = func(done func(*image.NRGBA)) {
		width++
		go done(image.NewNRGBA(image.Rect(0, 0, width, 1)))
	}
	r.run("!screenshot a.png", "!screenshot a", "!screenshot")
	files, _ := filepath.Glob(filepath.Join(r.Dir, "*.png"))
	var got []string
	for _, path := range files {
		data, _ := os.ReadFile(path)
		config, _ := png.DecodeConfig(strings.NewReader(string(data)))
		got = append(got, fmt.Sprintf("%.5s %d", filepath.Base(path), config.Width))
	}
	want(t, got, "a-2.p 2", "a.png 1", "zstar 3")
}

func TestComplete(t *testing.T) {
	r := newRig(t)
	for before, after := range map[string]string{
		"he": "he", "!he": "!help ", "!ct": "!ctl_|ctl_list|ctl_page", "!ex": "!explode", "!x := 1+ex": "!x := 1+explode",
		"!f(he": "!f(he", "!g": "!gr|größe|grün", "!z.objectD": "!z.objectDef", "!z.nex": "!z.nex", "!control g": "!control generic.turn.x ",
		"!keybind 1 -pageu": "!keybind 1 -pageup ", "!emit meshP": "!emit meshPTS ", "!chat ex": "!chat ex", "!help recon": "!help reconnect ",
	} {
		r.Client.Do(func() {
			completed, choices := r.shell.Complete(before)
			want(t, append([]string{completed}, choices...), strings.Split(after, "|")...)
		})
	}
}

func TestHistory(t *testing.T) {
	r := newRig(t)
	r.run("a", "a", "", "b", "a")
	want(t, r.shell.History(), "a", "b", "a")
}

func TestREPLOnPlainLines(t *testing.T) {
	r := newRig(t)
	in, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer in.Close()
	fmt.Fprint(w, "\ufeff!x := 1\r\nhello\r\n"+`!emit chatMSG "\u001b[2Ja\nerror: b"`+"\n!emit systemMSG 42\n!back")
	w.Close()
	var out strings.Builder
	if err := r.shell.REPL(context.Background(), in, &out); err != nil {
		t.Fatal(err)
	}
	want(t, strings.Split(out.String(), "\n"), `chat: \u001b[2Ja`, "    error: b", "42", "error: !back: there is no earlier world to go back to", "")
	want(t, r.code.calls, "eval x := 1")
	want(t, r.Sent(), `chatMSG "hello" 0`)
}
