//go:build linux

package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/zstar-go/zstar/cmd/zstartest"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/settings"
)

const (
	mib = 1 << 20
	// cpuCap is in processor time, which other work on the machine hardly changes.
	cpuCap = 30 * time.Second
)

// capped is a headless client that reads its world from the test.
type capped struct {
	*zstartest.Process
	t     *testing.T
	world io.WriteCloser
}

// startCapped starts one in a folder with some files, among which settings.toml counts.
func startCapped(t *testing.T, contents files) capped {
	p := zstartest.Command(t, zstartest.Folder(t, contents), "--headless", "--settings", "settings.toml", "-")
	world, err := p.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	return capped{p.Start(), t, world}
}

func (c capped) send(format string, args ...any) {
	c.t.Helper()
	if _, err := fmt.Fprintf(c.world, format+"\n", args...); err != nil {
		c.t.Fatalf("%v\n%s", err, c.Output())
	}
}

// wantRefused fails the test unless the session goes on after errors that contain
// these texts, one each, and the client has stayed within cpuCap and memoryMiB.
func (c capped) wantRefused(memoryMiB int, causes ...string) {
	c.t.Helper()
	c.send("next\nsystemMSG %q", "still here")
	c.Await("system: still here")
	// The peak that wait reports would include the test's own, from before the exec.
	_, peak, _ := strings.Cut(fileText(c.t, fmt.Sprintf("/proc/%d/status", c.Cmd.Process.Pid)), "VmHWM:")
	var peakKiB int
	if _, err := fmt.Sscan(peak, &peakKiB); err != nil {
		c.t.Fatal(err)
	}
	c.world.Close()
	r := c.Wait()
	got := slices.DeleteFunc(strings.Split(r.Stderr, "\n"), func(line string) bool { return !strings.HasPrefix(line, "error: ") })
	if r.Code != 0 || !slices.EqualFunc(got, causes, strings.Contains) {
		c.t.Errorf("exit code %d, errors:\n got %.300q\nwant %q", r.Code, got, causes)
	}
	cpu := c.ProcessState.UserTime() + c.ProcessState.SystemTime()
	c.t.Logf("%d MiB, %v", peakKiB>>10, cpu)
	if peakKiB>>10 > memoryMiB || cpu > cpuCap {
		c.t.Errorf("that is over the cap of %d MiB and %v", memoryMiB, cpuCap)
	}
}

// numbered returns a line for each number from first to last.
func numbered(format string, first, last int) string {
	var lines []byte
	for i := first; i <= last; i++ {
		lines = fmt.Appendf(lines, format+"\n", i)
	}
	return strings.TrimSuffix(string(lines), "\n")
}

