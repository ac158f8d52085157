package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/cmd/zstartest"
)

func TestAQueryIsEscapedAndAProxyMayAnswer(t *testing.T) {
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.WriteHeader(http.StatusNonAuthoritativeInfo)
		switch r.RequestURI {
		case "/world.zstar?name=my%20world":
			fmt.Fprintln(w, "objectDef \"a.obj?q=%C3%A9 é\" 1\nnext")
		case "/a.obj?q=%C3%A9%20%C3%A9":
			fmt.Fprint(w, triangleOBJ)
		}
	}))
	defer web.Close()
	r := zstartest.Headless(t, t.TempDir(), web.URL+"/world.zstar?name=my world").Wait()
	r.WantErrors()
	r.Want("meshes/1/area", "2")
}

func TestNothingShowsThroughAWallOnAMac(t *testing.T) {
	p := zstartest.Command(t, t.TempDir(), zstartest.Shared(t, "cases/behind-a-wall"), "--headless", "--size", "640x360", "--no-overlay", "--screenshot", "$png")
	p.Env = append(p.Env, "force_gl_renderer=FakeGPU", "MESA_EXTENSION_OVERRIDE=-GL_ARB_clip_control")
	picture := p.Start().Wait().Picture
	wall := zstartest.Colors(picture, func(r, g, _ int) bool { return r > 50 && r-g < 10 })
	if rest := 640*360 - wall; rest > 0 {
		t.Errorf("%d pixels are not the wall's", rest)
	}
}

// typist gives zstar a terminal, types a password when one is asked for, and prints all that the terminal showed.
const typist = `
import os, pty, sys
pid, terminal = pty.fork()
if pid == 0:
    os.execv(sys.argv[1], sys.argv[1:])
shown = b""
try:
    while piece := os.read(terminal, 4096):
        if b"Password:" not in shown and b"Password:" in shown + piece:
            os.write(terminal, b"sesame\n")
        shown += piece
except OSError:
    pass
print(shown.decode())
`

func TestACommandCanAskForAPassword(t *testing.T) {
	zstartest.Need(t, "python3")
	p := zstartest.Command(t, t.TempDir(), "--headless", "--", "python3", "-c", `import getpass; print('chatMSG "%d letters" 0' % len(getpass.getpass()))`)
	python := exec.Command("python3")
	p.Path, p.Args = python.Path, append([]string{"python3", "-c", typist}, p.Args...)
	if shown := p.Start().Wait().Stdout; !strings.Contains(shown, "6 letters") || strings.Contains(shown, "sesame") {
		t.Errorf("the terminal showed %q", shown)
	}
}
