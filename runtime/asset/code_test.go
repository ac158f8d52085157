package asset

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// zipped returns a zip of files that each hold their own name.
func zipped(names ...string) []byte {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for _, name := range names {
		file, _ := w.CreateHeader(&zip.FileHeader{Name: name})
		fmt.Fprint(file, name)
	}
	w.Close()
	return packed.Bytes()
}

func dataURL(data []byte) string { return "data:;base64," + base64.StdEncoding.EncodeToString(data) }

func wantCode(t *testing.T, f *Fetcher, o Requester, ref string, names ...string) Code {
	t.Helper()
	code, err := f.GetCode(t.Context(), o, ref)
	if got := slices.Sorted(maps.Keys(code.Files)); err != nil || !slices.Equal(got, names) {
		t.Fatalf("GetCode(%.60q) = %q, %v; want %q", ref, got, err, names)
	}
	return code
}

func TestZipHoldsThePluginsAssets(t *testing.T) {
	f := offline(t, Options{})
	o := based(t, server("zstar://public.test", Public), "/")
	code := wantCode(t, f, o, dataURL(zipped("hop/", "hop/hop.go", `hop\art\m.obj`, "hop/art/m.mtl", "hop/.DS_Store", "__MACOSX/hop/x")),
		"art/m.mtl", "art/m.obj", "hop.go")
	mesh := wantData(t, f, code.Requester, "./art/m.obj", `hop\art\m.obj`)
	wantData(t, f, mesh.Requester, "m.mtl", "hop/art/m.mtl")
	wantData(t, f, code.Requester, "other", "public.test:7420/other")
	wantData(t, f, o.WithBundle(code.Bundle), "hop.go", "hop/hop.go")
	wantCode(t, f, o, dataURL(zipped("a/x.go", "b/y.go")), "a/x.go", "b/y.go")
	wantCode(t, f, o, dataURL(zipped("a/x.go", "go.mod")), "a/x.go", "go.mod")
	wantCode(t, f, o, dataURL(zipped("caf\x82.png", "thé.png")), "café.png", "thé.png")
}

func TestBadZips(t *testing.T) {
	lying := func(size uint64) []byte {
		var packed bytes.Buffer
		w := zip.NewWriter(&packed)
		file, _ := w.CreateRaw(&zip.FileHeader{Name: "SECRET", UncompressedSize64: size, CompressedSize64: 6})
		fmt.Fprint(file, "SECRET")
		w.Close()
		return packed.Bytes()
	}
	f := offline(t, Options{})
	for i, c := range []struct {
		data  []byte
		cause string
	}{
		{zipped("a", "../SECRET"), "entry 2 of the zip has an unsafe name"},
		{zipped("/SECRET"), "unsafe name"},
		{zipped(`a\..\..\SECRET`), "unsafe name"},
		{zipped("SECRET\n"), "unsafe name"},
		{zipped("SECRET", "./SECRET"), "repeats a name"},
		{zipped("SECRET")[:40], "damaged"},
		{lying(1), "damaged"},
		{lying(1 << 63), "the limit is 256 MiB"},
		{zipped(slices.Repeat([]string{"a"}, maxFiles+1)...), "the limit is 10000 files"},
	} {
		_, err := f.GetCode(t.Context(), Requester{}, dataURL(c.data))
		wantError(t, fmt.Sprint("case ", i), err, c.cause)
	}
}

func FuzzUnzip(f *testing.F) {
	f.Add(zipped("p/a.go", "p/b/c.go"))
	f.Add(zipped("../a", ".b"))
	f.Add(zipped("b\xafc.go"))
	f.Fuzz(func(t *testing.T, data []byte) {
		const limit = 1000
		files, _ := unzip(data, limit)
		size := 0
		for name, content := range files {
			if size += len(content); size > limit || hidden(name) || !fs.ValidPath(name) {
				t.Errorf("%q brings the size to %d", name, size)
			}
		}
	})
}

