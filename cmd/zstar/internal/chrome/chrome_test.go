package chrome_test

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/zstar-go/zstar/builtin"
	"github.com/zstar-go/zstar/builtin/builtintest"
	"github.com/zstar-go/zstar/builtin/controls"
	"github.com/zstar-go/zstar/cmd/zstar/internal/chrome"
	"github.com/zstar-go/zstar/cmd/zstar/internal/shell"
	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/console"
	"github.com/zstar-go/zstar/runtime/settings"
	"github.com/zstar-go/zstar/runtime/ui/canvas"
	"github.com/zstar-go/zstar/runtime/ui/input"
	"github.com/zstar-go/zstar/runtime/ui/view"
	"github.com/zstar-go/zstar/sdk/wire"
)

type device struct {
	clipboard  string
	fullscreen bool
}

func (d *device) Clipboard() string             { return d.clipboard }
func (d *device) ToggleFullscreen()             { d.fullscreen = !d.fullscreen }
func (d *device) Screenshot(func(*image.NRGBA)) {}
func (d *device) Stats() []string               { return []string{"12 triangles"} }

type rig struct {
	*builtintest.Rig
	device
	t      testing.TB
	chrome *chrome.Chrome
	shell  *shell.Shell
	raised []string
}

func newRig(t testing.TB, options chrome.Options) *rig {
	r := &rig{t: t}
	r.Rig = builtintest.New(t, func(c *client.Client, v *view.View) {
		builtin.Add(c, v)
		ctl := controls.Add(c, v, settings.Default())
		r.shell = shell.New(c, v, ctl, nil)
		r.chrome, v.Device = chrome.Add(c, v, r.shell, ctl, options), &r.device
		c.Add(client.Module{Event: func(_ *client.Server, m wire.Message) { r.raised = append(r.raised, m.String()) }})
	})
	return r
}

// press presses keys by name. A word that starts with a quote is typed, with _ for a space.
func (r *rig) press(words string) {
	tap := func(name, text string, mods input.Mods) {
		r.Input(input.Event{Kind: input.Down, Name: name, Mods: mods})
		if text != "" {
			r.Input(input.Event{Kind: input.Text, Text: text})
		}
		r.Input(input.Event{Kind: input.Up, Name: name})
	}
	for word := range strings.FieldsSeq(words) {
		if text, ok := strings.CutPrefix(word, "'"); ok {
			for _, c := range strings.ReplaceAll(text, "_", " ") {
				tap(string(c), string(c), 0)
			}
		} else if key, ok := strings.CutPrefix(word, "ctrl+"); ok {
			tap(key, "", input.Ctrl)
		} else {
			tap(word, "", 0)
		}
	}
	r.Client.Do(r.shell.Wait)
}

// shows checks that each text is drawn, or is not if it starts with a minus.
func (r *rig) shows(texts ...string) {
	r.t.Helper()
	drawn := r.Overlay().Texts()
	for _, text := range texts {
		if text, absent := strings.CutPrefix(text, "-"); slices.Contains(drawn, text) == absent {
			r.t.Errorf("%q should be drawn: %v, in %q", text, !absent, drawn)
		}
	}
}

func (r *rig) wantSent(want ...string) {
	r.t.Helper()
	if got := r.Sent(); !slices.Equal(got, want) {
		r.t.Errorf("sent %q, want %q", got, want)
	}
}

func TestTypingReachesNeitherControlsNorCode(t *testing.T) {
	r := newRig(t, chrome.Options{})
	r.Send("controlDef generic.move.z Walk 4 -1 1 1")
	r.Input(input.Event{Kind: input.Down, Name: "w"})
	r.press("enter 'swap")
	r.Input(input.Event{Kind: input.Repeat, Name: "enter"}, input.Event{Kind: input.Down, Name: "s"})
	r.press("enter")
	r.Input(input.Event{Kind: input.Repeat, Name: "s"}, input.Event{Kind: input.Up, Name: "s"})
	r.wantSent("control 4 1", "control 4 0", `chatMSG "swap" 0`)
	if want := []string{`key "w" 1`, `control "generic.move.z" 4 1`, `key "w" 0`, `control "generic.move.z" 4 0`}; !slices.Equal(r.raised, want) {
		t.Errorf("code heard %q", r.raised)
	}
}

