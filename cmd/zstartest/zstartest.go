// Package zstartest drives the built zstar binary from tests.
package zstartest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// Patience only stops a hang. No test may depend on being faster than it.
const Patience = 60 * time.Second

// Root returns the module's folder.
func Root() string {
	dir, _ := os.Getwd()
	for {
		if _, err := os.Stat(filepath.Join(dir, "cmd", "zstartest")); err == nil || dir == filepath.Dir(dir) {
			return dir
		}
		dir = filepath.Dir(dir)
	}
}

// build links the binary once for a test process. With the path unchanged, go
// build does nothing if it is up to date, and replaces it atomically if not.
var build = sync.OnceValues(func() (string, error) {
	path := filepath.Join(Root(), "bin", "test", "zstar")
	cmd := exec.Command("go", "build", "-o", path, "./cmd/zstar")
	cmd.Dir = Root()
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, out)
	}
	return path, nil
})

// Binary returns the path of zstar: $ZSTAR, or else one built from this tree.
func Binary(t testing.TB) string {
	t.Helper()
	if path := os.Getenv("ZSTAR"); path != "" {
		return path
	}
	path, err := build()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// Shared returns a path in the folder of outside files beside the module, and
// skips the test if it is absent.
func Shared(t testing.TB, path string) string {
	t.Helper()
	path = filepath.Join(Root(), "..", "shared", path)
	if _, err := os.Stat(path); err != nil {
		t.Skip("no ../shared")
	}
	return path
}

// Need skips the test unless some programs are installed. If $ZSTAR_NO_SKIP is set, as it
// is in CI, the test fails instead. .ci/install-packages must list their packages.
func Need(t testing.TB, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil && os.Getenv("ZSTAR_NO_SKIP") != "" {
			t.Fatal(err)
		} else if err != nil {
			t.Skip(err)
		}
	}
}

// Folder returns a new folder with files, by slash-separated name.
func Folder(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		Write(t, filepath.Join(dir, name), text)
	}
	return dir
}

// Write writes a file, and the folders above it.
func Write(t testing.TB, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
}

// Process is a running zstar, with config, cache, state and data folders of its own
// and no display unless Env gives one.
type Process struct {
	*exec.Cmd
	t              testing.TB
	stdout, stderr buffer
	dump, picture  string
}

type buffer struct {
	sync.Mutex
	data bytes.Buffer
}

func (b *buffer) Write(p []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.data.Write(p)
}

func (b *buffer) String() string {
	b.Lock()
	defer b.Unlock()
	return b.data.String()
}

// Command prepares zstar to run in a folder. "$dump" and "$png" among the
// arguments stand for files that the Result reads.
func Command(t testing.TB, dir string, args ...string) *Process {
	t.Helper()
	home, binary := t.TempDir(), Binary(t)
	p := &Process{t: t, dump: filepath.Join(home, "dump.json"), picture: filepath.Join(home, "picture.png")}
	ctx, cancel := context.WithTimeout(context.Background(), Patience)
	t.Cleanup(cancel)
	p.Cmd = exec.CommandContext(ctx, binary)
	for _, arg := range args {
		p.Args = append(p.Args, strings.NewReplacer("$dump", p.dump, "$png", p.picture).Replace(arg))
	}
	p.Dir, p.Stdout, p.Stderr, p.WaitDelay = dir, &p.stdout, &p.stderr, time.Second
	p.Env = append(os.Environ(), "XDG_CONFIG_HOME="+home, "XDG_CACHE_HOME="+home, "XDG_STATE_HOME="+home, "XDG_DATA_HOME="+home, "DISPLAY=", "WAYLAND_DISPLAY=")
	return p
}

// Start starts the process, which is killed when the test ends.
func (p *Process) Start() *Process {
	p.t.Helper()
	if err := p.Cmd.Start(); err != nil {
		p.t.Fatal(err)
	}
	p.t.Cleanup(func() {
		if p.ProcessState == nil {
			_ = p.Process.Kill()
			_ = p.Cmd.Wait()
		}
	})
	return p
}

