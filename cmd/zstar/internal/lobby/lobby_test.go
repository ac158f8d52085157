package lobby

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// rig is a lobby whose links nobody follows.
type rig struct {
	t      *testing.T
	url    *url.URL
	opened atomic.Int32
}

func newRig(t *testing.T) *rig {
	r := &rig{t: t}
	recent := Recent(filepath.Join(t.TempDir(), "recent.json"))
	options := Options{Recent: recent.Read, Chosen: func(string) { r.opened.Add(1) }}
	for _, name := range []string{"one", "two", "broken"} {
		options.Demos = append(options.Demos, Demo{Name: name, About: "about " + name, Open: func() (string, error) {
			if r.opened.Add(1); name == "broken" {
				return "", errors.New("no port is free")
			}
			return "zstar://" + name + ".test/", nil
		}})
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err := errors.Join(err, recent.Add("zstar://older.test"), recent.Add("zstar://newer.test")); err != nil {
		t.Fatal(err)
	}
	r.url, _ = url.Parse(Start(t.Context(), listener, options))
	return r
}

// talk sends some lines, and returns all that the lobby has to say to them.
func (r *rig) talk(greeting, path, lines string) string {
	conn, err := net.Dial("tcp", r.url.Host)
	if err != nil {
		r.t.Fatal(err)
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(time.Minute))
	fmt.Fprintf(conn, "%s \"zstar/1 path=%s\"\n%s\nchatMSG \"the end\" 0\n", greeting, path, lines)
	var answer strings.Builder
	for in := bufio.NewReader(conn); ; {
		line, err := in.ReadString('\n')
		if errors.Is(err, io.EOF) || strings.Contains(line, "the end") {
			return answer.String()
		} else if err != nil {
			r.t.Fatal(err)
		}
		answer.WriteString(line)
	}
}

func TestWaysToChoose(t *testing.T) {
	r := newRig(t)
	if r.talk("hello", r.url.RequestURI(), "control 1 1"); r.opened.Load() > 0 {
		t.Error("a demo started before it was chosen")
	}
	demo := func(name string) string { return "client.reset\nprimary \"zstar://" + name + ".test/\"\nnext\n" }
	server := func(name string) string { return "primary \"zstar://" + name + ".test\"\nclient.reset\nnext\n" }
	pointAt := fmt.Sprintf("hud.hovered %d [0 0 0]\n", part(1, partRing))
	for lines, want := range map[string]string{
		"control 3 1":                                           demo("one"),
		"control 1 1\ncontrol 3 1":                              demo("two"),
		"control 1 -1\ncontrol 1 -1\ncontrol 3 1":               demo("two"),
		"control 2 -1\ncontrol 3 1":                             server("newer"),
		"control 2 1\ncontrol 3 1":                              server("older"),
		"control 2 -1\ncontrol 2 1\ncontrol 3 1":                demo("one"),
		pointAt + "control 3 1":                                 demo("two"),
		pointAt + "control 1 -1\n" + pointAt + "control 3 1":    demo("one"),
		fmt.Sprintf("hud.picked %d [0 0 0]", part(1, partRing)): demo("two"),
		"hud.clicked recent.1":                                  server("older"),
		`chatMSG " Two " 0`:                                     demo("two"),
		"chatMSG typed.test 0":                                  server("typed"),
		"chatMSG broken 0":                                      "Cannot start broken: no port is free",
		`chatMSG "a\nclear" 0`:                                  "no spaces",
		"hud.picked 3 [0 0 0]\nhud.picked 9999 [0 0 0]\nhud.clicked recent.2": "",
	} {
		got := r.talk("hello", r.url.RequestURI(), lines)
		if !strings.Contains(got, want) || strings.Count(got, "\nprimary ") != strings.Count(want, "primary ") {
			t.Errorf("%q did not give %q alone", lines, want)
		}
	}
}

func TestOnlyItsOwnClientGetsIn(t *testing.T) {
	r := newRig(t)
	key := r.url.RequestURI()
	if newRig(t).url.RequestURI() == key {
		t.Error("two lobbies have the same secret")
	}
	for _, c := range [][2]string{{"hello", "/"}, {"hello", "/lobby"}, {"hello", key[:len(key)-1]}, {"hello", key + "A"}, {"olleh", key}} {
		if got := r.talk(c[0], c[1], "resend\ncontrol 3 1\nchatMSG typed.test 0"); got != "config \"base=/\"\n" { // the gates' pictures are no secret
			t.Errorf("%v was sent %.200q", c, got)
		}
	}
	if got := r.talk("hello", key, ""); !strings.Contains(got, "newer.test") || r.opened.Load() > 0 {
		t.Errorf("the user's client lacks the list, or others opened %d things", r.opened.Load())
	}
}