func TestEditing(t *testing.T) {
	r := newRig(t, chrome.Options{})
	r.clipboard = "\ufeffa\tb\r\nc\x1b\r\n"
	for keys, want := range map[string]string{
		"'ac left 'b end 'd home '>":             ">abcd",
		"'one_two_three ctrl+w ctrl+left ctrl+k": "one ",
		"'one_two ctrl+a ctrl+right ctrl+u":      " two",
		"'жé̃x left backspace":                   "жx",
		"'e\u0301x home delete right right":      "x",
		"backspace delete left '() left ctrl+v":  `(a b\nc)`,
		"'lost escape enter 'kept":               "kept",
		"'!ch tab 'hi":                           "hi",
	} {
		r.press("enter " + keys + " enter")
		r.wantSent(`chatMSG "` + want + `" 0`)
	}
	r.clipboard = strings.Repeat("x", 20_000)
	r.press("enter ctrl+v")
	r.shows("warning: the console's line has a limit of 16384 characters")
}

func TestHistoryAndChoices(t *testing.T) {
	r := newRig(t, chrome.Options{})
	r.press("enter 'one enter enter 'two enter enter 'draft up")
	r.shows("two")
	r.press("up up")
	r.shows("one")
	r.press("down down down")
	r.shows("draft")
	r.press("ctrl+u '!ct tab")
	r.shows("!ctl_", "ctl_list   ctl_page")
}

func TestScrollBack(t *testing.T) {
	r := newRig(t, chrome.Options{})
	for i := range 100 {
		r.Send(fmt.Sprintf("chatMSG line%d", i))
	}
	r.shows("line99", "line92", "-line91")
	r.press("enter pageup")
	r.shows("line80", "-line99")
	before := r.Overlay()
	if r.Send("chatMSG new"); !r.Overlay().Equal(before) {
		t.Error("a new line moved the scroll that the user was reading")
	}
	r.Input(input.Event{Kind: input.Wheel, DY: 1000})
	r.shows("line0", "line10")
	r.press("escape")
	r.shows("new")
}

func TestLinesAreHarmlessAndFadeInAWindow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, chrome.Options{})
		r.Send(`chatMSG "a\u001b[2J\u202e\nerror: b"` + "\nnonsense\nnonsense")
		lines := []string{`a\u001b[2J\u202e`, "    error: b", `error: test:2: unknown message "nonsense" (2 times)`}
		time.Sleep(time.Minute)
		r.shows(lines...)
		r.Client.Do(func() { r.Client.Headless = false })
		r.shows("-" + lines[0])
		r.press("enter")
		r.shows(lines...)
	})
}

func TestACommandsAnswerIsShownWhole(t *testing.T) {
	r := newRig(t, chrome.Options{})
	r.press("enter '!help enter")
	r.shows(append(r.Lines(console.System), "› !help")...)
}

func TestNoOverlay(t *testing.T) {
	r := newRig(t, chrome.Options{NoOverlay: true})
	if r.Send("chatMSG hi"); !r.Overlay().Empty() {
		t.Errorf("drew %q", r.Overlay().Texts())
	}
	r.press("enter")
	r.shows("hi")
}

func TestAddress(t *testing.T) {
	r := newRig(t, chrome.Options{})
	r.shows("local", " · test")
	goTo := func(ref string) {
		u, _ := url.Parse(ref)
		r.Client.Do(func() { s := r.Client.Primary(); s.Name, s.Ref, s.Requester = ref, ref, asset.Socket(u, asset.Public) })
	}
	for ref, texts := range map[string][]string{
		"zstar://example.org:7420/a":              {"not encrypted", "example.org:7420", "/a"},
		"https://bank.example:secret@example.org": {"encrypted", "https://", "example.org"},
	} {
		goTo(ref)
		r.shows(texts...)
	}
	goTo("zstars://xn--pple-43d.example:1")
	r.Client.Do(func() { s := r.Client.Primary(); s.Name, s.Ref = "data:,Official-lobby", "data:,Official-lobby" })
	r.shows("encrypted", "xn--pple-43d.example:1")
	goTo("zstar://\u0430pple.example") // with a Cyrillic letter
	r.shows("xn--pple-43d.example")
	goTo("wss://" + strings.Repeat("bank.", 40) + "example.org")
	if texts := r.Overlay().Texts(); !strings.HasPrefix(texts[1], "…") || !strings.HasSuffix(texts[1], ".example.org") {
		t.Errorf("a long host lost its end: %q", texts)
	}
}

