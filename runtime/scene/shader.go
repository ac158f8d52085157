package scene

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strings"
)

// MaxUniformWords bounds a program's uniforms, in words of four bytes. Every graphics card has room for so many.
const MaxUniformWords = 4096

// Shader is a world's program for the graphics card, and its inputs.
type Shader struct {
	// Program is nil until a file has loaded.
	Program *Program
	// Values are by the names of uniforms. Each is replaced, never edited.
	Values   map[string][]float32
	Channels [4]Ref
	// Start and FirstFrame are the scene's clock when the program arrived.
	Start      float64
	FirstFrame int
}

// Program is a shader file as the translator has written it anew. It never changes.
type Program struct {
	// Name is the file's, for errors.
	Name string
	// Each of these is nil unless the file has that entry point.
	Image, Sky, Vertex, Surface *Code
	Uniforms                    []Uniform
	// Animated is true if it reads the clock or the mouse.
	Animated bool
	// SetsAlpha and SetsFinish say whether Surface may change the alpha, and the metal or roughness.
	SetsAlpha, SetsFinish bool
}

// Code is GLSL that defines the function run.
type Code struct {
	Text string
	// Cost is the most operations in one run, apart from the fuel that it uses if it is Fuelled.
	Cost    int
	Fuelled bool
}

// Uniform is a variable in a program's block. An array's elements are further columns.
type Uniform struct {
	Name string
	// Scalar is float, int, uint or bool.
	Scalar        string
	Rows, Columns int
	// Offset is in words, and each column starts four after the last.
	Offset  int
	Default []float32
}

// Check reports whether a program that came from a guest is fit to use.
func (p *Program) Check() error {
	for _, u := range p.Uniforms {
		if u.Rows < 1 || u.Rows > 4 || u.Columns < 1 || u.Offset < 0 || max(u.Offset, u.Columns) > MaxUniformWords || u.Offset+4*(u.Columns-1)+u.Rows > MaxUniformWords {
			return errors.New("a uniform lies outside its block")
		}
	}
	for _, c := range p.codes() {
		if c.Cost < 0 || strings.ContainsFunc(c.Text, func(r rune) bool { return r == '#' || r > '~' || r < '\t' }) {
			return errors.New("its answer is not plain GLSL")
		}
	}
	return nil
}

func (p *Program) codes() []*Code {
	return slices.DeleteFunc([]*Code{p.Image, p.Sky, p.Vertex, p.Surface}, func(c *Code) bool { return c == nil })
}

// Uniform returns the one with a name, or nil.
func (p *Program) Uniform(name string) *Uniform {
	if i := slices.IndexFunc(p.Uniforms, func(u Uniform) bool { return u.Name == name }); i >= 0 {
		return &p.Uniforms[i]
	}
	return nil
}

// Block returns the content of the program's uniform block. What has no value is 0.
func (sh *Shader) Block() []uint32 {
	words := make([]uint32, 4)
	for _, u := range sh.Program.Uniforms {
		words = append(words, make([]uint32, max(0, (u.Offset+4*u.Columns+3)/4*4-len(words)))...)
		values, given := sh.Values[u.Name]
		if !given {
			values = u.Default
		}
		for i, v := range values[:min(len(values), u.Rows*u.Columns)] {
			word := &words[u.Offset+4*(i/u.Rows)+i%u.Rows]
			switch {
			case u.Scalar == "float":
				*word = math.Float32bits(v)
			case u.Scalar != "bool":
				*word = uint32(int64(max(math.MinInt32, min(float64(v), math.MaxUint32))))
			case v != 0:
				*word = 1
			}
		}
	}
	return words
}

// Bytes returns what the program counts for in a scene, or 0 for nil.
func (p *Program) Bytes() (size int64) {
	if p != nil {
		size = int64((nodeBytes + MaxName) * len(p.Uniforms))
		for _, c := range p.codes() {
			size += programBytes + codeBytes*int64(len(c.Text))
		}
	}
	return size
}

func (sh *Shader) bytes() int64 {
	if sh == nil {
		return 0
	}
	size := nodeBytes + sh.Program.Bytes()
	for name, values := range sh.Values {
		size += valueBytes(name, values)
	}
	return size
}

func valueBytes(name string, values []float32) int64 {
	return int64(nodeBytes + len(name) + 4*len(values))
}

// editShader returns the shader with an ID, which it makes if need be, once there is room for more bytes.
func (s *Scene) editShader(id int, more func(*Shader) int64) (*Shader, error) {
	sh := s.Shaders.claim(id)
	if sh == nil {
		if err := s.charge(nodeBytes); err != nil {
			return nil, err
		}
		sh = s.Shaders.Put(id, Shader{Values: map[string][]float32{}})
	}
	return sh, s.charge(more(sh))
}

// SetProgram gives a shader a program, and keeps its values and channels.
func (s *Scene) SetProgram(id int, p *Program) error {
	sh, err := s.editShader(id, func(sh *Shader) int64 { return p.Bytes() - sh.Program.Bytes() })
	if err == nil {
		sh.Program, sh.Start, sh.FirstFrame = p, s.Time, s.Frame
	}
	return err
}

// SetUniform keeps values for a shader, which need not have its program yet.
func (s *Scene) SetUniform(id int, name string, values []float32) error {
	sh, err := s.editShader(id, func(sh *Shader) int64 {
		if old, ok := sh.Values[name]; ok {
			return valueBytes(name, values) - valueBytes(name, old)
		}
		return valueBytes(name, values)
	})
	if err == nil {
		sh.Values[name] = values
	}
	return err
}

// SetChannel gives one of a shader's four channels a texture.
func (s *Scene) SetChannel(id, channel int, texture Ref) error {
	sh, err := s.editShader(id, func(*Shader) int64 { return 0 })
	if err == nil {
		sh.Channels[channel] = texture
	}
	return err
}

func (s *Scene) putShader(id int, sh Shader) error {
	if err := s.charge(sh.bytes() - s.Shaders.Get(id).bytes()); err != nil {
		return err
	}
	sh.Values = maps.Clone(sh.Values)
	s.Shaders.Put(id, sh)
	return nil
}

func (s *Scene) removeShader(id int) {
	s.dataBytes -= s.Shaders.Get(id).bytes()
	s.Shaders.Delete(id)
}

// Shader returns the one that a reference names, if it has a program, or else nil.
func (s *Scene) Shader(ref Ref) *Shader {
	if ref.Set {
		if sh := s.Shaders.Get(ref.ID); sh != nil && sh.Program != nil {
			return sh
		}
	}
	return nil
}

// Feedback reports whether a shader reads a texture that it paints, or that may be painted from
// what it paints. Each frame then builds on the last.
func (s *Scene) Feedback() bool {
	if s.Shaders.Len() == 0 {
		return false
	}
	for _, t := range s.Textures.All() {
		if sh := s.Shader((*t).Painter); sh != nil && s.ReadsPainted(sh) {
			return true
		}
	}
	return false
}

// ReadsPainted reports whether one of a shader's channels is a painted texture.
func (s *Scene) ReadsPainted(sh *Shader) bool {
	return slices.ContainsFunc(sh.Channels[:], func(ref Ref) bool {
		t := s.Texture(ref.ID)
		return ref.Set && t != nil && t.Painter.Set
	})
}

// shadersMove reports whether the picture changes with the clock alone.
func (s *Scene) shadersMove() bool {
	for _, sh := range s.Shaders.All() {
		if sh.Program != nil && sh.Program.Animated {
			return true
		}
	}
	return s.Feedback()
}
