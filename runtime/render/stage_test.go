package render

import (
	"image"
	"image/color"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/format/shape"
	"github.com/zstar-go/zstar/runtime/render/internal/gl"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/ui/camera"
	"github.com/zstar-go/zstar/runtime/ui/canvas"
	"github.com/zstar-go/zstar/runtime/window"
)

// The meshes that every stage has. wall is a unit square that faces +Z.
const (
	cube = iota
	sphere
	plane
	wall
	custom
)

const (
	red, green, blue, white, black scene.RGB = 0xff0000, 0x00ff00, 0x0000ff, 0xffffff, 0
)

// stage is a scene, a view of it, and the last picture.
type stage struct {
	*scene.Scene
	t             testing.TB
	r             *Renderer
	view          camera.View
	width, height int
	img           *image.NRGBA
}

func newStage(t testing.TB) *stage { return newStageWith(t, Options{Antialias: AntialiasOff}, true) }

func newStageWith(t testing.TB, o Options, clipControl bool) *stage {
	t.Helper()
	context, err := window.OpenOffscreen()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(context.Close)
	dev := gl.Open(clipControl)
	s := &stage{Scene: scene.New(scene.DefaultLimits()), t: t, view: camera.At(scene.Pose{0, 0, 5}), width: 161, height: 121}
	if s.r, err = newRenderer(o, dev); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if s.r.Close(); dev.Objects != 0 {
			t.Errorf("%d GL objects are left after Close", dev.Objects)
		}
	})
	for id, name := range []string{"cube", "sphere", "plane"} {
		m, _ := shape.Std(name)
		s.must(s.PutMesh(id, m))
	}
	s.must(s.PutMesh(wall, square()))
	return s
}

func square() *scene.Mesh {
	return &scene.Mesh{
		Positions: []mgl32.Vec3{{-.5, -.5, 0}, {.5, -.5, 0}, {.5, .5, 0}, {-.5, .5, 0}},
		UVs:       []mgl32.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}},
		Triangles: [][3]int32{{0, 1, 2}, {0, 2, 3}},
	}
}

func (s *stage) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// add places a new object, which is valid until the next.
func (s *stage) add(mesh int, c scene.RGB, size float32, pose ...float32) *scene.Object {
	id := s.Objects.Len()
	s.must(s.Place(id, mesh, pose))
	o := s.Objects.Edit(id)
	o.Color, o.Colored, o.Scale = c, true, mgl32.Vec3{size, size, size}
	return o
}

func (s *stage) light(kind int, c scene.RGB, strength float32, x, y, z float32) *scene.Light {
	id := s.Lights.Len()
	s.must(s.PutLight(id, scene.Light{Type: kind, Color: c, Strength: strength, Position: mgl32.Vec3{x, y, z}}))
	return s.Lights.Edit(id)
}

func (s *stage) draw() *image.NRGBA {
	s.t.Helper()
	s.prepare()
	s.show(nil)
	s.img = s.r.Image()
	s.must(s.r.Err())
	return s.img
}

// at returns the pixel that shows a point of the world.
func (s *stage) at(x, y, z float32) color.NRGBA {
	s.t.Helper()
	px, py, ok := s.view.Project(mgl32.Vec3{x, y, z}, float32(s.width), float32(s.height))
	if !ok || !image.Pt(int(px), int(py)).In(s.img.Rect) {
		s.t.Fatalf("%v %v %v is not in the picture", x, y, z)
	}
	return s.img.NRGBAAt(int(px), int(py))
}

func near(got color.NRGBA, want scene.RGB, tolerance int) bool {
	w := want.NRGBA(1)
	off := func(a, b uint8) int { return int(max(a, b) - min(a, b)) }
	return max(off(got.R, w.R), off(got.G, w.G), off(got.B, w.B), off(got.A, w.A)) <= tolerance
}

func (s *stage) want(what string, got color.NRGBA, want scene.RGB) {
	s.t.Helper()
	if !near(got, want, 2) {
		s.t.Errorf("%s: got %v, want %v", what, got, want.NRGBA(1))
	}
}

// count returns the number of pixels that pass a test.
func (s *stage) count(test func(color.NRGBA) bool) (n int) {
	for y := range s.img.Rect.Dy() {
		for x := range s.img.Rect.Dx() {
			if test(s.img.NRGBAAt(x, y)) {
				n++
			}
		}
	}
	return n
}

// quarters is a picture with red, green / blue, and last in its corners.
func quarters(last color.NRGBA) *scene.Texture {
	img := image.NewNRGBA(image.Rect(0, 0, 16, 16))
	for i := range 256 {
		x, y := i%16, i/16
		img.SetNRGBA(x, y, []color.NRGBA{red.NRGBA(1), green.NRGBA(1), blue.NRGBA(1), last}[x/8+y/8*2])
	}
	return scene.NewTexture(img)
}

// terrain is a square of n by n vertices, of size 1, with no normals.
func terrain(n int, height func(x, z float32) float32) *scene.Mesh {
	m := &scene.Mesh{}
	for i := range n * n {
		x, z := float32(i%n)/float32(n-1)-.5, float32(i/n)/float32(n-1)-.5
		m.Positions = append(m.Positions, mgl32.Vec3{x, height(x, z), z})
		if v, n := int32(i), int32(n); v%n > 0 && v/n > 0 {
			m.Triangles = append(m.Triangles, [3]int32{v, v - n, v - n - 1}, [3]int32{v, v - n - 1, v - 1})
		}
	}
	return m
}

// prepare goes on until all is uploaded.
func (s *stage) prepare() {
	for !s.r.Prepare(s.Scene, s.view, s.width, s.height) {
	}
}

// show finishes the prepared picture, and lays an overlay on it.
func (s *stage) show(overlay *canvas.Canvas) {
	s.r.Draw(time.Hour)
	s.r.Show(overlay)
}

// particle returns a cloud of one, which has just been born.
func particle(at mgl32.Vec3, size float32, color scene.RGB, opacity, glow float32) []*scene.Cloud {
	kind := &scene.ParticleKind{Sizes: []float32{1}, Opacities: []float32{opacity}, Glows: []float32{glow}, Colors: []scene.RGB{white}}
	half := mgl32.Vec3{size, size, size}.Mul(0.5)
	return []*scene.Cloud{{
		Box:    scene.Box{Min: at.Sub(half), Max: at.Add(half), Filled: true},
		Swarms: []scene.Swarm{{Kind: kind, Particles: []scene.Particle{{Position: at, Life: 1, Color: float32(color), Size: size}}}},
	}}
}