// Output returns what it has written so far, to standard output and then error.
func (p *Process) Output() string { return p.stdout.String() + p.stderr.String() }

// Await waits until Output contains some text.
func (p *Process) Await(text string) {
	p.t.Helper()
	for start := time.Now(); !strings.Contains(p.Output(), text); time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > Patience {
			p.t.Fatalf("zstar never printed %q, only:\n%s", text, p.Output())
		}
	}
}

// Interrupt sends SIGINT, and waits.
func (p *Process) Interrupt() *Result {
	p.t.Helper()
	_ = p.Process.Signal(os.Interrupt) // it may have ended
	return p.Wait()
}

// Wait waits for the process to end.
func (p *Process) Wait() *Result {
	p.t.Helper()
	_ = p.Cmd.Wait() // the exit code says what matters
	r := &Result{t: p.t, Code: p.ProcessState.ExitCode(), Stdout: p.stdout.String(), Stderr: p.stderr.String()}
	if data, err := os.ReadFile(p.dump); err == nil {
		if err := errors.Join(json.Unmarshal(data, &r.Dump), json.Unmarshal(data, &r.raw)); err != nil {
			p.t.Fatalf("the dump is not JSON: %v", err)
		}
	}
	if data, err := os.ReadFile(p.picture); err == nil {
		if r.Picture, err = png.Decode(bytes.NewReader(data)); err != nil {
			p.t.Fatal(err)
		}
	}
	return r
}

// Run runs zstar to its end.
func Run(t testing.TB, dir string, args ...string) *Result {
	t.Helper()
	return Command(t, dir, args...).Start().Wait()
}

// Headless starts zstar headless, with a dump.
func Headless(t testing.TB, dir string, args ...string) *Process {
	t.Helper()
	return Command(t, dir, append([]string{"--headless", "--dump", "$dump"}, args...)...).Start()
}

// World runs a folder of files, one of them world.zstar, headless to its end.
func World(t testing.TB, files map[string]string, args ...string) *Result {
	t.Helper()
	return Headless(t, Folder(t, files), append([]string{"world.zstar"}, args...)...).Wait()
}

// Display starts an X server for the test, and returns "DISPLAY=:N" for an
// environment. It skips the test if there is no Xvfb.
func Display(t testing.TB) string {
	t.Helper()
	Need(t, "Xvfb")
	cmd := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset")
	out, err := cmd.StdoutPipe()
	if err := errors.Join(err, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Signal(os.Interrupt)
		_, _ = io.Copy(io.Discard, out)
		_ = cmd.Wait()
	})
	var number int
	if _, err := fmt.Fscan(out, &number); err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	return fmt.Sprintf("DISPLAY=:%d", number)
}

// Colors counts the pixels of a picture for which is reports true.
func Colors(picture image.Image, is func(r, g, b int) bool) (count int) {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if r, g, b, _ := picture.At(x, y).RGBA(); is(int(r>>8), int(g>>8), int(b>>8)) {
				count++
			}
		}
	}
	return count
}

// Children returns the IDs of a process's children. It skips the test where there
// is no /proc.
func Children(t testing.TB, parent int) (children []int) {
	t.Helper()
	stats, _ := filepath.Glob("/proc/[0-9]*/stat")
	if len(stats) == 0 {
		t.Skip("no /proc")
	}
	for _, path := range stats {
		stat, _ := os.ReadFile(path) // the process may have gone
		var pid, ppid int
		var state string
		_, _ = fmt.Sscan(string(stat), &pid)
		_, _ = fmt.Sscan(string(stat[bytes.LastIndexByte(stat, ')')+1:]), &state, &ppid)
		if ppid == parent {
			children = append(children, pid)
		}
	}
	return children
}
