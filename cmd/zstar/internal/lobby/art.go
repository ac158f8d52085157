package lobby

import (
	"embed"
	"io/fs"
	"math"
	"math/rand/v2"

	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/server"
)

// The meshes. The backdrop's objects have the numbers of theirs.
const (
	meshCylinder = iota + 1
	meshRing
	meshFloor
	meshGrid
	meshHills
	meshStars
	meshLetter
	meshStar
	meshDisc
)

const (
	lightKey = iota + 1
	lightAmbient
	lightSelection
)

const horizon = 0x9a4478

var one = sdk.Vec3{X: 1, Y: 1, Z: 1}

// shape is a mesh that is being built.
type shape struct {
	points            []sdk.Vec3
	colors, triangles []int
}

// face adds a convex polygon, with a colour for each corner or one for all.
func (s *shape) face(colors []int, corners ...sdk.Vec3) {
	first := len(s.points)
	for i, corner := range corners {
		s.points, s.colors = append(s.points, corner), append(s.colors, colors[i%len(colors)])
		if i >= 2 {
			s.triangles = append(s.triangles, first, first+i-1, first+i)
		}
	}
}

func (s *shape) send(to server.Dest, mesh int) {
	to.Send("meshPTS", mesh, 0, s.points)
	to.LookColors(mesh, 0, s.colors)
	to.MeshTRI(mesh, 0, s.triangles)
}

// tube wraps a closed curve, whose t goes once round from 0 to 2π.
func tube(curve func(t float64) sdk.Vec3, radius float64, steps int, color func(t float64) int) *shape {
	const sides = 8
	var s shape
	for i := range steps {
		t := 2 * math.Pi * float64(i) / float64(steps)
		along := curve(t + 0.01).Sub(curve(t - 0.01)).Unit()
		across := along.Cross(curve(t)).Unit()
		for j := range sides {
			s.points = append(s.points, curve(t).Add(sdk.Turn(along, 360*float64(j)/sides).Rotate(across).Scale(radius)))
			s.colors = append(s.colors, color(t))
			here, there, k := i*sides, (i+1)%steps*sides, (j+1)%sides
			s.triangles = append(s.triangles, here+j, here+k, there+k, here+j, there+k, there+j)
		}
	}
	return &s
}

// pictures has one of each demo, by its name.
//
//go:embed pictures
var pictures embed.FS

func isPicture(name string) bool {
	_, err := fs.Stat(pictures, name)
	return err == nil
}

// sendDisc sends what fills a ring with the middle of a square picture.
func sendDisc(to server.Dest) {
	var disc shape
	var corners []sdk.Vec3
	var uvs []float32
	for degrees := 0.0; degrees < 360; degrees += 7.5 {
		way := sdk.Turn(sdk.Vec3{Z: 1}, degrees).Rotate(sdk.Vec3{X: 1})
		corners, uvs = append(corners, way.Scale(1.06)), append(uvs, float32(0.5+way.X/2), float32(0.5+way.Y/2))
	}
	disc.face([]int{0xffffff}, corners...)
	disc.send(to, meshDisc)
	to.LookUvs(meshDisc, 0, uvs)
}

// sendBackdrop sends all but the gates, for an eye at some distance from them.
func sendBackdrop(to server.Dest, distance float64) {
	to.LookSky(0x000412, horizon, horizon)
	to.Fog(horizon, 0, distance+2, distance+110)
	to.Light(lightKey, 1, sdk.Vec3{X: -4, Y: 7, Z: 8})
	to.LookLight(lightKey, 0xfff0e0, 0.8)
	to.Light(lightAmbient, 2, sdk.Vec3{})
	to.LookLight(lightAmbient, 0x9a8cff, 0.9)
	to.ObjectDef("std:cylinder", meshCylinder)
	tube(func(t float64) sdk.Vec3 { return sdk.Vec3{X: math.Cos(t), Y: math.Sin(t)}.Scale(1.08) },
		0.05, 64, func(float64) int { return 0xffffff }).send(to, meshRing)

	sendDisc(to)
	random := rand.New(rand.NewPCG(5, 6))
	sendFloor(to)
	sendHills(to, random)
	sendStars(to, random)
	sendSign(to, sdk.Vec3{Y: 1.9 + 0.205*distance}, distance/21)
}

