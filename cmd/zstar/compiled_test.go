package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/cmd/zstartest"
)

const probeSource = `package probe

import (
	"fmt"
	old "math/rand"
	"math/rand/v2"
	"time"

	"github.com/zstar-go/zstar/sdk"
)

var kept [][]byte

func pick(i int) int { return []int{1, 2, 3}[i] }

func deep(n int) int { return deep(n+1) + 1 }

func Init(h *sdk.Host) error {
	start := time.Now()
	` + hop + `
	h.Handle("dice", "#", func(sdk.Message) { fmt.Println(rand.IntN(1e9), old.Intn(1e9), time.Now().UTC(), time.Since(start)) })
	h.Handle("pick", "i", func(m sdk.Message) { h.Log(pick(m.Int(0))) })
	h.Handle("read", "i", func(m sdk.Message) { pose, ok := h.ReadPose(m.Int(0)); h.Log(pose.Y, ok) })
	h.Handle("later", "#", func(sdk.Message) { h.After(20*time.Millisecond, func() { h.Log("timer") }) })
	h.Handle("nap", "#", func(sdk.Message) { done := make(chan int); go func() { time.Sleep(time.Millisecond); done <- 4 }(); h.Log(<-done) })
	h.Handle("stray", "#", func(sdk.Message) { go pick(7); time.Sleep(time.Second) })
	h.Handle("spin", "#", func(sdk.Message) { for {} })
	h.Handle("block", "#", func(sdk.Message) { <-make(chan int) })
	h.Handle("deep", "#", func(sdk.Message) { h.Log(deep(0)) })
	h.Handle("grow", "#", func(sdk.Message) { for { kept = append(kept, make([]byte, 32<<20)) } })
	h.OnUnload(func() { h.Send("gone") })
	return nil
}
`

func mustBuild(t *testing.T, dir string, args ...string) {
	t.Helper()
	if r := building(t, dir, args...); r.Code != 0 || r.Stderr != "" {
		t.Fatalf("zstar build %s: exit %d: %s", args, r.Code, r.Stderr)
	}
}

// building runs zstar build with the user's own Go caches.
func building(t *testing.T, dir string, args ...string) *zstartest.Result {
	t.Helper()
	p := zstartest.Command(t, dir, append([]string{"build"}, args...)...)
	p.Env = os.Environ()
	return p.Start().Wait()
}

func TestACompiledPlugin(t *testing.T) {
	dir, cache := zstartest.Folder(t, files{"probe.go": probeSource}), t.TempDir()
	mustBuild(t, dir, "probe.go")
	module := fileText(t, filepath.Join(dir, "probe.wasm"))
	start := func(t *testing.T, args ...string) *zstartest.Process {
		p := zstartest.Command(t, dir, append(args, "--headless", "--dump", "$dump")...)
		p.Env = append(p.Env, "XDG_CACHE_HOME="+cache)
		return p.Start()
	}
	world := func(t *testing.T, text string, args ...string) *zstartest.Result {
		zstartest.Write(t, filepath.Join(dir, "world.zstar"), text)
		return start(t, append(args, "world.zstar")...).Wait()
	}

	t.Run("does as its source does", func(t *testing.T) {
		const lines = " probe\ndice\nhop 7 1.5\nread 7\nread 8\nlater\nnap\nnext\nnext\nnext\npick 5\npick 1\ndice\nnext\n"
		source, compiled := world(t, "loadPlugin probe.go"+lines), world(t, "loadPlugin probe.wasm"+lines)
		if len(source.Lines("system")) != 7 {
			t.Fatalf("from source: %q", source.Lines("system"))
		}
		compiled.WantSaid(source.Lines("system")...)
		compiled.Want("objects", source.Get("objects"))
		compiled.WantErrors("plugin probe: probe.go:14: runtime error: index out of range [5] with length 3\n    at probe.pick (probe.go:14)\n")
	})
	for message, cause := range map[string]string{
		"stray": "panic: runtime error: index out of range [7] with length 3", "spin": "longer than the limit of 2s",
		"block": "at probe.Init.func", "deep": "runaway recursion", "grow": "it ran out of memory (the limit is 512 MiB)",
	} {
		t.Run("is stopped for "+message, func(t *testing.T) {
			r := world(t, "loadPlugin probe.wasm probe\n"+message+"\nobject 1 2 []\nnext\n")
			r.WantErrors(cause)
			r.Want("objects/1/mesh", "2")
		})
	}
	t.Run("is known by its content, and pinned", func(t *testing.T) {
		zstartest.Write(t, filepath.Join(dir, "blob"), module)
		world(t, fmt.Sprintf("loadPlugin blob#sha256=%x probe\npick 0\nloadPlugin blob#sha256=%064d probe\nloadPlugin blob other\n", sha256.Sum256([]byte(module)), 0)).
			WantErrors("sha256", `there is no package "other"`)
	})
	t.Run("is recorded", func(t *testing.T) {
		kept := filepath.Join(t.TempDir(), "kept")
		world(t, "loadPlugin probe.wasm probe\nhop 7 2\nnext\n", "--record", kept).WantErrors()
		start(t, kept).Wait().Want("objects/7/pose", "[0,2,0,0,0,0]")
	})
	t.Run("is the user's own", func(t *testing.T) {
		world(t, "pick 2\n", "--plugin", "probe.wasm").WantSaid("3")
		if r := zstartest.Run(t, dir, "check", "probe.wasm"); !strings.Contains(r.Stdout, "ok; it handles block, deep") {
			t.Errorf("check says %q %q", r.Stdout, r.Stderr)
		}
	})
	t.Run("is compiled once for each origin", func(t *testing.T) {
		entries := func() (count int) {
			_ = filepath.Walk(cache, func(_ string, info os.FileInfo, err error) error {
				if err == nil && info.Size() > int64(len(module)) {
					count++
				}
				return nil
			})
			return count
		}
		one, other, before := zstartest.Listen(t), zstartest.Listen(t), entries()
		for i, server := range []*zstartest.Server{one, one, other} {
			p := start(t, server.URL)
			conn := server.Accept()
			if said := conn.Sync("loadPlugin " + dataURL(module) + " probe\nhop 3 1"); !slices.Contains(said, "hopped 3") {
				t.Errorf("the client said %.300q", said)
			}
			if said := conn.End(); !slices.Contains(said, "gone") {
				t.Errorf("the unload hook said %q", said)
			}
			p.Wait().WantErrors()
			if got, want := entries()-before, 1+i/2; got != want {
				t.Errorf("after visit %d the cache has %d more entries, want %d", i+1, got, want)
			}
		}
	})
	t.Run("is refused", func(t *testing.T) {
		body := strings.TrimSuffix(module, "\x00\x07\x05zstar1")
		for cause, content := range map[string]string{
			"it speaks version 2 of the guest protocol, and this client speaks version 1": body + "\x00\x07\x05zstar2",
			`it has no custom section "zstar"`:                                            body,
			"it ends inside the section at byte":                                          module[:len(module)/2],
			"the limit is 32 MiB":                                                         module + strings.Repeat("\x00", 32<<20),
			"does not start as WebAssembly does":                                          module[1:],
			"the module is damaged: ":                                                     "\x00asm\x01\x00\x00\x00\x01\x02\x05\x60\x00\x07\x05zstar1",
			`must export "_start"`:                                                        "\x00asm\x01\x00\x00\x00\x00\x07\x05zstar1",
		} {
			zstartest.Write(t, filepath.Join(dir, "bad.wasm"), content)
			world(t, "loadPlugin bad.wasm probe\n").WantErrors(cause)
		}
	})
}

