package server_test

import (
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/coder/websocket"

	"github.com/zstar-go/zstar/sdk/server"
	"github.com/zstar-go/zstar/sdk/transport"
)

func TestFiles(t *testing.T) {
	files := fstest.MapFS{}
	for _, name := range []string{"a.txt", "b/index.html", "b/world.zstar", ".env", ".git/config", "b/.secret"} {
		files[name] = &fstest.MapFile{Data: []byte(name)}
	}
	r := newRig(t, "zstar", server.Options{Files: files, Hosts: []string{"proxy.example"}}).start()
	r.join().want(`config "base=/"`)
	web := &http.Transport{DisableKeepAlives: true}
	for _, test := range []struct {
		method, host, path string
		status             int
	}{
		{"GET", "", "/a.txt", 200}, {"GET", "", "/b/index.html", 200}, {"GET", "", "/b", 302},
		{"GET", "", "/", 200}, {"GET", "", "/b/", 404}, {"GET", "", "/.env", 404}, {"GET", "", "/%2eenv", 404},
		{"GET", "", "/.git/config", 404}, {"GET", "", "/b/.secret", 404}, {"GET", "", "/b/../a.txt", 404},
		{"GET", "", "/b%5c.secret", 404}, {"PUT", "", "/a.txt", 405},
		{"GET", "localhost:1", "/a.txt", 200}, {"GET", "Proxy.example", "/a.txt", 200}, {"GET", "other.example", "/a.txt", 403},
	} {
		req, _ := http.NewRequest(test.method, "http://"+r.url.Host+test.path, nil)
		req.Host = test.host
		resp, err := web.RoundTrip(req)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(resp.Body)
		resp.Body.Close()
		isPage := test.path == "/" && strings.Contains(string(body), "This is a 3D world")
		if resp.StatusCode != test.status || test.status == 200 && !isPage && string(body) != test.path[1:] {
			t.Errorf("%v: got %d %q", test, resp.StatusCode, body)
		}
	}
}

func TestOnlyListedPagesMayConnect(t *testing.T) {
	r := newRig(t, "ws", server.Options{Hosts: []string{"game.example"}}).start()
	for origin, allowed := range map[string]bool{
		"": true, "https://game.example": true, "http://" + r.url.Host: true,
		"https://other.example": false, "https://game.example.org": false, "null": false, "http://127.0.0.1:1": false,
	} {
		ws, _, err := websocket.Dial(t.Context(), r.url.String(), &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {origin}}})
		if err == nil {
			_ = ws.CloseNow()
		}
		if (err == nil) != allowed {
			t.Errorf("origin %q: %v", origin, err)
		}
	}
}

func TestSelfSignedKeyIsKept(t *testing.T) {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer l.Close()
	urlFor := func(name string) string {
		config, err := server.SelfSigned(name)
		if err != nil {
			return err.Error()
		}
		return server.New(server.Options{TLS: config}).URL(l)
	}
	name := filepath.Join(t.TempDir(), "new", "key.pem")
	first, again, other := urlFor(name), urlFor(name), urlFor(name+"2")
	if !strings.HasPrefix(first, "zstars://"+l.Addr().String()+"/#sha256=") || first != again || first == other {
		t.Errorf("got %s, again %s, and with another key %s", first, again, other)
	}
	if info, err := os.Stat(name); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the key's file is %v, %v", info, err)
	}
	if err := os.WriteFile(name, []byte("junk"), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := urlFor(name); !strings.Contains(got, "key.pem is not a PKCS #8 private key") {
		t.Errorf("a broken key gave %s", got)
	}
}

func TestEncryptedServerNeedsItsFingerprint(t *testing.T) {
	r := newRig(t, "zstars", server.Options{}).start()
	for fragment, cause := range map[string]string{
		"": "failed to verify certificate", "sha256=" + strings.Repeat("0", 64): "not the one in the URL", "sha256=00": "64 hex digits",
	} {
		u := &url.URL{Scheme: "zstars", Host: r.url.Host, Fragment: fragment}
		if _, err := (transport.Dialer{}).Dial(t.Context(), u); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %s", u, err, cause)
		}
	}
	r.url = &url.URL{Scheme: "zstar", Host: r.url.Host}
	r.dial("hello zstar/1").want(`systemMSG "this server is encrypted: use its zstars:// URL"`, "EOF")
}
