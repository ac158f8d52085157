package server_test

import (
	"archive/zip"
	"bytes"
	"embed"
	"errors"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/zstar-go/zstar/sdk/server"
)

const initFunc = "\nfunc Init(h *sdk.Host) error { return nil }\n"

func TestAPluginsZipHasJustWhatItNeeds(t *testing.T) {
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"m/go.mod": "\ufeffmodule example.com/game // ours\r\n",
		"m/plugin/p.go": "\ufeffpackage p\r\nimport (\n_ \"embed\"\n\"fmt\"\n\"example.com/game/rules\"\n\"example.com/game\"\n\"example.org/lib\"\n" +
			"\"github.com/zstar-go/zstar/sdk\"\n\"example.com/game/../out\"\n\"example.com/game/.hid\"\n\"example.com/gamer\"\n)\n" +
			"//go:embed \"a b.txt\" levels *.csv ../config.toml .env\nvar s string\nconst no = `\n//go:embed secret.txt\n`" + initFunc,
		"m/plugin/p_windows.go": "package p", "m/plugin/broken.go": "package p\nfunc {",
		"m/plugin/p_test.go": "package p\nimport \"example.com/game/db\"", "m/plugin/gen.go": "//go:build ignore\n\npackage main",
		"m/plugin/own.go":   "//go:build server\n\npackage p\nimport \"example.com/game/db\"",
		"m/rules/r.go":      "package rules\nimport (\"example.com/game/rules/deep\"; _ \"embed\")\n//go:embed all:data\nvar s string",
		"m/rules/deep/d.go": "package deep\nimport \"example.com/game/rules\"",
		"m/main.go":         "package main\nimport \"example.com/game/db\"", "m/half.go": "pack", "m/db/db.go": "package db\nfunc Init() {}",
		"m/vendor/example.org/lib/l.go": "package lib\nimport \"example.org/more\"", "m/vendor/example.org/more/m.go": "package more",
		"m/vendor/example.org/sql/s.go": "package sql", "m/vendor/github.com/zstar-go/zstar/sdk/s.go": "package sdk",
		"m/plugin/levels/main.go": "package main", "m/plugin/tool/main.go": "package main" + initFunc,
		"m/.hid/h.go": "package hid", "out/o.go": "package out", "m/r/r.go": "package r",
		"bare/b.go": "package b\nimport \"bare/sub\"" + initFunc, "bare/sub/s.go": "package sub", "bare/typo.go": "pakage b",
		"top.go": "package top" + initFunc,
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	for name := range strings.SplitSeq("m/config.toml,m/go.sum,m/vendor/modules.txt,m/plugin/a b.txt,m/plugin/secret.txt,m/plugin/.env,m/plugin/x.csv,"+
		"m/plugin/levels/1.txt,m/plugin/levels/_2.txt,m/plugin/levels/.3,m/plugin/levels/l_test.go,m/rules/data/_4.txt,m/rules/data/.5,m/rules/r.png,"+
		"m/plugin/A.PNG,m/plugin/art/b.obj.gz,m/plugin/key.pem,m/plugin/.c.png,m/plugin/testdata/d.png,m/plugin/tool/e.png,bare/f.wav,private.png", ",") {
		files[name] = &fstest.MapFile{}
	}
	zipped := server.ZipPlugins(files)
	for dir, want := range map[string]string{
		"m/plugin": "go.mod,plugin/A.PNG,plugin/a b.txt,plugin/art/b.obj.gz,plugin/broken.go,plugin/levels/1.txt,plugin/p.go,plugin/p_windows.go," +
			"plugin/x.csv,rules/data/_4.txt,rules/deep/d.go,rules/r.go,vendor/example.org/lib/l.go,vendor/example.org/more/m.go,vendor/modules.txt",
		"bare": "b.go,f.wav,typo.go", ".": "top.go",
	} {
		data, err := fs.ReadFile(zipped, dir)
		if err != nil {
			t.Fatal(err)
		}
		archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			t.Fatal(err)
		}
		var names []string
		for _, file := range archive.File {
			names = append(names, file.Name)
		}
		if got := strings.Join(names, ","); got != want {
			t.Errorf("%s has\n%s, want\n%s", dir, got, want)
		}
	}
	for _, dir := range []string{"m", "m/db", "m/rules", "m/plugin/tool", "m/plugin/art"} {
		if _, err := zipped.Open(dir); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s is no plugin, and gave %v", dir, err)
		}
	}
}

func TestASavedPluginIsLoadedAgainByThoseWhoHaveIt(t *testing.T) {
	dir := t.TempDir()
	save := func(name, text string) {
		name = filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	save("go.mod", "module game")
	save("a/a.go", "package a\nimport \"game/rules\""+initFunc)
	save("rules/r.go", "package rules")
	save("sub/b.go", "package b")
	r := newRig(t, "zstar", server.Options{Files: os.DirFS(dir)})
	r.Init.LoadPlugin("a", "a")
	ann, bob := r.start().join(), r.join()
	r.Do(func() {
		c := r.Clients()[1]
		c.LoadPlugin("sub/b.go#sha256=00", "pinned")
		c.Config("base=sub/")
		c.LoadPlugin("b.go", "b")
	})
	ann.want(`config "base=/"`, `loadPlugin "a" "a"`)
	bob.want(`config "base=/"`, `loadPlugin "a" "a"`, `loadPlugin "sub/b.go#sha256=00" "pinned"`, `config "base=sub/"`, `loadPlugin "b.go" "b"`)

	save("a/a_test.go", "package a")
	save("sub/b.go", "package b // saved")
	bob.want(`loadPlugin "b.go" "b"`, "next")
	r.Do(func() { r.All.Send("between") })
	save("rules/more.go", "package rules")
	ann.want("between", `loadPlugin "a" "a"`, "next")
	bob.want("between", `config "base=/"`, `loadPlugin "a" "a"`, "next", `config "base=/sub/"`)
}

//go:embed remote
var embedded embed.FS

func TestFilesWithNoTimeHaveAnETag(t *testing.T) {
	below, err := fs.Sub(embedded, "remote")
	if err != nil {
		t.Fatal(err)
	}
	made := fstest.MapFS{"remote.go": {Data: []byte("one")}, "tags.go": {Data: []byte("two")}}
	for _, files := range []fs.FS{below, made} {
		r := newRig(t, "zstar", server.Options{Files: files}).start()
		ask := func(name, tag string) *http.Response {
			req, _ := http.NewRequest("GET", "http://"+r.url.Host+"/"+name, nil)
			req.Header.Set("If-None-Match", tag)
			resp, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(req)
			if err != nil {
				t.Fatal(err)
			}
			resp.Body.Close()
			return resp
		}
		tag := ask("remote.go", "").Header.Get("ETag")
		if same, other := ask("remote.go", tag).StatusCode, ask("tags.go", tag).StatusCode; same != 304 || other != 200 {
			t.Errorf("with the ETag %s, the same file gave %d and another %d", tag, same, other)
		}
	}
}
