package asset

import (
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Use says what a file is wanted for. A world may name files that it must not learn the
// content of. Most formats prove what they are by their content, so nothing else can pass
// for them. Buffers and scripts do not, and have rules of their own.
type Use int

// The uses.
const (
	// Asset is a mesh, a picture, a sound or a plugin.
	Asset Use = iota
	// Buffer is a glTF file's headerless bytes.
	Buffer
	// Script is Tengo, which many configuration files are too.
	Script
	// Shader is code that proves itself by its content.
	Shader
)

// bufferExtensions are those that the glTF specification gives.
var bufferExtensions = []string{".bin", ".glbin", ".glbuf"}

// checkBuffer says why the glTF file that r stands for may not use t as a buffer.
func (r Requester) checkBuffer(t target) error {
	sameOrigin := r.foundIn == t.kind
	switch t.kind {
	case inData, inStd, elsewhere:
		return nil
	case onWeb:
		ownServer := !r.foreign && hostPort(t.url) == r.origin.Host
		sameOrigin = sameOrigin && originOf(r.base) == originOf(t.url) || ownServer
	}
	if !sameOrigin {
		return forbid("a buffer must have the same origin as its glTF file")
	}
	if t.kind == onDisk && !slices.Contains(bufferExtensions, diskExtension(t.name)) {
		return forbid("the name of a buffer on disk must end in %s", strings.Join(bufferExtensions, ", "))
	}
	return nil
}

// checkScript says why a file, which r named as t, may not be run as a script.
func (r Requester) checkScript(t target, file File) error {
	if !file.Foreign || r.user || t.pin != "" || t.kind == inData || t.kind == inStd || file.Extension() == ".tengo" {
		return nil
	}
	return forbid("a script from disk or from another origin needs a name that ends in .tengo, or a #sha256= pin")
}

// Extension returns the lower-case extension of the file that was really read, after any
// redirects and symbolic links.
func (f File) Extension() string {
	if f.Path != "" {
		return diskExtension(f.Path)
	}
	name := f.URL
	if u, err := url.Parse(name); err == nil && !strings.Contains(name, "!/") {
		name = u.Path
	}
	return strings.ToLower(path.Ext(name))
}

func diskExtension(name string) string {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		name = target
	}
	return strings.ToLower(filepath.Ext(name))
}

// ForeignError is a failure that depends on the content of a foreign file; see
// File.Foreign. A server may be told that it happened, but not what it is.
type ForeignError struct{ error }

// Unwrap returns the cause.
func (e ForeignError) Unwrap() error { return e.error }

func foreignIf(foreign bool, err error) error {
	if foreign && err != nil {
		return ForeignError{err}
	}
	return err
}