func TestBuildTakesWhatSourceCannot(t *testing.T) {
	module := gameModule()
	port := strings.TrimPrefix(zstartest.Listen(t).URL, "zstar://127.0.0.1:")
	module["client/hop/more.go"] = `package hop
import ("fmt"; "net"; "os"; "reflect")
func init() {
	_, read := os.ReadFile("/etc/passwd")
	_, list := os.ReadDir(".")
	_, dial := net.Dial("tcp", "127.0.0.1:` + port + `")
	fmt.Println(reflect.TypeOf(level), read != nil, list != nil, dial != nil, os.Getenv("PATH") == "")
}`
	dir := zstartest.Folder(t, module)
	mustBuild(t, dir, "client/hop", "-o", "hop.wasm")

	// A zip holds the module and its assets.
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for name, content := range map[string]string{"hop/hop.wasm": fileText(t, filepath.Join(dir, "hop.wasm")), "hop/a.obj": triangleOBJ} {
		w, _ := archive.Create(name)
		_, _ = w.Write([]byte(content))
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	r := zstartest.World(t, files{"hop.zip": packed.String(), "world.zstar": "loadPlugin hop.zip hop\nnext\n"})
	r.WantErrors()
	r.WantSaid("string true true true true", "first 42 level")
	r.Want("meshes/9/area", "2")

	for _, name := range slices.Sorted(maps.Keys(module)) {
		if fileText(t, filepath.Join(dir, name)) != module[name] {
			t.Errorf("building changed %s", name)
		}
	}
}

func TestACompiledPluginReloads(t *testing.T) {
	// As people save it: package main, a byte-order mark and CRLF, in a folder with an odd name.
	source := func(word string) string {
		return "\ufeff" + strings.ReplaceAll(plugin("main", `h.Log("`+word+`")`), "\n", "\r\n")
	}
	dir := filepath.Join(zstartest.Folder(t, files{"100% #1/p.go": source("one"), "100% #1/other.go": "package other"}), "100% #1")
	mustBuild(t, dir, "p.go")
	server := zstartest.Listen(t)
	p := zstartest.Headless(t, dir, server.URL, "--plugin", "p.wasm")
	server.Accept()
	p.Await("one")
	zstartest.Write(t, filepath.Join(dir, "p.go"), source("two"))
	mustBuild(t, dir, "p.go")
	p.Await("two")
	p.Interrupt().WantErrors()
}

func TestBuildSaysWhyItCannot(t *testing.T) {
	dir := zstartest.Folder(t, files{"good.go": plugin("good", ""), "bad.go": plugin("bad", "x := 1"), "none.go": "package none\n"})
	for args, cause := range map[string]string{
		"bad.go": "cannot build bad.go: bad.go:6:1: declared and not used: x", "none.go": "package none has no func Init",
		"good.go -o bad.go": "bad.go exists, and is not a module", "absent.go": "absent.go",
	} {
		if r := building(t, dir, strings.Fields(args)...); r.Code != 1 || !strings.Contains(r.Stderr, cause) {
			t.Errorf("%s: exit %d: %s", args, r.Code, r.Stderr)
		}
	}
	p := zstartest.Command(t, dir, "build", "good.go")
	p.Env = append(p.Env, "PATH="+dir)
	if r := p.Start().Wait(); r.Code != 1 || !strings.Contains(r.Stderr, "there is no go command on the PATH") {
		t.Errorf("exit %d: %s", r.Code, r.Stderr)
	}
}
