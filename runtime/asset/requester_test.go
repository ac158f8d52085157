package asset

import (
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func TestResolve(t *testing.T) {
	plain := server("zstar://Host/room", Public)
	web := based(t, plain, "http://cdn/a/b/")
	for _, c := range []struct {
		o         Requester
		ref, want string
	}{
		{based(t, plain, "/files/"), "x.obj", "http://host:7420/files/x.obj"},
		{based(t, server("zstars://[::1]:9", Loopback), "/"), "x", "https://[::1]:9/x"},
		{based(t, server("wss://host/w", Public), "/f/"), "x", "https://host:443/f/x"},
		{based(t, web, "/own/"), "x", "http://host:7420/own/x"},
		{based(t, web, "c/"), "x", "http://cdn/a/b/c/x"},
		{based(t, web, "world.zstar"), "x", "http://cdn/a/b/x"},
		{web, "../x?v=1#part", "http://cdn/a/x?v=1"},
		{web, "/x", "http://cdn/x"},
		{web, "//other/x", "http://other/x"},
		{web, `maps\a b.png`, "http://cdn/a/b/maps/a%20b.png"},
		{web, "100%.png", "http://cdn/a/b/100%25.png"},
		{web, pinned("x", ""), "http://cdn/a/b/x"},
		{web, "STD:../cube", "std:cube"},
		{plain, "zstar://next:1/p", "zstar://next:1/p"},
	} {
		if got, err := c.o.Resolve(c.ref); got != c.want || err != nil {
			t.Errorf("Resolve(%q) = %q, %v; want %q", c.ref, got, err, c.want)
		}
	}
}

func TestBadReferences(t *testing.T) {
	f := offline(t, Options{})
	for ref, cause := range map[string]string{
		"":                          "empty",
		"x.obj":                     "needs a base",
		"/SECRET":                   "needs a base",
		"file:///SECRET":            "the local file zone cannot be reached",
		"ftp://public.test/x":       "must be http",
		"http:x":                    "no host",
		"http://[SECRET":            "not a valid URL",
		"http://nowhere.test/":      "no such host",
		"data:,x#sha256=12":         "64 hexadecimal digits",
		pinned("data:,x", "y"):      "does not match",
		"data:SECRET":               "comma",
		"data:;base64,!SECRET":      "base64",
		"data:,%SECRET":             "%25",
		"std:nonesuch":              "no such file",
		strings.Repeat("x", 20_000): "limit of 16 KiB",
	} {
		wantFailure(t, f, server("zstar://loopback.test", LocalFile), ref, cause)
	}
}

func TestDataAndStd(t *testing.T) {
	f := offline(t, Options{Std: fstest.MapFS{"kit/a": {Data: []byte("A")}, "kit/b": {Data: []byte("B")}}})
	for _, ref := range []string{"data:,a%20b+", "DATA:text/plain;BASE64,YSBiKw==", "data:;base64,YSBi\r\n Kw", pinned("data:,a b+", "a b+")} {
		wantData(t, f, Requester{}, ref, "a b+")
	}
	wantData(t, f, wantData(t, f, Requester{}, "std:kit/a", "A").Requester, "b", "B")
	wantFailure(t, f, Requester{}, "std:kit", "folder")
}

func TestBaseNeverRaisesTheZone(t *testing.T) {
	f, dir := offline(t, Options{}), tree(t, "w/sub/a", "outside")
	o := server("zstar://public.test", Public)
	wantFailure(t, f, based(t, o, "http://loopback.test/"), "x", "not allowed")
	for _, base := range []string{"file://" + filepath.ToSlash(dir) + "/", "data:,x", "zstar://host/", "relative/"} {
		if after, err := o.WithBase(base); err == nil || after != o {
			t.Errorf("base=%s: %v", base, err)
		}
	}
	local := Folder(filepath.Join(dir, "w"))
	wantData(t, f, based(t, local, "sub/"), "a", "w/sub/a")
	wantData(t, f, based(t, local, "http://loopback.test/"), "a", "loopback.test/a")
	_, err := local.WithBase("../")
	wantError(t, "../", err, "own folder")
}

func TestLocalWorldKeepsToItsFolder(t *testing.T) {
	dir := tree(t, "w/a", "w/sub/b c", "w/100%", "w/x%20y", "w/.env", "w/.git/config", "w2/a", "outside",
		"w/in -> sub/b c", "w/absolute -> $ROOT/w/a", "w/out -> ../outside", "w/up -> ..", "w/dot -> .env",
		"w/loop -> loop", "w/broken -> ../missing", "alias -> w")
	f := offline(t, Options{})
	for _, folder := range []string{"w", "alias"} {
		o := Folder(filepath.Join(dir, folder))
		for ref, want := range map[string]string{
			"a": "w/a", "./sub/../a": "w/a", "a?v=2": "w/a", `sub\b c`: "w/sub/b c", "sub/b%20c": "w/sub/b c",
			"100%": "w/100%", "x%20y": "w/x%20y", "in": "w/sub/b c", "absolute": "w/a", filepath.Join(dir, folder, "a"): "w/a",
		} {
			if file := wantData(t, f, o, ref, want); !file.Foreign || !filepath.IsAbs(file.Path) {
				t.Errorf("%s: Foreign %v, Path %q", ref, file.Foreign, file.Path)
			}
		}
		for _, ref := range []string{"../outside", "../missing", "../w2/a", `..\outside`, "%2e%2e/outside", ".env", "%2eenv",
			".git/config", "sub/../.env", "out", "up/outside", "up/missing", "broken", "loop", "dot", filepath.Join(dir, "outside"), "file://" + dir + "/outside"} {
			wantFailure(t, f, o, ref, "not allowed")
		}
		wantFailure(t, f, o, "missing", "no such file")
		wantFailure(t, f, o, "sub", "folder")
		wantFailure(t, f, o, "a%00", "invalid")

		nested := wantData(t, f, o, "sub/b c", "w/sub/b c").Requester
		wantData(t, f, nested, "../a", "w/a")
		wantFailure(t, f, nested, "../../outside", "not allowed")
	}
}

func TestWhatTheUserOpensIsNotTheUser(t *testing.T) {
	dir := tree(t, ".hidden/model", ".hidden/texture", "outside")
	f := offline(t, Options{})
	model := wantData(t, f, User(t.TempDir()), filepath.Join(dir, ".hidden/model"), ".hidden/model")
	wantData(t, f, model.Requester, "texture", ".hidden/texture")
	for _, o := range []Requester{
		model.Requester,
		wantData(t, f, User(t.TempDir()), "data:,x", "x").Requester,
		wantData(t, f, User(dir), "http://loopback.test/x", "loopback.test/x").Requester,
	} {
		wantFailure(t, f, o, "file://"+filepath.ToSlash(dir)+"/outside", "not allowed")
	}
}

func TestForeign(t *testing.T) {
	f := offline(t, Options{})
	o := based(t, server("zstar://public.test", Public), "/")
	for ref, want := range map[string]bool{
		"x": false, "data:,x": false, "x?to=/y": false,
		"http://public.test/x": true, "http://example.com:7420/x": true, "x?to=http://example.com/": true,
		"http://example.com/?to=http://public.test:7420/": true,
	} {
		file, err := f.Get(t.Context(), o, ref, Asset)
		if err != nil || file.Foreign != want {
			t.Errorf("%s: Foreign is %v (%v)", ref, file.Foreign, err)
		}
		if inner := wantData(t, f, file.Requester, "data:,inner", "inner"); inner.Foreign != want {
			t.Errorf("a data: URL inside %s: Foreign is %v", ref, inner.Foreign)
		}
	}
}

// FuzzLocate checks that no reference takes a world to a file that is not its own.
func FuzzLocate(f *testing.F) {
	for _, seed := range []string{"a/../../b", `..\x`, "%2e%2e/x", "file:///x", "//host/x", "std:../x", "data:,x#sha256=00", "/x"} {
		f.Add("sub/", seed)
		f.Add(seed, "x")
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, base, ref string) {
		remote, _ := server("zstar://host", Loopback).WithBase(base)
		if got, err := remote.locate(ref); err == nil && got.kind == onDisk {
			t.Errorf("a server reached %s", got)
		}
		local, _ := Folder(dir).WithBase(base)
		if got, err := local.locate(ref); err == nil && got.kind == onDisk {
			if rest, ok := strings.CutPrefix(filepath.ToSlash(got.name)+"/", filepath.ToSlash(dir)+"/"); !ok || strings.Contains("/"+rest, "/.") {
				t.Errorf("a local world reached %s", got)
			}
		}
	})
}