func TestCodeFromFolders(t *testing.T) {
	dir := tree(t, "w/p/a.go", "w/p/sub/b.go", "w/p/.env", "w/p/.git/config", "w/shared.go", "outside",
		"w/p/in.go -> ../shared.go", "w/p/out.go -> ../../outside", "w/p/self -> .", "w/up -> ..")
	f := offline(t, Options{Std: fstest.MapFS{"remote/r.go": {}, "other.go": {}}})
	world := Folder(filepath.Join(dir, "w"))

	code := wantCode(t, f, world, "p", "a.go", "in.go", "sub/b.go")
	if code.Path != filepath.Join(dir, "w/p") || !code.Foreign || !wantData(t, f, code.Requester, "a.go", "w/p/a.go").Foreign {
		t.Errorf("Path %q, Foreign %v", code.Path, code.Foreign)
	}
	wantData(t, f, code.Requester, "shared.go", "w/shared.go")
	if one := wantCode(t, f, world, "p/a.go", "a.go"); one.Requester != world {
		t.Error("one file does not have the asker's Requester")
	}
	wantCode(t, f, Requester{}, "std:remote", "r.go")
	wantCode(t, f, Requester{}, "data:,x", "code.go")

	for _, own := range []Code{wantCode(t, f, User(dir), "w/p", "a.go", "sub/b.go"), wantCode(t, f, User(dir), "w/p/a.go", "a.go")} {
		wantData(t, f, own.Requester, "sub/b.go", "w/p/sub/b.go")
		wantFailure(t, f, own.Requester, filepath.Join(dir, "outside"), "not allowed")
	}
	for ref, cause := range map[string]string{"up": "not allowed", "p/.git": "not allowed", pinned("p", ""): "cannot have"} {
		_, err := f.GetCode(t.Context(), world, ref)
		wantError(t, ref, err, cause)
	}
	_, err := offline(t, Options{MaxBytes: 20}).GetCode(t.Context(), world, "p")
	wantError(t, "p", err, "the limit is 20 bytes")
}

func TestEncryptedWorldNeedsEncryptedOrPinnedCode(t *testing.T) {
	f := offline(t, Options{})
	web := wantWorld(t, f, User(t.TempDir()), "https://example.com/w", "example.com/w").Requester
	for _, o := range []Requester{server("zstars://example.com", Public), server("wss://example.com", Public), web} {
		wantCode(t, f, o, "https://example.com/p.go?to=https://cdn.example.com/q", "p.go")
		wantCode(t, f, o, pinned("http://example.com/p.go", "example.com/p.go"), "p.go")
		wantData(t, f, o, "http://example.com/mesh", "example.com/mesh")
		for ref, cause := range map[string]string{
			"http://example.com/p.go":                                             "must come by https",
			"https://example.com/?to=http://example.com/p.go":                     "must come by https",
			"https://example.com/?to=http://example.com/?to=https://example.com/": "must come by https",
			pinned("http://example.com/p.go", "other"):                            "does not match",
		} {
			_, err := f.GetCode(t.Context(), o, ref)
			wantError(t, ref, err, cause)
		}
	}
	wantCode(t, f, server("ws://example.com", Public), "http://example.com/p.go", "p.go")
}

func wantWorld(t *testing.T, f *Fetcher, o Requester, ref, want string) World {
	t.Helper()
	world, err := f.OpenWorld(t.Context(), o, ref)
	if err != nil {
		t.Fatalf("OpenWorld(%q): %v", ref, err)
	}
	defer world.Body.Close()
	if got, err := io.ReadAll(world.Body); string(got) != want || err != nil {
		t.Fatalf("OpenWorld(%q) gave %q, %v; want %q", ref, got, err, want)
	}
	return world
}

func TestLocalWorlds(t *testing.T) {
	dir := tree(t, "w/world.zstar", "w/room/world.zstar", "w/room/a", "w/empty/a", "w/a:b#c", "outside")
	f := offline(t, Options{})
	first := wantWorld(t, f, User(dir), "w", "w/world.zstar")
	if first.Requester.origin.Folder != filepath.Join(dir, "w") || first.Path != filepath.Join(dir, "w", worldFile) {
		t.Errorf("got %+v", first)
	}
	wantWorld(t, f, User(dir), "w/a:b#c", "w/a:b#c")
	room := wantWorld(t, f, first.Requester, "room/", "w/room/world.zstar")
	wantData(t, f, room.Requester, "a", "w/room/a")
	wantWorld(t, f, room.Requester, pinned("..", "w/world.zstar"), "w/world.zstar")
	for ref, cause := range map[string]string{"../../outside": "not allowed", "../empty": "has no world.zstar", pinned("a", ""): "does not match"} {
		_, err := f.OpenWorld(t.Context(), room.Requester, ref)
		wantError(t, ref, err, cause)
	}
}

func TestWebWorlds(t *testing.T) {
	f, user := offline(t, Options{}), User(t.TempDir())
	for _, ref := range []string{"http://private.test/w/", "http://private.test/w?to=/w/"} {
		world := wantWorld(t, f, user, ref, "private.test/w/world.zstar")
		if world.Requester.Zone() != Private || wantData(t, f, world.Requester, "a", "private.test/w/a").Foreign {
			t.Errorf("got %+v", world)
		}
	}
}

func TestWebWorldStreams(t *testing.T) {
	f := newNetwork(t, func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, strings.Repeat("next\n", 10))
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	}).fetcher(Options{MaxBytes: 10})
	world, err := f.OpenWorld(t.Context(), Requester{}, "http://public.test/live")
	if err != nil {
		t.Fatal(err)
	}
	defer world.Body.Close()
	if _, err := io.ReadFull(world.Body, make([]byte, 50)); err != nil {
		t.Error(err)
	}
}
