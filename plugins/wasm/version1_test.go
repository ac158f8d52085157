package wasm_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/builtin"
	"github.com/zstar-go/zstar/cmd/zstartest"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/sdk/plugintest"
)

func frozen(t *testing.T, name string) string {
	text, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func TestAGuestOfVersion1StillRuns(t *testing.T) {
	zstartest.Need(t, "clang", "wasm-ld")
	dir := t.TempDir()
	if out, err := exec.Command("clang", "--target=wasm32-wasi", "-O1", "-s", "-o", filepath.Join(dir, "frozen.wasm"), "testdata/version1.c").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	c, heard := plugintest.New(t, dir), ""
	step := func(name string, do func()) {
		do()
		heard += "> " + name + "\n"
		for _, line := range slices.Concat(c.Console(), c.Errors()) {
			heard += line + "\n"
		}
		for _, m := range c.Sent() {
			heard += "sent " + m.String() + "\n"
		}
	}
	play := func(lines ...string) {
		for _, line := range lines {
			step(line, func() { c.Play(line) })
		}
	}
	objects := func() { heard += fmt.Sprintln(len(c.Objects()), "objects") }
	play("loadPlugin frozen.wasm frozen", `work 1 2.5 "é" [1 2] [0.5] b"aGk="`, "next")
	objects()
	step("a key, and frames", func() { c.Key("space", true); c.Frames(4) })
	play("strange", "work2", "drop", "next")
	objects()
	play("loadPlugin frozen.wasm frozen", "quit")
	if want := frozen(t, "version1.log"); heard != want {
		t.Errorf("got:\n%s\nwant:\n%s", heard, want)
	}
}

// A module holds the order and types of each message's, answer's and event's values. More may follow them.
func TestTheTableOfVersion1IsStillServed(t *testing.T) {
	session := builtin.New(builtin.Options{Client: client.Options{Headless: true}})
	defer session.Client.Close()
	table, rows := session.Client.Table(), map[string]string{}
	fields := func(text string) string {
		return strings.Join(strings.Fields(regexp.MustCompile(`^struct|//.*|[{};,]`).ReplaceAllString(text, " ")), " ")
	}
	for _, spec := range table.Commands {
		rows["message "+spec.Name] = strings.TrimSuffix(spec.Format, "#")
	}
	for _, q := range table.Queries {
		rows["query "+q.Name] = fields(q.Args) + " -> " + fields(q.Result)
	}
	for _, e := range table.Events {
		rows["event "+e.Name] = fields(e.Args)
	}
	for line := range strings.Lines(frozen(t, "version1.table")) {
		name, was, _ := strings.Cut(line, ":")
		now, served := rows[name]
		more, kept := strings.CutPrefix(strings.TrimSpace(now), strings.TrimSpace(was))
		switch {
		case !served || !kept:
			t.Errorf("%s was %q, and is %q", name, was, now)
		case more != "" && strings.HasPrefix(name, "message") && !strings.Contains(was, "?") && more[0] != '?':
			t.Errorf("%s needs more arguments than it did: %q", name, now)
		case more != "" && strings.Contains(was, "[]struct"):
			t.Errorf("the elements of %s have grown: %q", name, now)
		}
	}
}
