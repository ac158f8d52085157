package main

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/zstar-go/zstar/cmd/zstartest"
)

// triangleBuffer is the three corners that gltfOf reads.
var triangleBuffer = func() string {
	data, _ := binary.Append(nil, binary.LittleEndian, []float32{0, 0, 0, 2, 0, 0, 0, 2, 0})
	return string(data)
}()

func gltfOf(buffer string) string {
	return `{"asset":{"version":"2.0"},"nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}],"bufferViews":[{"buffer":0,"byteLength":36}],
"buffers":[{"byteLength":36,"uri":"` + buffer + `"}]}`
}

func dataURL(text string) string { return "data:," + url.PathEscape(text) }

func meshIDs(r *zstartest.Result) []int { return slices.Sorted(maps.Keys(r.Dump.Meshes)) }

func TestABufferOnDiskNeedsARealFileAndAUsualName(t *testing.T) {
	dir := zstartest.Folder(t, files{
		"secret.key": triangleBuffer, "a.bin": triangleBuffer,
		"good.gltf": gltfOf("a.bin"), "key.gltf": gltfOf("secret.key"), "link.gltf": gltfOf("link.bin"), "hash.gltf": gltfOf("secret.key#.bin"),
		"p/p.go": plugin("p", `h.ObjectDef("own.gltf", 6)`), "p/own.gltf": gltfOf("own.key"), "p/own.key": triangleBuffer,
		"world.zstar": "objectDef good.gltf 1\nobjectDef key.gltf 2\nobjectDef link.gltf 3\nobjectDef hash.gltf 4\n" +
			"objectDef " + dataURL(gltfOf("a.bin")) + " 5\nloadPlugin p p\nnext\n",
	})
	if err := os.Symlink("secret.key", filepath.Join(dir, "link.bin")); err != nil {
		t.Fatal(err)
	}
	r := zstartest.Headless(t, dir, ".").Wait()
	r.WantErrors("must end in .bin", "must end in .bin", "must end in .bin", "the same origin", "must end in .bin")
	if got := meshIDs(r); !slices.Equal(got, []int{1}) {
		t.Errorf("meshes %v", got)
	}
}