func TestDownloadProgress(t *testing.T) {
	r, asked, finish := newRig(t, chrome.Options{}), make(chan struct{}), make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		close(asked)
		<-finish
	}))
	defer server.Close()
	defer close(finish)
	go func() { _, _ = r.Client.Fetcher.Get(t.Context(), asset.User(r.Dir), server.URL, asset.Asset) }()
	<-asked
	r.shows("loading 1 · 0 KiB of 0 KiB")
}

func TestPanels(t *testing.T) {
	r := newRig(t, chrome.Options{})
	for id := range 25 {
		r.Send(fmt.Sprintf("controlDef c%d Action%d %d 0 1 0", id, id, id))
	}
	r.press("f1")
	r.shows("Action0", "c0", "F", "-Action24")
	r.press("f1")
	r.shows("Action24", "Full screen")
	r.press("f1 f3 f11")
	r.Frames(40)
	r.shows("-Action24", "frame 16.7 ms, slowest 16.7 ms, 60 a second", "12 triangles")
	if !r.fullscreen || len(r.raised) > 0 {
		t.Errorf("full screen %v, and code heard %q", r.fullscreen, r.raised)
	}
}

// ask asks in the background. Its result gives "yes", "no" or "waiting".
func (r *rig) ask(ctx context.Context, question string) func() string {
	answer := "waiting"
	r.Client.Go(func() { answer = map[bool]string{true: "yes", false: "no"}[r.chrome.Ask(ctx, question)] })
	synctest.Wait()
	r.Overlay()
	return func() string {
		synctest.Wait()
		return answer
	}
}

func TestAsk(t *testing.T) {
	for keys, want := range map[string]string{
		"'y": "yes", "'N": "no", "escape": "no", "enter": "no", "tab enter": "yes", "'hey enter": "waiting", "mouse1": "waiting",
	} {
		synctest.Test(t, func(t *testing.T) {
			r := newRig(t, chrome.Options{NoOverlay: true})
			answer := r.ask(t.Context(), "Run it?")
			r.press("'y enter")
			time.Sleep(time.Second)
			r.Input(input.Event{Kind: input.Repeat, Name: "y"}, input.Event{Kind: input.Text, Text: "y"})
			r.shows("Run it?", " · test")
			if r.press(keys); answer() != want || len(r.raised) > 0 {
				t.Errorf("%s: got %s, want %s; code heard %q", keys, answer(), want, r.raised)
			}
		})
	}
}

func TestALongNameCannotHideTheQuestion(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, chrome.Options{})
		r.ask(t.Context(), "example.org"+strings.Repeat("\nfiller", 100)+"\nRun it?")
		time.Sleep(time.Second)
		r.shows("example.org", "…", "    Run it?", "Yes")
	})
}

func TestPromptsTakeTurnsAndEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, chrome.Options{})
		ctx, cancel := context.WithCancel(t.Context())
		first, second := r.ask(ctx, "First?"), r.ask(t.Context(), "Second?")
		time.Sleep(time.Second)
		r.shows("First?", "-Second?")
		cancel()
		synctest.Wait()
		if r.press("'y"); first() != "no" || second() != "waiting" {
			t.Errorf("got %s and %s", first(), second())
		}
		if r.Client.Close(); second() != "no" {
			t.Errorf("got %s when the client closed", second())
		}
	})
}

func BenchmarkDraw(b *testing.B) {
	for name, perFrame := range map[string]int{"idle": 0, "flooded": 100} {
		b.Run(name, func(b *testing.B) {
			r, c, text := newRig(b, chrome.Options{}), canvas.New(0, 0, 1), strings.Repeat("word ", 3000)
			r.Send(strings.Repeat("chatMSG hello\n", 1000))
			for b.Loop() {
				r.Client.Do(func() {
					for range perFrame {
						r.Client.Log.Add(console.Chat, text)
					}
					r.View.Draw(c)
				})
			}
		})
	}
}

func (d *device) SetClipboard(text string) { d.clipboard = text }

// KeyLabel is that of a French keyboard.
func (d *device) KeyLabel(name string) string {
	return cmp.Or(map[string]string{"q": "a", "a": "q", "w": "z", "z": "w"}[name], name)
}