// Some tests below lower a limit that would take too long to reach.
func TestDefaultLimits(t *testing.T) {
	user := settings.Default()
	if got, want := user.ClientLimits(), (client.Limits{
		Message: 16 * mib, Batch: 256 * mib, Download: 256 * mib, Contacts: 16,
		Scene: scene.Limits{Objects: 1_000_000, MeshElements: 8_000_000, TextureSide: 8192, Nesting: 200, Bytes: 2048 * mib},
	}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got, want := user.CodeLimits(), (settings.Code{
		Memory: 512 * mib, TotalMemory: 2048 * mib, Call: 2 * time.Second, Busy: 10 * time.Second, Guests: 32,
	}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestLimitOnAMessage(t *testing.T) {
	c := startCapped(t, nil)
	for _, size := range []int{16 * mib, 16*mib + 1} {
		c.send("camera [%s]", strings.Repeat(" ", size-len("camera []")))
	}
	c.wantRefused(300, "stdin:2: the message is larger than the limit of 16 MiB")
}

func TestLimitOnABatch(t *testing.T) {
	c := startCapped(t, files{"settings.toml": "limits.batch_mib = 16"})
	// Four of these leave less room than the fifth message needs.
	points := strings.Repeat("0 0 0 ", (4*mib-100)/12)
	for range 4 {
		c.send("meshPTS 1 0 [%s]", points)
	}
	c.send("meshPTS 1 0 [%s]", strings.Repeat("0 0 0 ", 40))
	c.send("next\nmeshPTS 1 0 [%s]", points)
	c.wantRefused(300, "stdin:5: meshPTS: the staged changes are larger than the limit of 16 MiB")
}

func TestLimitOnADownload(t *testing.T) {
	c := startCapped(t, files{"big.obj": ""})
	if err := os.Truncate(filepath.Join(c.Dir, "big.obj"), 256*mib+1); err != nil {
		t.Fatal(err)
	}
	c.send("objectDef big.obj 1")
	c.wantRefused(100, "the limit is 256 MiB")
}

func TestLimitOnADownloadUnpacked(t *testing.T) {
	pack := func(text string) string {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		_, err := io.WriteString(w, text)
		if err := errors.Join(err, w.Close()); err != nil {
			t.Fatal(err)
		}
		return packed.String()
	}
	// A gzip file is a series of members.
	c := startCapped(t, files{"big.obj.gz": strings.Repeat(pack(strings.Repeat(" ", mib)), 256) + pack(" ")})
	c.send("objectDef big.obj.gz 1")
	c.wantRefused(400, "256 MiB")
}

func TestLimitOnNesting(t *testing.T) {
	contents := files{}
	for name, depth := range map[string]int{"at": 200, "over": 201} {
		// The Shape and the Box are two levels.
		contents[name+".wrl"] = "#VRML V2.0 utf8\n" + strings.Repeat("Group { children [", depth-2) + "Shape { geometry Box {} }" + strings.Repeat("] }", depth-2)
		contents[name+".tengo"] = "x := " + strings.Repeat("[", depth) + strings.Repeat("]", depth)
	}
	c := startCapped(t, contents)
	c.send("objectDef at.wrl 1\nobjectDef over.wrl 2\nloadScript at.tengo\nloadScript over.tengo")
	c.send("%s", numbered("object %d 1 []", 0, 201))
	for i := range 201 {
		c.send("look.parent %d %d", i+1, i)
	}
	c.wantRefused(100, "stdin:2: objectDef: over.wrl", "deeper than the limit of 200", "stdin:407: look.parent: objects would be nested more than the limit of 200 deep")
	if !strings.Contains(c.Output(), "more than the limit of 200 levels of nesting") {
		t.Errorf("the mesh's error does not name the limit:\n%s", c.Output())
	}
}

func TestLimitOnContacts(t *testing.T) {
	contents := files{}
	for i := range 17 {
		contents[fmt.Sprint(i, ".zstar")] = "next"
	}
	c := startCapped(t, contents)
	c.send("%s", numbered("contact %d.zstar", 0, 16))
	c.wantRefused(100, "stdin:17: contact: more than the limit of 16 contacts")
}

func TestLimitOnObjects(t *testing.T) {
	c := startCapped(t, nil)
	c.send("%s", numbered("object %d 1 []", 1, 1_000_001))
	c.wantRefused(800, "object 1000001: more than the limit of 1000000 objects")
}

func TestLimitOnAMesh(t *testing.T) {
	c := startCapped(t, nil)
	c.send("meshPTS 1 7999999 [0 0 0]\nmeshPTS 1 8000000 [0 0 0]\nmeshTRI 1 7999999 [0 1 2]\nmeshTRI 1 8000000 [0 1 2]")
	const cause = "more than the limit of 8000000 vertices or triangles"
	c.wantRefused(500, "stdin:2: meshPTS: "+cause, "stdin:4: meshTRI: "+cause)
}

func TestLimitOnATexture(t *testing.T) {
	contents := files{}
	for name, size := range map[string]image.Point{"at.png": {8192, 1}, "wide.png": {8193, 1}, "tall.png": {1, 8193}} {
		var picture strings.Builder
		if err := png.Encode(&picture, image.NewGray(image.Rectangle{Max: size})); err != nil {
			t.Fatal(err)
		}
		contents[name] = picture.String()
	}
	c := startCapped(t, contents)
	c.send("textureSet at.png 1\ntextureSet wide.png 2\ntextureSet tall.png 3")
	c.wantRefused(100, "limit of 8192", "limit of 8192")
}

func TestLimitOnSceneData(t *testing.T) {
	// A gap and its copy count as 549.3 MiB.
	c := startCapped(t, files{"settings.toml": "limits.scene_mib = 549"})
	c.send("meshPTS 1 7999999 [0 0 0]\ncp mesh 1 2")
	c.wantRefused(250, "stdin:2: cp: more than the limit of 549 MiB of scene data")
}

// hoard is the body of a plugin that fills some MiB, and keeps them.
func hoard(size int) string {
	return fmt.Sprintf("b := make([]byte, %d<<20); for i := 0; i < len(b); i += 4096 { b[i] = 1 }; h.OnFrame(func(sdk.Frame) { b[0]++ })", size)
}

func TestLimitOnAGuestsMemory(t *testing.T) {
	c := startCapped(t, files{
		"settings.toml": "code.call_seconds = 60",
		"under.go":      plugin("under", hoard(440)), "over.go": plugin("over", hoard(513)),
	})
	c.send("loadPlugin under.go under\nloadPlugin over.go over")
	const cause = "plugin over was stopped: it ran out of memory (the limit is 512 MiB)"
	c.Await(cause)
	c.wantRefused(100, cause)
}

func TestLimitOnAllGuestsMemory(t *testing.T) {
	c := startCapped(t, files{
		"settings.toml": "code.total_memory_mib = 256\ncode.call_seconds = 60",
		"large.go":      plugin("large", hoard(157)), "small.go": plugin("small", hoard(100)),
	})
	c.send("loadPlugin large.go large\nloadPlugin small.go small")
	const cause = "plugin large was stopped: it was the largest when all code passed the limit of 256 MiB"
	c.Await(cause)
	c.wantRefused(100, cause)
}

func TestLimitOnACall(t *testing.T) {
	c := startCapped(t, files{"p.go": plugin("p", `h.Handle("go", "#", func(sdk.Message) { for {} })`)})
	c.send("loadPlugin p.go p\ngo\ntclcmd \"for {}\"")
	c.wantRefused(100, "one call took longer than the limit of 2s", "took longer than the limit of 2s")
}

func TestLimitOnBeingBusy(t *testing.T) {
	c := startCapped(t, files{"settings.toml": "code.busy_seconds = 1", "p.go": plugin("p", "go func() { for {} }()")})
	c.send("loadPlugin p.go p")
	const cause = "it was busy outside any call for longer than the limit of 1s"
	c.Await(cause)
	c.wantRefused(100, cause)
}

func TestLimitOnGuests(t *testing.T) {
	contents := files{}
	for i := range 32 {
		contents[fmt.Sprint("p", i, ".go")] = plugin(fmt.Sprint("p", i), "")
	}
	c := startCapped(t, contents)
	c.send("tclcmd \"x := 1\"\n%s", numbered("loadPlugin p%d.go p%[1]d", 0, 31))
	const cause = "stdin:33: loadPlugin: p31.go: more than the limit of 32 plugins and script scopes"
	c.Await(cause)
	guests := zstartest.Children(t, c.Cmd.Process.Pid)
	if len(guests) != 32 {
		t.Errorf("there are %d guests", len(guests))
	}
	for _, guest := range guests {
		// Linux gives 20 less the niceness, which is more than 10 only if ours is.
		if priority, err := unix.Getpriority(unix.PRIO_PROCESS, guest); err != nil || 20-priority < 10 {
			t.Errorf("a guest's niceness is %d: %v", 20-priority, err)
		}
	}
	c.wantRefused(100, cause)
}

func TestASettingRaisesALimit(t *testing.T) {
	c := startCapped(t, files{"settings.toml": "[limits]\nmessage_mib = 17\nmesh_elements = 8_000_001"})
	c.send("camera [%s]\nmeshPTS 1 8000000 [0 0 0]", strings.Repeat(" ", 16*mib))
	c.wantRefused(400)
}
