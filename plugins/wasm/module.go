// Package wasm runs plugins that are WebAssembly modules, with wazero. One guest compiles a module to
// machine code, and another runs it. There the module speaks the guest protocol itself, as
// docs/wasm.md describes, and this package gives it a pipe, a clock and little else.
package wasm

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/sdk/guest"
)

// MaxSize is the size in bytes of the largest module that is accepted.
const MaxSize = 32 << 20

// A module starts with the magic number, and the version of the binary format.
const magic, formatVersion = "\x00asm", "\x01\x00\x00\x00"

// versionSection names the custom section that holds a module's guest.Version, in decimal.
const versionSection = "zstar"

// Stamp appends to a module the section that says which version of the guest protocol it speaks.
func Stamp(module []byte) []byte {
	content := fmt.Appendf(nil, "%c%s%d", len(versionSection), versionSection, guest.Version)
	return append(binary.AppendUvarint(append(module, 0), uint64(len(content))), content...)
}

// Accepts reports whether a plugin is a module, or a zip or folder that has one and no Go source.
// So a module that is built into its source's folder changes nothing.
func Accepts(files map[string][]byte) bool {
	for name, data := range files {
		if path.Ext(name) == ".go" && !bytes.HasPrefix(data, []byte(magic)) {
			return false
		}
	}
	return len(modulesAmong(files)) > 0
}

// modulesAmong goes by content. It counts a .wasm file that has lost its start too, so that the error fits it.
func modulesAmong(files map[string][]byte) (names []string) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		data := files[name]
		if bytes.HasPrefix(data, []byte(magic)) || path.Ext(name) == ".wasm" && !bytes.Contains(data[:min(len(data), 4096)], []byte("package ")) {
			names = append(names, name)
		}
	}
	return names
}

// Sources returns the one module among a plugin's files, unless it is plainly of no use.
func Sources(code asset.Code) (map[string][]byte, error) {
	name, _, err := findModule(code.Files)
	if err != nil {
		return nil, err
	}
	return map[string][]byte{name: code.Files[name]}, nil
}

// findModule checks what can be checked without compiling, and returns the module's custom sections by name.
func findModule(files map[string][]byte) (name string, custom map[string][]byte, err error) {
	names := modulesAmong(files)
	if len(names) != 1 {
		return "", nil, fmt.Errorf("a plugin is one WebAssembly module, and this has %d: %.200s", len(names), strings.Join(names, ", "))
	}
	if custom, err = customSections(files[names[0]]); err != nil {
		return "", nil, err
	}
	text, stamped := custom[versionSection]
	switch version, err := strconv.ParseUint(string(text), 10, 32); {
	case !stamped:
		return "", nil, fmt.Errorf("the module is not a zstar plugin, or has lost its end: it has no custom section %q; make it with zstar build", versionSection)
	case err != nil || version == 0:
		return "", nil, fmt.Errorf("the module is damaged: its section %q holds %.20q, and not a version", versionSection, text)
	case version > guest.Version:
		return "", nil, fmt.Errorf("the module needs a newer zstar: it speaks version %d of the guest protocol, and this client speaks version %d", version, guest.Version)
	}
	return names[0], custom, nil
}

// customSections walks a module's sections, each of which is an ID and sized bytes. A custom one
// has the ID 0, and starts with its sized name. It returns only those that this package reads.
func customSections(module []byte) (map[string][]byte, error) {
	rest, ok := bytes.CutPrefix(module, []byte(magic+formatVersion))
	switch {
	case len(module) > MaxSize:
		return nil, fmt.Errorf("the module has %d bytes, and the limit is %d MiB", len(module), MaxSize>>20)
	case !ok && len(module) >= len(magic+formatVersion) && bytes.HasPrefix(module, []byte(magic)):
		return nil, errors.New("it is not a WebAssembly module of version 1: it is damaged, newer, or a component")
	case !ok:
		return nil, errors.New("the module is damaged: it does not start as WebAssembly does")
	}
	custom := map[string][]byte{}
	for len(rest) > 0 {
		content, after, ok := cutSized(rest[1:])
		if !ok {
			return nil, fmt.Errorf("the module is damaged: it ends inside the section at byte %d", len(module)-len(rest))
		}
		if name, value, _ := cutSized(content); rest[0] == 0 && (string(name) == versionSection || string(name) == goSection) {
			custom[string(name)] = value
		}
		rest = after
	}
	return custom, nil
}

// goSection is in every module that Go's linker writes.
const goSection = "go:buildid"

func cutSized(data []byte) (content, rest []byte, ok bool) {
	size, n := binary.Uvarint(data)
	if n <= 0 || size > uint64(len(data)-n) {
		return nil, nil, false
	}
	return data[n : n+int(size)], data[n+int(size):], true
}
