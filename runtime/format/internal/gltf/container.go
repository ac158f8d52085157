package gltf

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/zstar-go/zstar/runtime/format/internal/load"
)

// IsBinary reports whether data is a GLB file.
func IsBinary(data []byte) bool { return bytes.HasPrefix(data, []byte("glTF")) }

// IsText reports whether text is a JSON object.
func IsText(text []byte) bool { return bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) }

// splitGLB returns a GLB file's JSON and binary chunks.
func splitGLB(data []byte) (text, bin []byte, err error) {
	const header, chunkHeader = 12, 8
	number := func(at int) int64 { return int64(binary.LittleEndian.Uint32(data[at:])) }
	switch {
	case len(data) >= header && number(4) != 2:
		return nil, nil, errors.New("byte 4: only version 2 of GLB is read")
	case len(data) < header || number(8) > int64(len(data)):
		return nil, nil, fmt.Errorf("byte %d: the GLB file is cut short", len(data))
	}
	for at := header; at+chunkHeader <= len(data) && int64(at) < number(8); {
		start := at + chunkHeader
		if number(at) > int64(len(data)-start) {
			return nil, nil, fmt.Errorf("byte %d: a chunk runs past the end of the file", at)
		}
		chunk := data[start:][:number(at)]
		if kind := string(data[at+4 : start]); kind == "JSON" && text == nil {
			text = chunk
		} else if kind == "BIN\x00" && bin == nil {
			bin = chunk
		}
		at = start + len(chunk)
	}
	if text == nil {
		return nil, nil, errors.New("byte 12: the GLB file has no JSON chunk")
	}
	return load.Text(bytes.TrimRight(text, "\x00")), bin, nil
}

func decode(job *load.Job, name string, text []byte) (*document, error) {
	at := func(offset int) load.Place {
		return load.Place{Name: name, Line: 1 + bytes.Count(text[:min(offset, len(text))], []byte("\n"))}
	}
	if offset, err := weigh(job, text); err != nil {
		return nil, at(offset).Wrap(err)
	}
	var doc document
	err := json.Unmarshal(text, &doc)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		if int(syntax.Offset) >= len(text) {
			return nil, at(len(text)).Errorf("the JSON is cut short")
		}
		return nil, at(int(syntax.Offset)).Errorf("invalid JSON at byte %d", syntax.Offset)
	}
	// A wrong value may have stopped the decoder before it came to the version.
	if err != nil && doc.Asset.Version == "" {
		var start struct{ Asset struct{ Version string } }
		_ = json.Unmarshal(text, &start)
		doc.Asset = start.Asset
	}
	if doc.Asset.Version == "" {
		return nil, fmt.Errorf("%s: asset.version: missing, so this is not a glTF file", name)
	} else if !strings.HasPrefix(doc.Asset.Version+".", "2.") {
		return nil, fmt.Errorf("%s: asset.version: only version 2 of glTF is read", name)
	}
	if err != nil {
		path, needed := wrongValue(text, reflect.TypeFor[document]())
		return nil, fmt.Errorf("%s: %s: expected %s", name, strings.TrimPrefix(path, "."), describe(needed))
	}
	return &doc, nil
}

// weigh refuses JSON that would swell when decoded, where two bytes can ask for a
// whole node. Entries are the objects, and the elements of the top-level lists.
func weigh(job *load.Job, text []byte) (offset int, err error) {
	maxEntries, maxValues := 3*job.Limits.Objects, 16*job.Limits.Objects
	depth, entries, values := 0, 0, 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case '{':
			entries++
			depth++
		case '[':
			depth++
		case '}', ']':
			depth--
		case ',':
			if values++; depth == 2 {
				entries++
			}
		default:
			continue
		}
		switch {
		case depth > job.Limits.Nesting:
			return i, job.TooDeep()
		case entries > maxEntries:
			return i, load.Limit("%d JSON objects and list entries", maxEntries)
		case values > maxValues:
			return i, load.Limit("%d JSON values", maxValues)
		}
	}
	return 0, nil
}
