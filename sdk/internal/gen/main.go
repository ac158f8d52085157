// Gen writes what follows from the table of messages: the SDK's typed calls and
// the reference page. Run it with "make generate".
package main

import (
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/zstar-go/zstar/builtin"
	"github.com/zstar-go/zstar/runtime/client"
)

//go:generate go run . ../../..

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
	specs := session.Client.Specs()
	files := map[string][]byte{"docs/messages.md": reference(specs)}
	for _, t := range targets {
		source, err := t.source(specs)
		if err != nil {
			return nil, err
		}
		files[t.path] = source
	}
	return files, nil
}
