package main

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"text/template"

	"github.com/spf13/cobra"
)

//go:embed starters
var starters embed.FS

// nextSteps says, for each kind of starter, how to run it.
var nextSteps = map[string]string{
	"plugin": "zstar .          # it reloads whenever you save",
	"script": "zstar NAME.tengo # it reloads whenever you save",
	"server": "go run .         # and open the URL that it prints with zstar",
}

func newCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "new plugin|script|server NAME",
		Short: "Write a starter, with a test, into the new folder NAME",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 || nextSteps[args[0]] == "" {
				return errors.New("say what to make and its name, as in: zstar new plugin hop")
			}
			if packageName(args[1]) == "" {
				return fmt.Errorf("%q makes no Go package name: start it with a letter, and avoid Go's keywords", filepath.Base(args[1]))
			}
			return nil
		},
		RunE: action(func(_ *cobra.Command, args []string) error {
			kind, dir, name := args[0], args[1], packageName(args[1])
			if err := writeStarter(kind, dir, name); err != nil {
				return err
			}
			fmt.Printf("Made %s. In that folder:\n\n    go test\n    %s\n", dir, strings.ReplaceAll(nextSteps[kind], "NAME", name))
			return nil
		}),
	}
	cmd.AddCommand(&cobra.Command{
		Use:   "sdk FOLDER",
		Short: "Have the Go module in FOLDER use this zstar's SDK, as after a clone or an upgrade",
		Args:  cobra.ExactArgs(1),
		RunE:  action(func(_ *cobra.Command, args []string) error { return useSDK(args[0]) }),
	})
	return cmd
}

var notInName = regexp.MustCompile(`[^a-z0-9]`)

// packageName returns the Go package for a folder, or "" if there can be none.
func packageName(dir string) string {
	name := notInName.ReplaceAllString(strings.ToLower(filepath.Base(dir)), "")
	if !token.IsIdentifier(name) || name == "main" || name == "init" {
		return ""
	}
	return name
}

func writeStarter(kind, dir, name string) error {
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return fmt.Errorf("%s exists already, and is not empty", dir)
	}
	// A bare module name could be that of a standard package.
	files := map[string][]byte{"go.mod": []byte("module example.com/" + name + "\n"), ".gitignore": []byte("/" + sdkLink + "\n")}
	templates, err := template.New("").Delims("«", "»").ParseFS(starters, path.Join("starters", kind, "*"))
	if err != nil {
		return err
	}
	for _, t := range templates.Templates() {
		var text bytes.Buffer
		if err := t.Execute(&text, name); err != nil {
			return err
		}
		files[strings.ReplaceAll(strings.TrimSuffix(t.Name(), ".txt"), "NAME", name)] = text.Bytes()
	}
	for file, data := range files {
		if err := writeFile(filepath.Join(dir, file), data); err != nil {
			return err
		}
	}
	return useSDK(dir)
}

// writeFile writes a file, and the folders above it.
func writeFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o666)
}