func sendFloor(to server.Dest) {
	const far, cell = 200, gateSpacing
	var floor shape
	floor.face([]int{0x252550}, sdk.Vec3{X: -far, Z: -far}, sdk.Vec3{X: -far, Z: far}, sdk.Vec3{X: far, Z: far}, sdk.Vec3{X: far, Z: -far})
	floor.send(to, meshFloor)
	to.Object(meshFloor, meshFloor, sdk.Pose{})

	var points []sdk.Vec3
	var lines []int
	for i := -24; i <= 24; i++ {
		at := cell * float64(i)
		n := len(points)
		points = append(points, sdk.Vec3{X: at, Z: -24 * cell}, sdk.Vec3{X: at, Z: 24 * cell}, sdk.Vec3{X: -24 * cell, Z: at}, sdk.Vec3{X: 24 * cell, Z: at})
		lines = append(lines, n, n+1, n+2, n+3)
	}
	to.Send("meshPTS", meshGrid, 0, points)
	to.LookLines(meshGrid, 0, lines)
	to.Object(meshGrid, meshGrid, sdk.Pose{Y: 0.01})
	to.LookColor(meshGrid, 0x3d3580)
	to.LookPointSize(meshGrid, 1)
}

// sendHills sends ranges of peaks that part in the middle, each fainter in the fog.
func sendHills(to server.Dest, random *rand.Rand) {
	var hills shape
	for z := -35.0; z > -90; z -= 16 {
		for x := -110.0; x < 110; x += 4 + 5*random.Float64() {
			height := (0.5 + 0.5*random.Float64()) * min(0.25*math.Abs(x)-1, -0.17*z)
			if height < 1 {
				continue
			}
			top, front := sdk.Vec3{X: x, Y: height, Z: z}, sdk.Vec3{X: x + height*(random.Float64()-0.5), Z: z + height}
			hills.face([]int{0x4a3d8f, 0x1b1b3c, 0x1b1b3c}, top, sdk.Vec3{X: x - 1.6*height, Z: z}, front)
			hills.face([]int{0x2c2560, 0x15152e, 0x15152e}, top, front, sdk.Vec3{X: x + 1.6*height, Z: z})
		}
	}
	hills.send(to, meshHills)
	to.Object(meshHills, meshHills, sdk.Pose{})
}

// sendStars puts them near enough for the fog to spare them.
func sendStars(to server.Dest, random *rand.Rand) {
	var stars shape
	for range 420 {
		height := random.Float64()
		stars.points = append(stars.points, sdk.Vec3{X: 110 * (random.Float64() - 0.5), Y: 8 + 22*height, Z: -30})
		stars.colors = append(stars.colors, sdk.HSV(250, 0.25*random.Float64(), 0.55+0.45*random.Float64()))
	}
	stars.send(to, meshStars)
	to.LookPoints(meshStars, 1)
	to.Object(meshStars, meshStars, sdk.Pose{})
	to.LookPointSize(meshStars, 1.6)
}

// sendSign sends a z and a turning star, as solids.
func sendSign(to server.Dest, at sdk.Vec3, size float64) {
	var letter, star shape
	depth := sdk.Vec3{Z: -0.35}
	for _, stroke := range [][]sdk.Vec3{
		{{X: -0.75, Y: 0.85}, {X: -0.75, Y: 0.48}, {X: 0.24, Y: 0.48}, {X: 0.78, Y: 0.48}, {X: 0.78, Y: 0.85}},
		{{X: 0.24, Y: 0.48}, {X: -0.78, Y: -0.48}, {X: -0.24, Y: -0.48}, {X: 0.78, Y: 0.48}},
		{{X: -0.78, Y: -0.48}, {X: -0.78, Y: -0.85}, {X: 0.78, Y: -0.85}, {X: 0.78, Y: -0.48}},
	} {
		letter.face([]int{0xffffff}, stroke...)
		for i, a := range stroke {
			b := stroke[(i+1)%len(stroke)]
			letter.face([]int{0x8f7bff}, a, b, b.Add(depth), a.Add(depth))
		}
	}
	for ray := range 6 {
		corner := func(degrees, radius float64) sdk.Vec3 {
			return sdk.Turn(sdk.Vec3{Z: 1}, 60*float64(ray)+degrees).Rotate(sdk.Vec3{Y: radius})
		}
		star.face([]int{0xffd98a}, sdk.Vec3{Z: 0.25}, corner(0, 0.72), corner(30, 0.24))
		star.face([]int{0xff9d3c}, sdk.Vec3{Z: 0.25}, corner(-30, 0.24), corner(0, 0.72))
	}
	letter.send(to, meshLetter)
	star.send(to, meshStar)
	pose := sdk.At(at.Add(sdk.Vec3{X: -0.55 * size}))
	pose.Spin = 16
	to.Object(meshLetter, meshLetter, pose)
	to.Object(meshStar, meshStar, sdk.At(at.Add(sdk.Vec3{X: 1.05, Y: 0.6}.Scale(size))))
	for _, object := range []int{meshLetter, meshStar} {
		to.LookScale(object, one.Scale(size))
		to.LookGlow(object, 0.55)
	}
	to.LookVelocity(meshStar, sdk.Pose{Roll: -12})
}
