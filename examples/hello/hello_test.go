// Package hello holds the smallest servers: a Python script, and nc.
package hello

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/cmd/zstartest"
)

// start starts a server, and returns all that it prints.
func start(t *testing.T, cmd *exec.Cmd) io.Reader {
	zstartest.Need(t, cmd.Args[0])
	out, _ := cmd.StdoutPipe()
	cmd.Stderr = cmd.Stdout
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	return out
}

func TestPython(t *testing.T) {
	var url string
	if _, err := fmt.Fscan(start(t, exec.Command("python3", "hello.py", "0")), &url); err != nil {
		t.Fatal(err)
	}
	p := zstartest.Headless(t, ".", url, "--trace")
	p.Await("< next")
	r := p.Interrupt()
	r.WantErrors()
	r.WantSaid("Hello from Python")
	if len(r.Dump.Objects) != 12 {
		t.Errorf("%d objects", len(r.Dump.Objects))
	}
}

func TestTheReadmesWorldTypedIntoNetcat(t *testing.T) {
	readme, _ := os.ReadFile("../../README.md")
	world := regexp.MustCompile("(?s)```\n(objectDef.*?)```").FindSubmatch(readme)
	if world == nil {
		t.Fatal("the README has no world")
	}
	nc := exec.Command("nc", "-N", "-n", "-v", "-l", "127.0.0.1", "0")
	nc.Stdin = strings.NewReader(string(world[1]))
	var port string
	if _, err := fmt.Fscanf(start(t, nc), "Listening on 127.0.0.1 %s", &port); err != nil {
		t.Fatal("nc gave no port:", err)
	}
	r := zstartest.Headless(t, ".", "zstar://127.0.0.1:"+port).Wait()
	r.WantErrors()
	r.Want("objects/7/mesh", "1")
}
