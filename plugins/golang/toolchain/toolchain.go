// Package toolchain compiles a Go plugin to WebAssembly with the installed go command.
//
// It builds a module of its own in a temporary folder, which requires the plugin's and the SDK.
// Whatever go must see differently in the plugin's files goes in an overlay, so none of them is written.
package toolchain

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/zstar-go/zstar/plugins/golang/internal/source"
	"github.com/zstar-go/zstar/plugins/wasm"
	"github.com/zstar-go/zstar/runtime/asset"
)

// Job says what to compile.
type Job struct {
	// Code is a .go file, a folder or a zip.
	Code asset.Code
	// Package names the package whose Init runs. If empty, it is the only one that has an Init.
	Package string
	// SDK has zstar's own module, of which the folder sdk is used.
	SDK fs.FS
}

// build is a Job in progress.
type build struct {
	// dir is the temporary module, and root is the plugin's.
	dir, root string
	// overlay gives for a path the file that go is to read in its place, or "" for none.
	overlay map[string]string
	// err is the first failure to write.
	err error
}

// Build returns the plugin as a module.
func Build(ctx context.Context, job Job) ([]byte, error) {
	tool, err := exec.LookPath("go")
	if err != nil {
		return nil, errors.New("compiling a plugin needs the Go toolchain, and there is no go command on the PATH; install it from https://go.dev/dl/, or run the plugin as source, which needs none")
	}
	if wasm.Accepts(job.Code.Files) {
		return nil, errors.New("it is compiled already")
	}
	entry, err := source.FindEntry(job.Code.Files, job.Package)
	if err != nil {
		return nil, err
	}
	b := &build{overlay: map[string]string{}}
	if b.dir, err = os.MkdirTemp("", "zstar-build"); err != nil {
		return nil, err
	}
	defer os.RemoveAll(b.dir)
	top, err := b.locate(job.Code)
	if err != nil {
		return nil, err
	}
	b.isolate(job.Code, entry, top)
	if err := b.writeModule(job.SDK, entry.Name, filepath.Join(top, entry.Dir)); err != nil {
		return nil, err
	}
	return b.run(ctx, tool)
}

func (b *build) write(name string, data []byte) (written string) {
	written = filepath.Join(b.dir, name)
	if b.err == nil {
		b.err = errors.Join(os.MkdirAll(filepath.Dir(written), 0o777), os.WriteFile(written, data, 0o666))
	}
	return written
}

// replace has go see other content in a file.
func (b *build) replace(file string, data []byte) {
	b.overlay[file] = b.write(filepath.Join("overlay", strconv.Itoa(len(b.overlay)), filepath.Base(file)), data)
}

// locate returns the folder on disk that the names of the code's files start from.
func (b *build) locate(code asset.Code) (top string, err error) {
	switch {
	case code.Path != "" && code.Bundle == nil:
		return filepath.EvalSymlinks(filepath.Dir(code.Path))
	case code.Path != "" && code.Data == nil:
		return filepath.EvalSymlinks(code.Path)
	}
	for name, data := range code.Files {
		b.write(filepath.Join("unpacked", name), data)
	}
	return filepath.Join(b.dir, "unpacked"), b.err
}

var buildLine = regexp.MustCompile(`(?m)^//go:build `)

// isolate makes the plugin's package one that go can import, as a client would read it: alone in
// its folder, and not called main.
func (b *build) isolate(code asset.Code, entry *source.Entry, top string) {
	single := code.Bundle == nil
	for _, name := range entry.Others {
		b.overlay[filepath.Join(top, name)] = ""
	}
	if single {
		siblings, _ := os.ReadDir(top) // go will say if it cannot be read
		for _, sibling := range siblings {
			if path.Ext(sibling.Name()) == ".go" {
				b.overlay[filepath.Join(top, sibling.Name())] = ""
			}
		}
	}
	for name, clause := range entry.Clauses {
		text := bytes.Clone(bytes.TrimPrefix(code.Files[name], byteOrderMark))
		if entry.Name == "main" {
			text[clause] = 'M'
		}
		if single { // it is the plugin whatever it is constrained to
			copy(text, buildLine.ReplaceAll(text[:clause], []byte("//go build ")))
		}
		b.replace(filepath.Join(top, name), text)
	}
}

var byteOrderMark = []byte("\ufeff")

func (b *build) run(ctx context.Context, tool string) ([]byte, error) {
	overlay, err := json.Marshal(map[string]any{"Replace": b.overlay})
	if b.write("overlay.json", overlay); err != nil || b.err != nil {
		return nil, errors.Join(err, b.err)
	}
	cmd := exec.CommandContext(ctx, tool, "build", "-mod=mod", "-overlay=overlay.json", "-trimpath", "-buildvcs=false",
		"-ldflags=-s -w -checklinkname=0", "-o", "plugin.wasm", ".")
	cmd.Dir = b.dir
	cmd.Env = append(cmd.Environ(), "GOOS=wasip1", "GOARCH=wasm", "CGO_ENABLED=0", "GOWORK=off", "GO111MODULE=on")
	if output, err := cmd.CombinedOutput(); err != nil && len(output) > 0 {
		return nil, errors.New(b.tidy(string(output)))
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", tool, err)
	}
	module, err := os.ReadFile(filepath.Join(b.dir, "plugin.wasm"))
	if module = wasm.Stamp(module); len(module) > wasm.MaxSize {
		return nil, fmt.Errorf("the module would have %d bytes, and a client's limit is %d MiB", len(module), wasm.MaxSize>>20)
	}
	return module, err
}

var leadingFile = regexp.MustCompile(`(?m)^\s*(\S.*?\.go):\d`)

// tidy has go's errors name the plugin's files from the top of its module.
func (b *build) tidy(output string) string {
	originals := map[string]string{}
	for original, copied := range b.overlay {
		originals[copied] = original
	}
	var lines []string
	for line := range strings.Lines(output) {
		if found := leadingFile.FindStringSubmatch(line); found != nil {
			file := found[1]
			if !filepath.IsAbs(file) {
				file = filepath.Join(b.dir, file)
			}
			if name, err := filepath.Rel(b.root, cmp.Or(originals[file], file)); err == nil && filepath.IsLocal(name) {
				line = strings.Replace(line, found[1], filepath.ToSlash(name), 1)
			}
		}
		if !strings.HasPrefix(line, "# ") {
			lines = append(lines, line)
		}
	}
	return strings.TrimSpace(strings.Join(lines, ""))
}
