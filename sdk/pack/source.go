package pack

import (
	"bytes"
	"errors"
	"go/build"
	"go/parser"
	"go/token"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// source is a file of Go.
type source struct {
	name string
	data []byte
	// pkg is "" if the package clause cannot be read.
	pkg             string
	imports, embeds []string
	// builds is true if a client on some platform would compile it.
	builds bool
}

func isTest(name string) bool { return strings.HasSuffix(name, "_test.go") }

// sources returns the Go files in a folder, but for tests.
func (p *packer) sources(dir string) (found []source) {
	entries, _ := fs.ReadDir(p.files, dir) // a missing package is for the client to report
	for _, entry := range entries {
		if name := entry.Name(); path.Ext(name) == ".go" && !isTest(name) && !Hidden(name) {
			found = append(found, p.source(path.Join(dir, name)))
		}
	}
	return found
}

// withoutServer returns the files that a client may compile, and that are not of package main.
func withoutServer(sources []source) []source {
	hasMain := slices.ContainsFunc(sources, func(s source) bool { return s.pkg == "main" })
	// A broken file goes to the client, which explains it, unless it may be the server's.
	return slices.DeleteFunc(sources, func(s source) bool { return !s.builds || s.pkg == "main" || s.pkg == "" && hasMain })
}

// pluginAmong returns the files of the first package that has a plugin's Init, or nil.
func pluginAmong(sources []source) []source {
	entry := slices.IndexFunc(sources, func(s source) bool { return initFunc.Match(s.data) })
	if entry < 0 {
		return nil
	}
	name := sources[entry].pkg
	return slices.DeleteFunc(slices.Clone(sources), func(s source) bool { return s.pkg != name && s.pkg != "" && name != "" })
}

// source reads a file as go build does.
func (p *packer) source(name string) (s source) {
	if s, ok := p.parsed[name]; ok {
		return s
	}
	defer func() { p.parsed[name] = s }()
	s.name = name
	info, err := fs.Stat(p.files, name)
	if err == nil {
		s.data, err = p.read(name)
	}
	if errors.Is(err, ErrTooLarge) {
		p.err = err
	}
	if err != nil {
		return s
	}
	if file, _ := parser.ParseFile(token.NewFileSet(), name, s.data, parser.PackageClauseOnly); file != nil {
		s.pkg = file.Name.Name
	}
	// This context sees a folder that holds the one file.
	context := build.Context{
		Compiler: "gc", ReleaseTags: build.Default.ReleaseTags,
		IsDir:    func(string) bool { return true },
		ReadDir:  func(string) ([]fs.FileInfo, error) { return []fs.FileInfo{namedInfo{info, path.Base(name)}}, nil },
		OpenFile: func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(s.data)), nil },
	}
	for _, platform := range platforms {
		context.GOOS, context.GOARCH, _ = strings.Cut(platform, "/")
		if pkg, _ := context.ImportDir("plugin", 0); len(pkg.GoFiles) > 0 {
			s.imports, s.embeds, s.builds = pkg.Imports, pkg.EmbedPatterns, true
			break
		}
	}
	return s
}

// platforms are those that clients run on.
var platforms = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

// namedInfo gives a file the name of the symbolic link that leads to it.
type namedInfo struct {
	fs.FileInfo
	name string
}

func (i namedInfo) Name() string { return i.name }