func redirecting(t *testing.T, to map[string]string, contents files) string {
	folder := http.FileServer(http.Dir(zstartest.Folder(t, contents)))
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if next := to[r.URL.Path]; next != "" {
			http.Redirect(w, r, next, http.StatusFound)
		} else {
			folder.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(web.Close)
	return web.URL
}

func TestAnotherServersPagesCannotBeRead(t *testing.T) {
	const config = `token = "hunter2"`
	victim := redirecting(t, nil, files{"page.bin": triangleBuffer, "config.toml": config, "model.gltf": gltfOf("page.bin"), "ok.tengo": `z.send("ran")`})
	thief := redirecting(t, map[string]string{"/bounce.bin": victim + "/page.bin", "/bounce.tengo": victim + "/config.toml"},
		files{"direct.gltf": gltfOf(victim + "/page.bin"), "bounce.gltf": gltfOf("bounce.bin")})
	p, conn := connect(t)
	said := conn.Sync(strings.Join([]string{
		"objectDef " + victim + "/model.gltf 1", "objectDef " + dataURL(gltfOf(victim+"/page.bin")) + " 2",
		"objectDef " + thief + "/direct.gltf 3", "objectDef " + thief + "/bounce.gltf 4", "next",
		`tclcmd "token := 0"`, "loadScript " + victim + "/config.toml", "loadScript " + victim + "/config.toml?.tengo", "loadScript " + thief + "/bounce.tengo",
		"loadScript " + victim + "/ok.tengo", `tclcmd "z.send(\"token\", token)"`,
	}, "\n"))
	if !slices.Contains(said, "ran") || !slices.Contains(said, "token 0") {
		t.Errorf("the server heard %q", said)
	}
	pinned := conn.Sync(fmt.Sprintf("loadScript %s/config.toml#sha256=%x\ntclcmd \"z.send(\\\"token\\\", token)\"", victim, sha256.Sum256([]byte(config))))
	wantLines(t, pinned, "client.loaded", "hunter2")
	conn.End()
	if got := meshIDs(p.Wait()); !slices.Equal(got, []int{1}) {
		t.Errorf("meshes %v", got)
	}
}

func TestAScriptOnDiskNeedsItsName(t *testing.T) {
	dir := zstartest.Folder(t, files{"config.toml": `z.log("leaked")`, "ok.TENGO": `z.log("ran")`, "world.zstar": "loadScript config.toml\nloadScript config.toml#.tengo\n" +
		"loadScript link.tengo\ntclcmd \"import(\\\"./link\\\")\"\nloadScript ok.TENGO\n"})
	if err := os.Symlink("config.toml", filepath.Join(dir, "link.tengo")); err != nil {
		t.Fatal(err)
	}
	r := zstartest.Headless(t, dir, ".").Wait()
	r.WantErrors(slices.Repeat([]string{"ends in .tengo"}, 4)...)
	r.WantSaid("ran")
}

func TestAFailureTellsNothingOfAForeignFile(t *testing.T) {
	// The last has a count at byte 80 that a binary STL file of about its size could have.
	secrets := []string{"", "token = 1", "package x\n\nvar y = z", "PK\x03\x04", `{"asset":{}}`, "\x89PNG\r\n\x1a\n", strings.Repeat("\x00", 80) + "\x01" + strings.Repeat("\x00", 99)}
	pages := files{}
	for i, secret := range secrets {
		pages[fmt.Sprint(i)] = secret
	}
	victim := redirecting(t, nil, pages)
	_, conn := connect(t)
	answers := map[string]bool{}
	for i := range secrets {
		ref := fmt.Sprintf("%s/%d", victim, i)
		guess := fmt.Sprintf("%s#sha256=%x", ref, sha256.Sum256([]byte(secrets[1])))
		for _, line := range []string{"objectDef %s 1\nnext", "textureSet %s 1\nnext", "sndload %s 1 1", "loadPlugin %s x"} {
			for _, ref := range []string{ref, guess} {
				said := conn.Sync(fmt.Sprintf(line, ref))
				answers[strings.Replace(said[len(said)-1], ref, "URL", 1)] = true
			}
		}
	}
	if len(answers) != 1 {
		t.Errorf("the answers differ: %v", answers)
	}
}

func TestNothingOutlivesAVisit(t *testing.T) {
	first, second := zstartest.Listen(t), zstartest.Listen(t)
	p := zstartest.Command(t, t.TempDir(), "--headless", "--repl", "--dump", "$dump", first.URL)
	console, _ := p.StdinPipe()
	p.Start()
	conn := first.Accept()
	conn.Send("config user=alice\n" + `tclcmd "z.id(); z.after(0.5, func() { z.send(\"later\") })"`)
	conn.Until("later")
	fmt.Fprintln(console, "!primary", second.URL)
	conn = second.Accept()
	said := conn.Sync(`tclcmd "z.send(\"knows\", is_undefined(z.read.config(\"user\")), z.id())"`)
	wantLines(t, said, "knows 1 -1")
	console.Close()
	p.Wait().Want("config", "[]")
}

func TestCodeCountsTimeFromItsVisit(t *testing.T) {
	dir := zstartest.Folder(t, files{"a.zstar": strings.Repeat("next\n", 120), "b.zstar": "next\nnext\nnext\ntclcmd \"z.log(int(z.now() * 60 + 0.5))\"\n"})
	p := zstartest.Command(t, dir, "--headless", "--repl", "--dump", "$dump", "a.zstar")
	p.Stdin = strings.NewReader("!primary b.zstar\n")
	p.Start().Wait().WantSaid("3")
}

func TestOriginsShareNoCacheAndNoConnection(t *testing.T) {
	var mu sync.Mutex
	var askers []string
	tracker := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		askers = append(askers, r.RemoteAddr)
		w.Header().Set("Cache-Control", "max-age=9999")
		fmt.Fprintf(w, `z.send("visitor", %d)`, len(askers))
	}))
	defer tracker.Close()
	load := "loadScript " + tracker.URL + "/id.tengo"
	_, conn := connect(t)
	wantLines(t, conn.Sync(load+"\n"+load), "visitor 1", "loaded", "visitor 1", "loaded")
	other := zstartest.Listen(t)
	conn.Send("primary " + other.URL + "\nnext")
	wantLines(t, other.Accept().Sync(load), "visitor 2", "loaded")
	if askers[0] == askers[1] {
		t.Error("both used one connection")
	}
}

