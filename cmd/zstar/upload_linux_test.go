package main

import (
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/zstar-go/zstar/cmd/zstartest"
)

// elsewhere is a web server that is not on loopback, and the paths that it was asked for.
type elsewhere struct {
	url   string
	mu    sync.Mutex
	paths []string
}

func serveElsewhere(t *testing.T) *elsewhere {
	listener, err := net.Listen("tcp", zstartest.Elsewhere+":0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	e := &elsewhere{url: "http://" + listener.Addr().String()}
	go func() {
		_ = http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			e.mu.Lock()
			defer e.mu.Unlock()
			if e.paths = append(e.paths, r.URL.Path); strings.HasSuffix(r.URL.Path, ".obj") {
				fmt.Fprint(w, triangleOBJ)
			}
		}))
	}()
	return e
}

func (e *elsewhere) take() (paths []string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	paths, e.paths = e.paths, nil
	return paths
}

func TestALocalFileStaysOnThisComputer(t *testing.T) {
	if !zstartest.OwnNetwork(t) {
		return
	}
	e := serveElsewhere(t)
	near := redirecting(t, map[string]string{"/bounce": e.url + "/x.obj"}, files{"x.obj": triangleOBJ, "relay.zstar": "objectDef " + e.url + "/x.obj 2\nnext\n"})
	const read = "objectDef private.obj 1\nnext\n"
	script := func(code string) string { return fmt.Sprintf("tclcmd %q\n", code) }
	fetch := script(`z.objectDef("` + e.url + `/x.obj", 2)`)
	for name, c := range map[string]struct {
		world   string
		refused bool
		asked   []string
	}{
		"a URL from code":                 {read + fetch, true, nil},
		"a redirect":                      {read + script(`z.objectDef("`+near+`/bounce", 2)`), true, nil},
		"a reference in a data: URL":      {read + script(`z.objectDef("`+dataURL("#VRML V2.0 utf8\nInline { url \""+e.url+"/x.obj\" }")+`", 2)`), false, nil},
		"an import":                       {read + script(`import("`+e.url+`/x")`), true, nil},
		"a world in a data: URL":          {read + script(`z.contact("`+dataURL("objectDef "+e.url+"/x.obj 2\nnext")+`")`) + "next\n", true, nil},
		"a link":                          {read + "primary " + e.url + "/w\n", true, nil},
		"a socket":                        {read + "contact zstar" + strings.TrimPrefix(e.url, "http") + "\n", true, nil},
		"a relay on loopback":             {read + "primary " + near + "/relay.zstar\nnext\n", true, nil},
		"a file of a plugin's folder":     {"loadPlugin p p\n" + fetch, true, nil},
		"a file that a plugin embeds":     {"loadPlugin e e\n" + fetch, true, nil},
		"another world file":              {"contact other.zstar\n" + fetch, true, nil},
		"a read after the link":           {"contact " + e.url + "/w\n" + read, true, []string{"/w"}},
		"code that has read nothing":      {"loadScript s.tengo\n" + fetch + "primary " + e.url + "/w\n", false, []string{"/x.obj", "/w"}},
		"a URL that the world file gives": {read + "objectDef " + e.url + "/x.obj 2\nnext\n", false, []string{"/x.obj"}},
		"loopback":                        {read + script(`z.objectDef("`+near+`/x.obj", 2)`), false, nil},
	} {
		contents := files{"world.zstar": c.world, "private.obj": triangleOBJ, "s.tengo": "", "other.zstar": "", "p/p.go": plugin("p", `h.ObjectDef("a.obj", 1)`), "p/a.obj": triangleOBJ,
			"e/e.go": plugin("e", "", "embed") + "//go:embed a.txt\nvar all embed.FS", "e/a.txt": ""}
		r := zstartest.World(t, contents, "--strict")
		if asked := e.take(); (r.Code == 1) != c.refused || c.refused && !strings.Contains(r.Stderr, "--allow-upload") || !slices.Equal(asked, c.asked) {
			t.Errorf("%s: exit code %d, it asked for %q, and said %s", name, r.Code, asked, r.Stderr)
		}
	}
	zstartest.World(t, files{"world.zstar": read + fetch, "private.obj": triangleOBJ}, "--allow-upload").WantErrors()
	if asked := e.take(); len(asked) != 1 {
		t.Errorf("with the flag it asked for %q", asked)
	}
}

func TestAWindowAsksBeforeALocalFileLeaves(t *testing.T) {
	if !zstartest.OwnNetwork(t) {
		return
	}
	server := zstartest.ListenOn(t, zstartest.Elsewhere)
	dir := zstartest.Folder(t, files{"private.obj": triangleOBJ, "world.zstar": "objectDef private.obj 1\nnext\nclient.wait 0.5\nprimary " + server.URL + "\nchatMSG linked\nnext\n"})
	p, display := inWindow(t, dir, ".")
	d := &desktop{t: t, zstar: p, display: display}
	d.window = d.do("search --sync --onlyvisible --classname zstar")
	d.do("windowfocus --sync " + d.window)
	answer := func(key string, times int) { // the question hears nothing at first
		for strings.Count(p.Output(), "chat: linked") < times {
			d.do("key " + key + " sleep 0.2")
		}
	}
	answer("n", 1)
	p.Await("you did not agree")
	d.enter("!reconnect")
	answer("y", 2)
	server.Accept().Sync("next")
}
