package source

import (
	"bytes"
	"errors"
	"go/token"
	"path"
	"strings"

	"golang.org/x/mod/modfile"
)

// findModule fills in what the unit's go.mod says of it.
func (u *unit) findModule(files map[string][]byte) {
	top, below, vendored := strings.Cut("/"+u.dir, "/vendor/")
	if u.vendored = vendored; vendored {
		u.module, u.path = path.Clean("./"+top), below
		u.goVersion = vendoredVersion(files[path.Join(u.module, "vendor/modules.txt")], u.path)
		return
	}
	for dir, below := u.dir, ""; ; dir, below = path.Dir(dir), path.Join(path.Base(dir), below) {
		if data, ok := files[path.Join(dir, "go.mod")]; ok {
			u.module = dir
			u.readModule(data, below)
			return
		}
		if dir == path.Dir(dir) {
			return
		}
	}
}

// readModule reads the go.mod of a unit that is at some path below it.
func (u *unit) readModule(data []byte, below string) {
	mod, err := modfile.ParseLax(path.Join(u.module, "go.mod"), bytes.TrimPrefix(data, byteOrderMark), nil)
	if list, ok := errors.AsType[modfile.ErrorList](err); ok {
		u.syntax.Add(token.Position{Filename: list[0].Filename, Line: list[0].Pos.Line}, list[0].Err.Error())
	}
	if err == nil && mod.Module != nil {
		u.path = path.Join(mod.Module.Mod.Path, below)
	}
	if err == nil && mod.Go != nil {
		u.goVersion = "go" + mod.Go.Version
	}
}

// vendoredVersion returns the version of Go that vendor/modules.txt gives a package. There
// a module has a line "# PATH VERSION", perhaps "## explicit; go 1.21", and a line for each package.
func vendoredVersion(modules []byte, pkg string) string {
	version := ""
	for line := range strings.Lines(string(modules)) {
		line = strings.TrimSpace(line)
		switch notes, isNotes := strings.CutPrefix(line, "## "); {
		case line == pkg:
			return version
		case strings.HasPrefix(line, "# "):
			version = "go1.16" // as go build assumes
		case isNotes:
			for note := range strings.SplitSeq(notes, ";") {
				if number, ok := strings.CutPrefix(strings.TrimSpace(note), "go "); ok {
					version = "go" + number
				}
			}
		}
	}
	return ""
}
