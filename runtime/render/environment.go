package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/render/internal/gl"
)

// environmentSide is the width of a face of the environment as a mirror shows it.
const environmentSide = 256

// environmentSamples has the samples for a texel of each level. The roughness of level n is (n/5)².
var environmentSamples = [...]float32{1, 1, 32, 128, 512, 1024}

// cubeFaces has the way to the right, top and middle of each face of a cube map.
var cubeFaces = [6][]mgl32.Vec4{
	{{0, 0, -1}, {0, -1, 0}, {1, 0, 0}}, {{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}},
	{{1, 0, 0}, {0, 0, 1}, {0, 1, 0}}, {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
	{{1, 0, 0}, {0, -1, 0}, {0, 0, 1}}, {{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}},
}

// environmentPass blurs the environment's picture for each roughness, when the picture is new.
type environmentPass struct {
	source, cube *gl.Texture
	face         gl.Target
	version      int
	// done counts the faces of all levels, so that a picture that is given up loses none.
	done int
}

func (*environmentPass) wanted(f *frame) bool { return f.panorama != nil }

func (p *environmentPass) draw(w *world) {
	if p.cube == nil {
		p.cube = w.dev.NewCube(gl.Half, environmentSide, len(environmentSamples))
	}
	if source := w.frame.panorama; p.source != source || p.version != source.Version && p.done == 6*len(environmentSamples) {
		p.source, p.version, p.done = source, source.Version, 0
	}
	for ; p.done < 6*len(environmentSamples); p.done++ {
		face, level := p.done%6, p.done/6
		share, side, samples := float32(level)/float32(len(environmentSamples)-1), environmentSide>>level, environmentSamples[level]
		if w.spend(10 * pixelCost * samples * float32(side*side)); !w.beginCall(1) {
			return
		}
		roughness := share * share
		if samples == 1 {
			roughness = 0 // the blur is finer than a texel
		}
		program := w.programs.get(blurShader, 0)
		program.Set("face", cubeFaces[face]...)
		program.Set("blur", mgl32.Vec4{roughness, samples, 4 * math.Pi / float32(6*side*side)})
		w.dev.Attach(&p.face, p.cube, face, level)
		w.drawWhole(gl.State{Target: &p.face}, program, panoramaOf(w.frame))
	}
	w.call.Textures[environmentUnit] = gl.Binding{Texture: p.cube, Sampler: gl.Smooth}
}

func (p *environmentPass) free(d *gl.Device) {
	d.FreeTarget(&p.face)
	p.cube.Free()
	*p = environmentPass{}
}
