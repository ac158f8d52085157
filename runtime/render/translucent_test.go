package render

import (
	"fmt"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
)

// layered returns what panes that each cover half show over black, from the nearest on.
func layered(panes ...scene.RGB) scene.RGB {
	var sum mgl32.Vec3
	for i, c := range panes {
		sum = sum.Add(srgb(c).Mul(255 / float32(int(2)<<i)))
	}
	return scene.RGB(sum[0]+0.5)<<16 | scene.RGB(sum[1]+0.5)<<8 | scene.RGB(sum[2]+0.5)
}

func TestTangledSurfacesBlendInOrder(t *testing.T) {
	for _, antialias := range []Antialias{AntialiasOff, AntialiasOn} {
		t.Run("", func(t *testing.T) {
			s := newStageWith(t, Options{Antialias: antialias}, antialias == AntialiasOn)
			s.Sky = &scene.Sky{}
			s.light(scene.AmbientLight, black, 1, 0, 0, 0)
			glass := func(mesh int, c scene.RGB, size float32, pose ...float32) {
				o := s.add(mesh, c, size, pose...)
				o.Opacity, o.Glow = 0.5, 1
			}
			for _, z := range []float32{-0.2, 0, 0.2} {
				s.Objects.Clear()
				glass(sphere, blue, 4)
				glass(cube, red, 0.4, 0, 0, z)
				glass(sphere, green, 2, 0, 0, -z)
				s.draw()
				s.want(fmt.Sprint("one inside another at ", z), s.at(0.05, 0.1, 0), layered(blue, green, red, red, green, blue))
				s.want("the outer one alone", s.at(1.6, 0.1, 0), layered(blue, blue))
			}

			s.Objects.Clear()
			glass(wall, red, 3, 0, 0, 0, 0, 0, 30)
			glass(wall, blue, 3, 0, 0, 0, 0, 0, -30)
			s.draw()
			s.want("left of a crossing", s.at(-0.5, 0, 0), layered(red, blue))
			s.want("right of it", s.at(0.5, 0, 0), layered(blue, red))

			s.Objects.Clear()
			glass(wall, blue, 40, 0, -1, -15, -90)
			glass(wall, red, 2, 0, -2.2, 0)
			s.draw()
			s.want("under a wide floor", s.at(0, -2, 0), layered(blue, red))

			s.Objects.Clear()
			glass(cube, blue, 3)
			s.Effects.Clouds = particle(mgl32.Vec3{0, 0, 1}, 1, red, 0.5, 0)
			s.want("a particle inside", s.draw().NRGBAAt(80, 60), layered(blue, red, blue))
			s.Effects.Clouds = nil

			// One mesh has five panes, in any order.
			colors := []scene.RGB{red, green, blue, white, 0x804000}
			for seed := range uint64(4) {
				panes := &scene.Mesh{}
				for _, i := range rand.New(rand.NewPCG(seed, 0)).Perm(len(colors)) {
					v := int32(len(panes.Positions))
					for _, p := range square().Positions {
						panes.Positions, panes.Colors = append(panes.Positions, p.Sub(mgl32.Vec3{2: float32(i) / 50})), append(panes.Colors, colors[i].NRGBA(1))
					}
					panes.Triangles = append(panes.Triangles, [3]int32{v, v + 1, v + 2}, [3]int32{v, v + 2, v + 3})
				}
				s.Objects.Clear()
				s.must(s.PutMesh(custom, panes))
				glass(custom, white, 3)
				s.draw()
				s.want(fmt.Sprint("inside one mesh ", seed), s.at(0.5, 0.2, 0), layered(colors...))
			}
			// No pixel is drawn twice or left out where triangles meet.
			for x := float32(-1); x < 1; x += 0.04 {
				s.want("on the diagonal", s.at(x, x, 0), layered(colors...))
			}
		})
	}
}

func TestObjectsApartAreNotPeeled(t *testing.T) {
	s := newStage(t)
	for i := range 27 {
		s.add(cube, red, 0.5, float32(i%3)*0.6, float32(i/3%3)*0.6, float32(i/9)*0.6).Opacity = 0.5
	}
	if s.draw(); s.r.Stats().DrawCalls != 2*27 || s.count(func(c color.NRGBA) bool { return c.R > 200 }) == 0 {
		t.Errorf("27 cubes took %d calls, want one for each side", s.r.Stats().DrawCalls)
	}
}