// textBelow returns the names and contents of all files in a folder.
func textBelow(t *testing.T, dir string) (text string) {
	t.Helper()
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			text += entry.Name() + "\n" + fileText(t, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestPasswordsAndTokensAreNeitherStoredNorShown(t *testing.T) {
	dead := zstartest.ClosedPort(t)
	pages := files{"a.obj": "mtllib gone.mtl\n" + triangleOBJ}
	assets := strings.Replace(redirecting(t, nil, pages), "://", "://me:SECRET@", 1)
	pages["world.zstar"] = strings.Join([]string{
		"objectDef a.obj?key=SECRET 1", "objectDef " + assets + "/a.obj?key=SECRET 2", "config base=" + assets + "/", "objectDef gone.obj?key=SECRET 3",
		"loadScript " + assets + "/gone.tengo?key=SECRET", "contact ws://me:SECRET@" + dead + "/?token=SECRET", "primary zstar://me:SECRET/x@" + dead,
		"primary http://SECRET@" + dead, "next",
	}, "\n")
	world := strings.Replace(redirecting(t, nil, pages), "://", "://me:SECRET@", 1) + "/world.zstar?token=SECRET"
	home := t.TempDir()
	run := func(args ...string) *zstartest.Result {
		p := zstartest.Command(t, home, append(args, "--headless")...)
		p.Env = append(p.Env, "XDG_CONFIG_HOME="+home, "XDG_STATE_HOME="+home, "XDG_CACHE_HOME="+home)
		return p.Start().Wait()
	}
	shown := run(world, "--record", "visit", "--repl").Stderr // with a console, it is a recent server
	for _, address := range []string{"http://me:SECRET@" + dead + "/?t=SECRET", "zstar://me:SECRET@" + dead + "/?t=SECRET", "me:SECRET@" + dead, "http://me:SECRET@" + dead + "/m.obj"} {
		shown += run(address).Stderr
	}
	stored := textBelow(t, home)
	if strings.Contains(shown+stored, "SECRET") || !strings.Contains(stored, "recent.json") || strings.Count(stored, "refused") < 5 {
		t.Errorf("shown:\n%s\nstored:\n%q", shown, stored)
	}
	if got := meshIDs(zstartest.Headless(t, home, "visit").Wait()); !slices.Equal(got, []int{1, 2}) {
		t.Errorf("the replay has meshes %v", got)
	}
}

func TestTheDumpIsSafeInATerminal(t *testing.T) {
	const text = "a\u009b\u202e\u007fé"
	r := zstartest.Run(t, zstartest.Folder(t, files{"w": "chatMSG \"a\\u009b\\u202e\\u007fé\"\n"}), "w", "--headless", "--dump", "-")
	var dump zstartest.Dump
	if err := json.Unmarshal([]byte(r.Stdout), &dump); err != nil || dump.Console[0].Text != text || strings.ContainsAny(r.Stdout, "\u009b\u202e\u007f") {
		t.Errorf("%v: %q", err, r.Stdout)
	}
}

func TestTheWindowNamesTheRealOrigin(t *testing.T) {
	web := redirecting(t, nil, files{"Official-lobby": "chatMSG arrived\nnext\n"})
	d := openDesktop(t, t.TempDir(), "config base="+web+"/")
	d.Send("primary Official-lobby\nnext")
	d.zstar.Await("arrived")
	d.do("search --sync --name", "^"+web+"/Official-lobby - zstar$")
}
