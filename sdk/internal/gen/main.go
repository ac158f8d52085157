// Gen writes what follows from the table of messages: the SDK's typed calls, reads and
// hooks, their twins for scripts, and the reference page. Run it with "make generate".
package main

import (
	"fmt"
	"go/format"
	"log"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zstar-go/zstar/builtin"
	"github.com/zstar-go/zstar/runtime/client"
)

//go:generate go run . ../../..

const (
	sdkPath   = "github.com/zstar-go/zstar/sdk"
	readsNote = `
// A handler reads the committed scene plus its server's batch so far. A hook
// reads the committed scene plus its own writes. Each read is a round trip to the
// client, so use ReadPoses for many objects.
`
	hooksNote = `
// Only the primary server's plugins and the user's own get input, and never what
// is typed into the console. Input hooks run just before the frame hooks.
`
)

func main() {
	files, err := generate()
	if err != nil {
		log.Fatal(err)
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := os.WriteFile(filepath.Join(os.Args[1], name), files[name], 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// generate returns each file by its path from the module's root.
func generate() (map[string][]byte, error) {
	session := builtin.New(builtin.Options{Client: client.Options{Headless: true}})
	defer session.Client.Close()
	table := session.Client.Table()
	files := map[string][]byte{"docs/messages.md": reference(table)}
	for _, file := range []goFile{
		{path: "sdk/calls.go", imports: []string{sdkPath + "/wire"}, body: hostCalls.methods(table.Commands)},
		{path: "sdk/server/calls.go", imports: []string{sdkPath, sdkPath + "/wire"}, body: serverCalls.methods(table.Commands)},
		{
			path: "sdk/read.go", imports: []string{sdkPath + "/guest"},
			body: readsNote + resultTypes(table.Queries) + readMethods(table.Queries, "h *Host", "link(h).Query"),
		},
		{path: "sdk/input.go", body: hooksNote + hookMethods(table.Events)},
		{path: "sdk/plugintest/read.go", imports: []string{sdkPath, sdkPath + "/guest"}, body: readMethods(table.Queries, "r reader", "r.query")},
		{
			path: "plugins/script/table.go", imports: []string{"github.com/d5/tengo/v2", sdkPath + "/guest", sdkPath + "/wire"},
			body: scriptFunctions(table),
		},
	} {
		source, err := file.source()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file.path, err)
		}
		files[file.path] = source
	}
	return files, nil
}

// goFile is a file to write. In its body, $ stands for the qualifier of the SDK's names.
type goFile struct {
	path, body string
	imports    []string
}

func (f goFile) source() ([]byte, error) {
	name, qualifier := path.Base(path.Dir(f.path)), "sdk."
	if name == "sdk" {
		qualifier = ""
	}
	source := "// Code generated from the table of messages by sdk/internal/gen. DO NOT EDIT.\n\npackage " + name + "\n\n"
	if len(f.imports) > 0 {
		source += "import (\n\"" + strings.Join(f.imports, "\"\n\"") + "\"\n)\n"
	}
	return format.Source([]byte(source + strings.ReplaceAll(f.body, "$", qualifier)))
}
