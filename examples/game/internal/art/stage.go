// Package art makes the game's level, character and pictures.
package art

import (
	"bytes"
	"fmt"
	"io/fs"
	"math"
	"net/url"
	"os"
	"path/filepath"
	"testing/fstest"

	play "github.com/zstar-go/zstar/examples/game/plugin"
	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/level"
	"github.com/zstar-go/zstar/sdk/server"
)

// LevelFile is the mesh that is walked on.
const LevelFile = "level.obj"

// The IDs of the first gem's object, and of the texture of the first kind.
const (
	FirstGem  = 100
	FirstIcon = 1
)

// Kinds are those of gem.
var Kinds = [...]struct {
	Name  string
	Color int
}{{"ruby", 0xff4d6d}, {"emerald", 0x3de88c}, {"sapphire", 0x4da3ff}, {"topaz", 0xffc83d}}

// The places.
var (
	Start    = v(0, 0.1, 8)
	TowerTop = v(13.5, 6.1, -10)
	Portal   = v(-10, 4.2, -12.5)
	Gems     = []struct {
		At   sdk.Vec3
		Kind int
	}{{v(0, 0.9, 3), 0}, {v(-13, 0.9, 11), 0}, {v(8, 1.9, 7), 1}, {v(11, 2.9, 9.5), 1}, {v(-2, 3.9, -12), 2}, {v(-13, 3.9, -9), 2}, {v(13.5, 6.9, -12), 3}}
)

func v(x, y, z float64) sdk.Vec3 { return sdk.Vec3{X: x, Y: y, Z: z} }

