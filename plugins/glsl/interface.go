package glsl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zstar-go/zstar/runtime/scene"
)

// What a shader is given. The renderer's effect.glsl declares the same.
const (
	vertexFields  = "vec3 position, vec3 normal, vec2 uv, vec4 color, vec3 origin, vec4 data"
	surfaceFields = "vec2 uv, vec3 color, float alpha, vec3 glow, float metal, float rough, vec3 normal, vec3 position, vec3 local, vec3 toEye, vec4 data"
	steadyInputs  = "vec3 iResolution, float iSampleRate, sampler2D iChannel0, sampler2D iChannel1, sampler2D iChannel2, sampler2D iChannel3"
	movingInputs  = "float iTime, float iTimeDelta, float iFrameRate, int iFrame, vec4 iMouse, vec4 iDate"
	pixelInputs   = "vec4 gl_FragCoord, bool gl_FrontFacing"
)

func fieldsOf(list string) (fields []field) {
	for declared := range strings.SplitSeq(list, ", ") {
		t, name, _ := strings.Cut(declared, " ")
		fields = append(fields, field{name, name, basicTypes()[t]})
	}
	return fields
}

func (p *parser) declareInterface() {
	structure := func(name, fields string) *typ {
		t := &typ{name: name, text: name, fields: fieldsOf(fields)}
		for _, f := range t.fields {
			t.numbers += f.typ.numbers
		}
		p.define(name, meaning{typ: t})
		return t
	}
	p.vertex, p.surface = structure("Vertex", vertexFields), structure("Surface", surfaceFields)
	input := func(name string, t *typ, use func()) {
		p.define(name, meaning{variable: &variable{name: name, text: name, typ: t, readOnly: true, use: use}})
	}
	animate := func() { p.animated = true }
	for _, f := range fieldsOf(steadyInputs) {
		input(f.name, f.typ, nil)
	}
	for _, f := range fieldsOf(movingInputs) {
		input(f.name, f.typ, animate)
	}
	for _, f := range fieldsOf(pixelInputs) {
		input(f.name, f.typ, func() { p.needsPixels(f.name) })
	}
	input("iChannelResolution", p.arrayOf(vectorOf(floatType, 3), 4), nil)
	input("iChannelTime", p.arrayOf(floatType, 4), animate)
}

// uniformDeclaration lays the author's uniforms out in one block, by the rules of std140.
func (p *parser) uniformDeclaration() {
	for base, more := p.typeSpecifier(), true; more; more = p.accept(",") {
		v := &variable{name: p.name(), text: p.newName(), typ: p.arraySuffix(base), readOnly: true}
		if given := p.scopes[0][v.name].variable; given != nil && given.typ == v.typ {
			continue // shaders from other players declare Shadertoy's
		}
		element, length := p.storable(v.typ), 1
		if element.element != nil {
			element, length = element.element, element.length
		}
		if element.scalar == nil || len(v.name) > scene.MaxName {
			p.fail("a uniform is a scalar, a vector, a matrix or an array of them, with a name of up to %d bytes", scene.MaxName)
		}
		u := scene.Uniform{Name: v.name, Scalar: element.scalar.name, Rows: element.rows, Columns: element.columns * length}
		words, alignment := 4*u.Columns, 4
		if v.typ.columns == 1 {
			words, alignment = u.Rows, []int{1, 2, 4, 4}[u.Rows-1]
		}
		u.Offset = (p.words + alignment - 1) / alignment * alignment
		if p.words = u.Offset + words; p.words > scene.MaxUniformWords {
			p.fail("the uniforms take more than the limit of %d KiB", scene.MaxUniformWords*4>>10)
		}
		if p.accept("=") {
			first := p.assignment()
			if p.need(v.typ, first.typ, "the value"); first.value == nil || slices.ContainsFunc(first.value, func(n float64) bool { return n-n != 0 }) {
				p.fail("a uniform's first value must be plain numbers")
			}
			for _, n := range first.value {
				u.Default = append(u.Default, float32(n))
			}
		}
		p.define(v.name, meaning{variable: v})
		p.uniforms, p.members = append(p.uniforms, u), p.members+v.typ.text+" "+v.text+";\n"
	}
	p.expect(";")
}

func (p *parser) program(name string) *scene.Program {
	last := p.line
	color, pixel, point := parameter{typ: vectorOf(floatType, 4), out: true}, parameter{typ: vectorOf(floatType, 2)}, parameter{typ: vectorOf(floatType, 3)}
	all := p.written["*"]
	program := &scene.Program{
		Name:    name,
		Image:   p.entry("mainImage", "out vec4 color, in vec2 at", color, pixel),
		Sky:     p.entry("mainCubemap", "out vec4 color, in vec2 at, in vec3 origin, in vec3 direction", color, pixel, point, point),
		Vertex:  p.entry("vertex", "inout Vertex v", parameter{typ: p.vertex, out: true}),
		Surface: p.entry("surface", "inout Surface s", parameter{typ: p.surface, out: true}),

		Uniforms: p.uniforms, Animated: p.animated,
		SetsAlpha: all || p.written["alpha"], SetsFinish: all || p.written["metal"] || p.written["rough"],
	}
	if program.Image == nil && program.Sky == nil && program.Vertex == nil && program.Surface == nil {
		fail(last, "the shader has no function mainImage, mainCubemap, vertex or surface")
	}
	return program
}

// entry returns all that an entry point needs, which the renderer calls as run, or nil if there is none.
func (p *parser) entry(name, signature string, parameters ...parameter) *scene.Code {
	i := slices.IndexFunc(p.functions[name], func(f *function) bool {
		return f.result == voidType && slices.EqualFunc(f.parameters, parameters, func(a, b parameter) bool { return a.typ == b.typ && a.out == b.out })
	})
	if i < 0 {
		// An image shader may well have a helper of the same name.
		if others := p.functions[name]; others != nil && (strings.HasPrefix(name, "main") || p.functions["mainImage"] == nil && len(others[0].parameters) == 1 && others[0].parameters[0].typ == parameters[0].typ) {
			fail(others[0].line, "it must be void %s(%s)", name, signature)
		}
		return nil
	}
	main, whole := p.functions[name][i], p.setup.work
	whole.calls = append(slices.Clip(whole.calls), call{main, main.line})
	sum := p.measure(&whole)
	if sum.size > maxSize || sum.cost > maxCost {
		fail(main.line, "with all that it calls, %s is past the limit of %d operations to compile, or of %d to run", name, maxSize, maxCost)
	}
	var text strings.Builder
	if p.members != "" {
		text.WriteString("layout(std140) uniform Custom {\n" + p.members + "};\n")
	}
	text.WriteString(p.globals.String())
	for _, f := range append(reached(&whole, map[*function]bool{}), &p.setup) {
		if name == "vertex" && f.pixelsOnly != nil {
			panic(*f.pixelsOnly)
		}
		text.WriteString(p.payTolls(f.definition))
	}
	var arguments []string
	for declared := range strings.SplitSeq(signature, ", ") {
		arguments = append(arguments, strings.Fields(declared)[2])
	}
	fmt.Fprintf(&text, "void run(%s) {\n%s%s(%s);\n}\n", strings.Replace(signature, "out vec4", "inout vec4", 1), &p.initialisers, main.text, strings.Join(arguments, ", "))
	if text.Len() > maxOutput {
		fail(main.line, "the shader is too large")
	}
	return &scene.Code{Text: text.String(), Cost: sum.cost, Fuelled: sum.fuelled}
}
