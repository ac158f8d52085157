package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/cmd/zstartest"
)

// desktop is zstar in a real window, with xdotool as its user and the test as
// its server.
type desktop struct {
	*zstartest.Conn
	t               *testing.T
	zstar           *zstartest.Process
	server          *zstartest.Server
	display, window string
}

func openDesktop(t *testing.T, dir, lines string) *desktop {
	zstartest.Need(t, "xdotool")
	server := zstartest.Listen(t)
	d := &desktop{t: t, server: server, display: zstartest.Display(t)}
	d.zstar = zstartest.Command(t, dir, "--size", "400x300", "--dump", "$dump", "--settings", "settings.toml", server.URL)
	d.zstar.Env = append(d.zstar.Env, d.display)
	d.zstar.Start()
	d.Conn = server.Accept()
	d.Sync(lines + "\nnext")
	d.window = d.do("search --sync --onlyvisible --classname zstar")
	d.do("windowfocus --sync " + d.window + " mousemove --window " + d.window + " 200 150")
	return d
}

// do runs xdotool. The words are split at spaces, and the rest are not.
func (d *desktop) do(words string, rest ...string) string {
	d.t.Helper()
	ctx, cancel := context.WithTimeout(d.t.Context(), zstartest.Patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, "xdotool", append(strings.Fields(words), rest...)...)
	cmd.Env = append(os.Environ(), d.display)
	out, err := cmd.Output()
	if err != nil {
		d.t.Fatalf("xdotool %s: %v", words, err)
	}
	return strings.TrimSpace(string(out))
}

// enter submits a line in the console.
func (d *desktop) enter(line string) {
	d.t.Helper()
	d.do("key Return type --", line)
	d.do("key Return")
}

// hears checks the next lines that the server gets.
func (d *desktop) hears(want ...string) {
	d.t.Helper()
	for _, line := range want {
		if got := d.Next(); got != line {
			d.t.Fatalf("the server got %s, want %s\n%s", got, line, d.zstar.Output())
		}
	}
}

const drivingControls = `controlDef generic.turn.x Steer 1 -100 100 1
controlDef generic.move.z Drive 2 -1 1 1
controlDef generic.fire Fire 3 0 1 0
controlDef horn Horn 4 0 9 0`

func TestWindowControls(t *testing.T) {
	dir := zstartest.Folder(t, map[string]string{"settings.toml": "# mine\n[bindings]\n'generic.fire' = ['x'] # near\n"})
	d := openDesktop(t, dir, drivingControls+"\ncamera [0 0 5]")

	d.do("keydown Left")
	d.hears("control 1 -100")
	d.do("keyup Left key --delay 0 w space x f")
	d.hears("control 1 0", "control 2 1", "control 2 0", "control 3 1", "control 4 9")

	// Losing the focus, and opening the console, release a key that is still down.
	root := d.do("search --maxdepth 0 --name", "")
	d.do("keydown s")
	d.hears("control 2 -1")
	d.do("mousemove 1200 700 windowfocus --sync " + root)
	d.hears("control 2 0")
	d.do("keyup s windowfocus --sync " + d.window + " keydown Right key Return")
	d.hears("control 1 100", "control 1 0")
	d.do("keyup Right key Escape")

	d.enter("!keybind horn h")
	d.zstar.Await("horn: h")
	d.do("key f h")
	d.hears("control 4 9")
	const saved = "# mine\n[bindings]\nhorn = [\"h\"]\n'generic.fire' = ['x'] # near\n"
	if got, _ := os.ReadFile(filepath.Join(dir, "settings.toml")); string(got) != saved {
		t.Errorf("the settings are now %q", got)
	}
}

func TestWindowMouseLook(t *testing.T) {
	d := openDesktop(t, t.TempDir(), drivingControls+"\ncamera [0 0 5]")
	// The click only captures. Moving the camera waits for a frame, which does that.
	d.do("click 1 key f")
	d.hears("control 4 9")
	d.Sync("camera [0 0 6]\nnext")
	d.do("click 1 key Escape f")
	said := d.Until("control 4 9")
	d.Sync("camera [0 0 7]\nnext")

	d.do("click 1 key f") // it was freed, so this captures again and does not fire
	if again := d.Until("control 4 9"); !slices.Contains(said, "control 3 1") || slices.Contains(again, "control 3 1") {
		t.Errorf("captured: %q, and after Escape: %q", said, again)
	}
	d.Sync("camera [0 0 8]\nnext")
	d.do("mousemove_relative 60 0 mousemove_relative 60 0")
	var turn int
	if _, err := fmt.Sscanf(d.Next(), "control 1 %d", &turn); err != nil || turn <= 0 {
		t.Errorf("moving right turned by %d (%v)", turn, err)
	}
	d.Until("control 1 0")
}

func TestWindowConsole(t *testing.T) {
	dir := t.TempDir()
	d := openDesktop(t, dir, drivingControls)
	d.Sync(`tclcmd "z.on_key(func(key, down) { z.send(\"heard\", key) })"`)

	// Neither the controls nor the server's script hear the typing.
	d.enter(`was "f" a word?`)
	d.hears(`chatMSG "was \"f\" a word?" 0`)
	d.do("key Return Up Home Delete Delete Delete type", "is")
	d.do("key Return")
	d.hears(`chatMSG "is \"f\" a word?" 0`)
	d.do("key Return type", "!control ho\t7")
	d.do("key Return k")
	got := []string{d.Next(), d.Next(), d.Next()}
	if slices.Sort(got); !slices.Equal(got, []string{"control 4 7", `heard "k"`, `heard "k"`}) {
		t.Errorf("the server got %q", got)
	}

	d.enter("!x := 6 * 7")
	d.enter("!z.object(x, 1, [1, 2, 3])")
	d.enter("!x * 1001")
	d.enter("!screenshot shot")
	d.enter("!quit")
	d.hears("bye")
	result := d.zstar.Wait()
	result.WantErrors()
	result.Want("objects/42/pose", "[1,2,3,0,0,0]")
	if said := result.Lines("system"); !slices.Contains(said, "42042") {
		t.Errorf("the value was not printed: %q", said)
	}
	if _, err := os.Stat(filepath.Join(dir, "shot.png")); err != nil {
		t.Error(err)
	}
}

func TestREPLTalksToAServer(t *testing.T) {
	server := zstartest.Listen(t)
	zstar := zstartest.Command(t, t.TempDir(), "--headless", "--repl", "--dump", "$dump", server.URL)
	keyboard, err := zstar.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	zstar.Start()
	conn := server.Accept()
	fmt.Fprintln(keyboard, "hello")
	conn.Until(`chatMSG "hello" 0`)
	conn.Sync(drivingControls + "\n" + `chatMSG "\u001b[31mred"`)
	fmt.Fprint(keyboard, "!control horn 3\r\n!half := func(n) { return n / 2 }\n!half 84084\n!half(\n!emit object 7 1 [1]\n")
	keyboard.Close()
	if said := conn.Until("bye"); !slices.Equal(said, []string{"control 4 3", "bye"}) {
		t.Errorf("the server got %q", said)
	}
	result := zstar.Wait()
	result.WantErrors("syntax error")
	result.Want("objects/7/pose", "[1,0,0,0,0,0]")
	if want := "chat: \\u001b[31mred\n42042\n"; result.Stdout != want || !strings.HasPrefix(result.Stderr, "error: ") {
		t.Errorf("standard output is %q, want %q; standard error is %q", result.Stdout, want, result.Stderr)
	}
}
