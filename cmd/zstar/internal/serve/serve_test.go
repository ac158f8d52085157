//go:build unix

package serve_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/zstar-go/zstar/cmd/zstartest"
)

// start runs zstar serve in a folder, and returns the URL that it prints.
func start(t *testing.T, dir string, args ...string) (*zstartest.Process, *url.URL) {
	t.Helper()
	p := zstartest.Command(t, dir, append([]string{"serve", "--listen", "127.0.0.1:0"}, args...)...).Start()
	p.Await("://127.0.0.1:")
	u, err := url.Parse(strings.Fields(p.Output())[0])
	if err != nil {
		t.Fatal(err)
	}
	return p, u
}

type player struct {
	net.Conn
	t     *testing.T
	lines *bufio.Scanner
}

func dial(t *testing.T, u *url.URL) *player {
	t.Helper()
	conn, err := net.Dial("tcp", u.Host)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(zstartest.Patience))
	return &player{conn, t, bufio.NewScanner(conn)}
}

func join(t *testing.T, u *url.URL) *player {
	t.Helper()
	p := dial(t, u)
	p.say(`hello "zstar/1"`, `config "base=/"`)
	return p
}

// say sends a line, which may be empty, and checks the lines that come next.
func (p *player) say(line string, answers ...string) {
	p.t.Helper()
	fmt.Fprintln(p, line)
	for _, want := range answers {
		if p.lines.Scan(); p.lines.Text() != want {
			p.t.Fatalf("after %s: got %q, want %q (%v)", line, p.lines.Text(), want, p.lines.Err())
		}
	}
}

func TestFolder(t *testing.T) {
	dir := zstartest.Folder(t, map[string]string{
		"world.zstar":      "objectDef a.obj 1\nobject 1 1 [1 2 3]\nprimary cave\nnext\n",
		"cave/world.zstar": "loadPlugin ../hop.go hop\nhop 2 5 a b\"\" []\nnext\n",
		"a.obj":            triangle, "hop.go": plugin,
	})
	notice := fmt.Sprintf("zstar: the folder %q is public: whoever can reach this server can read every file in it, except dot-files\n", dir)
	for _, flags := range [][]string{nil, {"--tls", "--binary"}} {
		server, u := start(t, t.TempDir(), append(flags, dir)...)
		result := zstartest.Headless(t, t.TempDir(), u.String()).Wait()
		result.WantErrors()
		result.Want("meshes/1/area", "2")
		result.Want("objects/1/pose", "[1,2,3,0,0,0]")
		result.Want("objects/2/pose", "[0,5,0,0,0,0]")
		if stopped := server.Interrupt(); stopped.Code != 0 || stopped.Stderr != notice || (u.Scheme == "zstars") != (flags != nil) {
			t.Errorf("%s ended with %d: %s", u, stopped.Code, stopped.Stderr)
		}
	}
}

func TestFolderAsAContact(t *testing.T) {
	_, u := start(t, zstartest.Folder(t, map[string]string{"world.zstar": "object 1 1 [1 2 3]\nnext\nchatMSG shown"}), ".")
	dial(t, u).say("olleh zstar/1", `config "base=/"`, "object 1 1 [1, 2, 3]", "next", `chatMSG "shown"`)
}

func TestNothingOutsideTheFolderOrHiddenIsServed(t *testing.T) {
	root := zstartest.Folder(t, map[string]string{"secret": "no", "w/.env": "no", "w/.git/x": "no", "w/world.zstar": "yes"})
	dir := filepath.Join(root, "w")
	err := syscall.Mkfifo(filepath.Join(dir, "pipe"), 0o600)
	for name, target := range map[string]string{
		"out": "../secret", "up": "..", "env": ".env", "git": ".git", "alias": "world.zstar", "whole": filepath.Join(dir, "world.zstar"),
	} {
		err = errors.Join(err, os.Symlink(target, filepath.Join(dir, name)))
	}
	if err != nil {
		t.Fatal(err)
	}
	_, u := start(t, root, "w")
	for path, status := range map[string]int{
		"world.zstar": 200, "alias": 200, "whole": 200,
		"out": 404, "up/secret": 404, "../secret": 404, "%2e%2e/secret": 404, ".env": 404, "env": 404, "git/x": 404, "pipe": 404,
	} {
		resp, err := http.Get("http://" + u.Host + "/" + path)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(resp.Body)
		resp.Body.Close()
		if resp.StatusCode != status || status == 200 && string(body) != "yes" {
			t.Errorf("%s: got %d %q, want %d", path, resp.StatusCode, body, status)
		}
	}
}

