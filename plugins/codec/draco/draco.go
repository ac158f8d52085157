// Package draco is the guest that decodes Draco meshes with their makers' library. That is
// C++ reading strangers' bytes, so nothing but Start may run in the client's own process.
package draco

// Each release of the library has another file name, so a program that is to run on
// other systems takes its own copy, with the tag staticdraco.

/*
#cgo !staticdraco pkg-config: draco
#cgo staticdraco LDFLAGS: -l:libdraco.a
#cgo CXXFLAGS: -std=c++17
#include "decode.h"
*/
import "C"

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"
	"unsafe"

	"github.com/zstar-go/zstar/plugins/sandbox"
	"github.com/zstar-go/zstar/runtime/decoder"
	"github.com/zstar-go/zstar/runtime/format/pipe"
)

// Kind is the name under which sandbox.Main must be given Serve.
const Kind = "draco"

// Start starts a confined guest, for format.Options.
func Start() (decoder.Guest, error) {
	process, err := sandbox.Start(Kind, sandbox.Limits{})
	if err != nil {
		return nil, err
	}
	return process, nil
}

// Serve answers the client until it hangs up.
func Serve(client io.ReadWriter) error {
	for {
		var request pipe.Request
		if err := binary.Read(client, decoder.Order, &request); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		attributes, data := make([]pipe.Attribute, request.Attributes), make([]byte, request.Size)
		if err := binary.Read(client, decoder.Order, attributes); err != nil {
			return err
		}
		if _, err := io.ReadFull(client, data); err != nil {
			return err
		}
		answer, refusal := decode(data, attributes, request.Most)
		if err := decoder.WriteAnswer(client, answer, refusal); err != nil {
			return err
		}
	}
}

func decode(data []byte, attributes []pipe.Attribute, most uint32) ([]byte, error) {
	var reason [200]C.char
	g := C.draco_decode((*C.char)(start(data)), C.size_t(len(data)), &reason[0], C.size_t(len(reason)))
	if g == nil {
		return nil, fmt.Errorf("the Draco data is damaged or cut short (%s)", strings.TrimSuffix(C.GoString(&reason[0]), "."))
	}
	defer C.draco_free(g)
	counts := pipe.Counts{Vertices: uint32(C.draco_vertices(g)), Triangles: uint32(C.draco_triangles(g))}
	answer, err := binary.Append(nil, decoder.Order, counts)
	if err != nil || max(counts.Vertices, counts.Triangles) > most {
		return answer, err
	}
	// extend makes room for some values at the end of the answer.
	extend := func(count, size uint32) unsafe.Pointer {
		at := len(answer)
		answer = append(answer, make([]byte, int(count)*int(size))...)
		return start(answer[at:])
	}
	C.draco_copy_triangles(g, extend(counts.Triangles, pipe.TriangleBytes))
	for _, a := range attributes {
		if C.draco_copy_attribute(g, C.uint32_t(a.ID), C.uint32_t(a.ComponentType), C.uint32_t(a.Components), extend(counts.Vertices, a.Bytes)) == 0 {
			return nil, fmt.Errorf("the Draco data has no attribute %d that fits its accessor", a.ID)
		}
	}
	return answer, nil
}

func start(data []byte) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(data)) }