// boxFaces has the corners of each face, in which bit 0 is the high x, bit 1 the high y and bit 2 the high z.
var boxFaces = [6][4]int{{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}

func corner(low, high sdk.Vec3, bits int) sdk.Vec3 {
	ends := [2]sdk.Vec3{low, high}
	return v(ends[bits&1].X, ends[bits>>1&1].Y, ends[bits>>2].Z)
}

func levelFile() []byte {
	var obj bytes.Buffer
	// slope is a box whose top falls by some height towards its high z.
	slope := func(color int, low, high sdk.Vec3, fall float64) {
		for _, face := range boxFaces {
			for _, bits := range face {
				p := corner(low, high, bits)
				if bits&6 == 6 {
					p.Y -= fall
				}
				fmt.Fprintf(&obj, "v %g %g %g %.3f %.3f %.3f\n", p.X, p.Y, p.Z, float64(color>>16)/255, float64(color>>8&255)/255, float64(color&255)/255)
			}
			obj.WriteString("f -4 -3 -2 -1\n")
		}
	}
	box := func(color int, low, high sdk.Vec3) { slope(color, low, high, 0) }
	const stone, pale, wood = 0xb9b2a6, 0xdcd5c6, 0xb9834f
	for i := range 64 {
		x, z := float64(i%8*4-16), float64(i/8*4-16)
		box([]int{0x6fae58, 0x66a450}[(i+i/8)%2], v(x, -1, z), v(x+4, 0, z+4))
	}
	box(stone, v(-16, 0, -16), v(4, 3, -7))
	slope(pale, v(-14, -0.1, -7), v(-10, 3, 2), 3)
	for step := range 11 {
		z := float64(step)*0.5 - 7
		box([]int{pale, stone}[step%2], v(-3, 0, z), v(2, 2.75-0.25*float64(step), z+0.5))
	}
	box(stone, v(11, 0, -14), v(16, 6, -6.5))
	box(wood, v(7, 0, 6), v(9, 1, 8))
	box(wood, v(10, 0, 8.5), v(12, 2, 10.5))
	box(pale, v(-11, 0, 8), v(-10.5, 3, 14))
	for _, x := range []float64{-11.9, -8.7} {
		box(pale, v(x, 3, -12.8), v(x+0.6, 6, -12.2))
	}
	box(stone, v(-12.2, 6, -12.9), v(-7.8, 6.5, -12.1))
	return obj.Bytes()
}

// copying is a folder that copies each file which is read from it.
type copying struct {
	fs.FS
	to fstest.MapFS
}

func (c copying) ReadFile(name string) ([]byte, error) {
	data, err := fs.ReadFile(c.FS, name)
	if err == nil {
		c.to["character/"+name] = &fstest.MapFile{Data: data}
	}
	return data, err
}

// AddFiles adds the level and a character: that in a file, or for "" the game's own. It returns the
// character's URL and height. Only the files that the character needs become public.
func AddFiles(files fstest.MapFS, character string) (ref string, height float64, err error) {
	files[LevelFile] = &fstest.MapFile{Data: levelFile()}
	if character == "" {
		files["character.gltf"] = &fstest.MapFile{Data: characterFile()}
		return "character.gltf", 1.8, nil
	}
	dir, name := filepath.Split(character)
	mesh, err := level.Load(copying{os.DirFS(filepath.Clean(dir)), files}, name)
	if err != nil {
		return "", 0, fmt.Errorf("the character %s: %w", character, err)
	}
	vertices, _ := mesh.Triangles()
	for i := 1; i < len(vertices); i += 3 {
		height = max(height, float64(vertices[i]))
	}
	if height == 0 {
		return "", 0, fmt.Errorf("the character %s has nothing above its origin", character)
	}
	return (&url.URL{Path: "character/" + name}).String(), height, nil
}

// SendStage sends all that stands still, the lift and the icons.
func SendStage(to server.Dest) {
	const gemMesh, quad, gate = 10, 11, 12
	to.ObjectDef(LevelFile, play.Level)
	to.Object(play.Level, play.Level, sdk.Pose{})
	to.ObjectDef("std:cube", play.Lift)
	to.Object(play.Lift, play.Lift, play.LiftAt(0))
	to.LookScale(play.Lift, play.LiftSize)
	to.LookColor(play.Lift, 0xe8683d)
	to.MeshPTS(gemMesh, 0, []float32{0, .4, 0, 0, -.4, 0, .28, 0, 0, 0, 0, .28, -.28, 0, 0, 0, 0, -.28})
	to.MeshTRI(gemMesh, 0, []int{0, 3, 2, 0, 4, 3, 0, 5, 4, 0, 2, 5, 1, 2, 3, 1, 3, 4, 1, 4, 5, 1, 5, 2})
	for i, gem := range Gems {
		to.Object(FirstGem+i, gemMesh, sdk.At(gem.At))
		to.LookColor(FirstGem+i, Kinds[gem.Kind].Color)
		to.LookGlow(FirstGem+i, 0.5)
		to.LookSolid(FirstGem+i, 0)
		to.LookVelocity(FirstGem+i, sdk.Pose{Spin: 90})
	}
	for kind := range Kinds {
		to.LookPixels(FirstIcon+kind, iconSide, iconSide, icon(Kinds[kind].Color))
	}
	to.ObjectDef("std:quad", quad)
	to.Object(gate, quad, sdk.At(Portal.Add(v(0, 0.3, 0))))
	to.LookScale(gate, v(2.6, 3, 1))
	to.LookColor(gate, 0x9a6bff)
	to.LookGlow(gate, 1)
	to.LookOpacity(gate, 0.7)
	to.FxEmitter("portal", "magic", Portal, 0xc8a8ff)
	to.LookSky(0x3f7fd6, 0xcfe6ff, 0x9fc4ea)
	to.Light(1, 1, v(6, 10, 7))
	to.Light(2, 2, sdk.Vec3{})
	to.LookLight(2, 0xdce8ff, 1)
	to.LookShadow(1)
	to.Camera(sdk.LookAt(v(6, 9, 20), v(0, 1, -2)))
}

const iconSide = 64

func icon(color int) (pixels []byte) {
	for i := range iconSide * iconSide {
		x, y := float64(i%iconSide)-iconSide/2+0.5, float64(i/iconSide)-iconSide/2+0.5
		light := 0.8 - math.Copysign(0.08, x) - math.Copysign(0.12, y)
		cover := max(0, min(1, 28-1.35*math.Abs(x)-math.Abs(y)))
		pixels = append(pixels, byte(float64(color>>16)*light), byte(float64(color>>8&255)*light), byte(float64(color&255)*light), byte(255*cover))
	}
	return pixels
}

// SendCrosshair draws one in the middle of the window.
func SendCrosshair(to server.Dest) {
	to.HudCanvas("crosshair", 18, 18)
	to.HudPlace("crosshair", "center")
	to.HudRect("crosshair", []float32{0, 0, 18, 18}, 0x000000, 0.4, 9, 4)
	to.HudRect("crosshair", []float32{1, 1, 16, 16}, 0xffffff, 1, 8, 2)
}

// SendShot shows the way of a shot.
func SendShot(to server.Dest, from, end sdk.Vec3, tagged bool) {
	for i := range 8 {
		to.FxBurst(from.Lerp(end, float64(i+1)/9), 0x9fe8ff, 2, 0.2, 0.12, "magic")
	}
	if to.FxBurst(end, 0xffe9a0, 14, 4.0, 0.08, "sparks"); tagged {
		to.FxBurst(end, -1, 40, 5.0, 0.1, "confetti")
	}
}