// parrot copies what it reads to standard error, and prints what "say" names.
const parrot = `while read -r line; do
	printf '%s\n' "$line" >&2
	case $line in
	*' say '*) line=${line#* say \"}; printf '%s\r\n' "${line%\"}" ;;
	*' quit') exit 3 ;;
	esac
done`

func TestCommand(t *testing.T) {
	server, u := start(t, t.TempDir(), "--", "sh", "-c", parrot)
	ann, bob := join(t, u), join(t, u)
	ann.say(`say "@init objectDef std:cube 1"`, `objectDef "std:cube" 1`)
	for _, line := range []string{"@2 secret 1.0", "@9 nobody", "@all x", "@1", "bad [", "next"} {
		ann.say(fmt.Sprintf("say %q", line))
	}
	ann.say("", "next")
	bob.say("", `objectDef "std:cube" 1`, "secret 1.0", "next")
	for _, cause := range []string{"sh:4: @all is no destination", "sh:5: after @1", "sh:6: bad"} {
		server.Await(cause)
	}

	late := join(t, u)
	late.say("resend", `objectDef "std:cube" 1`, `objectDef "std:cube" 1`)
	late.say(`say "@forget"`)
	late.say(`say "@3 forgotten"`, "forgotten")
	late.Close()
	server.Await("3 leave lost\n")
	join(t, u).say(`say "@4 first"`, "first")

	bob.say("bye")
	server.Await("2 leave bye\n")
	ann.say("quit", "")
	if result := server.Wait(); result.Code != 1 || !strings.Contains(result.Stderr, "sh: the command failed: exit status 3") {
		t.Errorf("exit code %d: %s", result.Code, result.Stderr)
	}
}

func TestClientsCannotForgeLines(t *testing.T) {
	server, u := start(t, t.TempDir(), "--", "sh", "-c", "cat >&2")
	p := join(t, u)
	for _, name := range []string{"join", "leave", "LEAVE", `jo\in`, "'join'"} {
		p.say(name+" bye", fmt.Sprintf("systemMSG %q", "the server refused a message: a client cannot use the name "+name))
	}
	p.say(`chatMSG "hi\n2 join\r\u2028\" \\" 0`)
	p.say("chatMSG 42")
	p.say("control 1 100.0")
	server.Await("control")
	result := server.Interrupt()
	want := `1 join
1 chatMSG "hi\n2 join\u000d\u2028\" \\" 0
1 chatMSG "42" 0
1 control 1 100
1 leave closed
`
	if result.Code != 0 || result.Stderr != want {
		t.Errorf("exit code %d, and the command read:\n%swant:\n%s", result.Code, result.Stderr, want)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for _, test := range []struct {
		args, cause string
		code        int
	}{
		{"", "give one folder", 2}, {"--", "give one folder", 2}, {". -- cat", "not both", 2}, {"--listen 7420 .", "HOST:PORT", 2},
		{"--files a .", "--files is for a command", 2}, {"--files absent -- cat", "--files absent: no such file", 1}, {"--max-stall 0 .", "above zero", 2},
		{"absent", "absent: no such file", 1}, {".", "no world.zstar", 1}, {"-- ./absent", "./absent", 1},
	} {
		result := zstartest.Run(t, t.TempDir(), strings.Fields("serve --listen 127.0.0.1:0 "+test.args)...)
		if result.Code != test.code || !strings.Contains(result.Stderr, test.cause) || result.Stdout != "" {
			t.Errorf("%s: exit code %d: %s%s", test.args, result.Code, result.Stdout, result.Stderr)
		}
	}
}
