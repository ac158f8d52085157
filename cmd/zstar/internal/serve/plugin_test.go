//go:build unix

package serve_test

import (
	"archive/zip"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/cmd/zstartest"
)

// game is a module with a server, and a plugin that imports one of its packages.
func game(t *testing.T) string {
	return zstartest.Folder(t, map[string]string{
		"go.mod": "module example.com/game\n\ngo 1.26\n", "main.go": "package main", "db/db.go": "package db", "config.toml": "",
		"rules/rules.go": "package rules\n\nconst Word = \"first\"\n", "world.zstar": "loadPlugin plugin greet\nnext\n",
		"plugin/greet_test.go": "package greet", "plugin/a.obj": triangle,
		"plugin/greet.go": `package greet

import (
	"example.com/game/rules"
	"github.com/zstar-go/zstar/sdk"
)

func Init(h *sdk.Host) error {
	h.ChatMSG(rules.Word + " version")
	return nil
}
`})
}

var gameCommand = []string{"--", "sh", "-c", "sed 's/^/@init /' world.zstar; cat >/dev/null"}

func TestAFolderPluginIsServedWithWhatItImports(t *testing.T) {
	for _, args := range [][]string{{"."}, gameCommand} {
		_, u := start(t, game(t), args...)
		zstartest.Headless(t, t.TempDir(), u.String()).Await("first version")

		_, data := get(t, u, "plugin/")
		archive, err := zip.NewReader(strings.NewReader(data), int64(len(data)))
		if err != nil {
			t.Fatal(err)
		}
		var names []string
		for _, file := range archive.File {
			names = append(names, file.Name)
		}
		if got := fmt.Sprint(names); got != "[go.mod plugin/a.obj plugin/greet.go rules/rules.go]" {
			t.Errorf("the zip has %s", got)
		}
		if wantStatus(t, u, 404, "db", "rules"); len(args) > 1 {
			wantStatus(t, u, 404, "main.go", "db/db.go", "config.toml", "plugin/greet_test.go")
		}
	}
}

func TestAPluginThatIsNotNamedIsNotServed(t *testing.T) {
	_, u := start(t, game(t), "--", "sh", "-c", parrot)
	join(t, u).print("primary plugin", "textureSet plugin 1")
	wantStatus(t, u, 404, "plugin", "plugin/")
}

func TestASavedPluginReloadsInEveryClient(t *testing.T) {
	t.Run("program", func(t *testing.T) {
		testReload(t, gameCommand, func(url string) *zstartest.Process { return zstartest.Headless(t, t.TempDir(), url) })
	})
	t.Run("folder", func(t *testing.T) {
		display := zstartest.Display(t) // a headless client would end with the world's file
		testReload(t, []string{"."}, func(url string) *zstartest.Process {
			client := zstartest.Command(t, t.TempDir(), "--size", "64x64", url)
			client.Env = append(client.Env, display)
			return client.Start()
		})
	})
}

func testReload(t *testing.T, args []string, open func(url string) *zstartest.Process) {
	dir := game(t)
	_, u := start(t, dir, args...)
	clients := []*zstartest.Process{open(u.String()), open(u.String())}
	await := func(text string) {
		for _, client := range clients {
			client.Await(text)
		}
	}
	await("first version")
	rules := filepath.Join(dir, "rules/rules.go")
	zstartest.Write(t, rules, "package rules\n\nconst Word = oops\n")
	await("rules/rules.go:3:14: undefined: oops")
	zstartest.Write(t, rules, "package rules\n\nconst Word = \"second\"\n")
	await("second version")
}
