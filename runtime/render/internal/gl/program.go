package gl

import (
	"fmt"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
)

// Source is the text of a program. Geometry may be empty.
type Source struct {
	Name                       string
	Vertex, Geometry, Fragment string
	// Custom is true if a world wrote part of it.
	Custom bool
	// Samplers names the sampler that reads each texture unit.
	Samplers [Units]string
}

// Program is a linked shader.
type Program struct {
	dev      *Device
	id       uint32
	uniforms map[string]int32
	// Err is why the driver refused it, or nil.
	Err error
}

// customBinding is that of a uniform block called Custom. Any other has 0.
const customBinding = 1

// NewProgram compiles a program. A failure is left for the device's Err too, unless a world wrote part of it.
func (d *Device) NewProgram(s *Source) *Program {
	p := &Program{dev: d, id: gl.CreateProgram(), uniforms: map[string]int32{}}
	var log string
	for kind, text := range map[uint32]string{gl.VERTEX_SHADER: s.Vertex, gl.GEOMETRY_SHADER: s.Geometry, gl.FRAGMENT_SHADER: s.Fragment} {
		if text == "" {
			continue
		}
		shader := gl.CreateShader(kind)
		source, free := gl.Strs(text + "\x00")
		gl.ShaderSource(shader, 1, source, nil)
		free()
		gl.CompileShader(shader)
		log += infoLog(shader, gl.GetShaderInfoLog)
		gl.AttachShader(p.id, shader)
		gl.DeleteShader(shader)
	}
	gl.LinkProgram(p.id)
	var linked int32
	if gl.GetProgramiv(p.id, gl.LINK_STATUS, &linked); linked == gl.FALSE {
		p.Err = fmt.Errorf("%s cannot compile the %s shader: %s", d.Name, s.Name, log+infoLog(p.id, gl.GetProgramInfoLog))
		if d.err == nil && !s.Custom {
			d.err = p.Err
		}
		return p
	}
	if block := gl.GetUniformBlockIndex(p.id, gl.Str("Custom\x00")); block != gl.INVALID_INDEX {
		gl.UniformBlockBinding(p.id, block, customBinding)
	}
	for unit, name := range s.Samplers {
		gl.Uniform1i(p.uniform(name), int32(unit))
	}
	return p
}

func infoLog(id uint32, get func(uint32, int32, *int32, *uint8)) string {
	var length int32
	log := make([]byte, 2048)
	get(id, int32(len(log)), &length, &log[0])
	return string(log[:length])
}

// Free deletes the program.
func (p *Program) Free() { gl.DeleteProgram(p.id) }

func (p *Program) use() {
	if changes(&p.dev.bound.program, p) {
		gl.UseProgram(p.id)
	}
}

// uniform starts using the program, and returns the place of one of its uniforms.
func (p *Program) uniform(name string) int32 {
	p.use()
	at, known := p.uniforms[name]
	if !known {
		at = gl.GetUniformLocation(p.id, gl.Str(name+"\x00"))
		p.uniforms[name] = at
	}
	return at
}

// Set sets a vec4 or an array of them, if the program has it.
func (p *Program) Set(name string, values ...mgl32.Vec4) {
	if at := p.uniform(name); at >= 0 {
		gl.Uniform4fv(at, int32(len(values)), &values[0][0])
	}
}

// SetInts sets an ivec4, if the program has it.
func (p *Program) SetInts(name string, x, y, z, w int) {
	gl.Uniform4i(p.uniform(name), int32(x), int32(y), int32(z), int32(w))
}
