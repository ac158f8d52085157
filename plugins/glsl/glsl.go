// Package glsl keeps a stranger's shader from the graphics driver. It preprocesses, parses and
// checks GLSL ES 3.00, and writes it anew as GLSL 4.10: with its own names, every variable
// initialised, every index clamped, no recursion, a bounded size, and fuel for loops.
//
// One pass does all of that: each parsing function checks what it reads and returns its text.
// The renderer's effect.glsl declares what that text relies on.
package glsl

import (
	"fmt"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/zstar-go/zstar/runtime/scene"
)

const (
	maxSource = 256 << 10
	// maxTokens bounds all that macros expand to.
	maxTokens = 500_000
	// maxNesting is for statements, brackets and macros, and maxDepth for the operators of one expression.
	maxNesting, maxDepth = 128, 512
	// maxNumbers is for one variable, and maxParameters for one function or struct.
	maxNumbers, maxParameters = 16384, 128
	// maxSize bounds an entry point once its calls are inlined. A driver cannot be interrupted
	// while it compiles, and a software rasteriser takes some seconds over this much.
	maxSize = 40_000
	// maxOutput is the bytes of translated text.
	maxOutput = 4 << 20
)

// fault is the first thing that is wrong with a shader. Parsing panics with it.
type fault struct {
	line int
	text string
}

func fail(line int, format string, args ...any) { panic(fault{line, fmt.Sprintf(format, args...)}) }

// Translate checks a shader and writes it anew. An error starts with the file's name and line.
func Translate(name string, source []byte) (program *scene.Program, err error) {
	defer func() {
		switch f := recover().(type) {
		case nil:
		case fault:
			program, err = nil, fmt.Errorf("%s:%d: %s", name, f.line, f.text)
		default:
			panic(f)
		}
	}()
	if len(source) > maxSource {
		return nil, fmt.Errorf("%s is larger than the limit of %d KiB for a shader", name, maxSource>>10)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), source)
	if err != nil {
		return nil, err
	}
	p := newParser(preprocess(lex(string(text))))
	for p.peek().kind != end {
		p.topLevel()
	}
	return p.program(name), nil
}
