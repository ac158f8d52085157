package arena

import (
	"math/rand/v2"

	"github.com/zstar-go/zstar/examples/arena/internal/art"
	"github.com/zstar-go/zstar/examples/arena/internal/sounds"
	actors "github.com/zstar-go/zstar/examples/arena/plugin"
	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/server"
)

// Meshes. A piece of scenery that there is one of has the same number as an object.
const (
	sea = actors.FreeMesh + iota
	skerries
	clouds
	stars
	searchlight
	palmMesh
	boulderMesh
	bushMesh
	crossMesh
	tripleMesh
	bombMesh

	ground, lighthouse = actors.GroundMesh, actors.LighthouseMesh
)

// The other objects.
const (
	lantern = 50 + iota
	sun
	moon
	firstPickup = 60
	firstProp   = 100
)

// Lights.
const (
	skyLight = iota
	ambientLight
	blastLight
)

const (
	crosshairTexture = 1
	song             = 0
	footing          = actors.Footing
)

// sendAssets sends what never changes, and the plugin.
func sendAssets(to server.Dest) {
	to.LoadPlugin("plugin", "actors")
	to.ClientReset()
	r := rand.New(rand.NewPCG(7, 7))
	for id, mesh := range map[int]*art.Mesh{
		actors.TorsoMesh: art.Torso(), actors.HeadMesh: art.Head(), actors.EyesMesh: art.Eyes(),
		actors.LegMesh: art.Leg(), actors.ArmMesh: art.Arm(), actors.CannonMesh: art.Cannon(),
		actors.BeamMesh: art.Beam(), actors.RocketMesh: art.Rocket(), actors.MeteorMesh: art.Boulder(r),
		sea: art.Sea(r), skerries: art.Skerries(r), clouds: art.Clouds(r),
		lighthouse: art.Lighthouse(), searchlight: art.Searchlight(),
		palmMesh: art.Palm(), boulderMesh: art.Boulder(r), bushMesh: art.Bush(r),
		crossMesh: art.Cross(), tripleMesh: art.Quiver(3, 0.17), bombMesh: art.Quiver(1, 0.42),
	} {
		mesh.Send(to, id)
	}
	to.ObjectDef("std:sphere", actors.BallMesh)
	to.MeshPTS(stars, 0, art.Stars(r))
	to.LookPoints(stars, 1)
	to.TextureSet("crosshair.png", crosshairTexture)
	sendScenery(to)
	sendSky(to, 0)
	to.LookFov(64)
	to.Camera(sdk.LookAt(sdk.Vec3{Y: 14, Z: 45}, sdk.Vec3{Y: 6}))

	for c := sounds.Shot; c <= sounds.Clips; c++ {
		to.Sndload(clipFile(c), 1, int(c))
	}
	to.Sndload("song.mod", 0, song)
	to.SndVolume(song, 0.5)
	to.Sndloop(song)
	sendControls(to)
}

func sendScenery(to server.Dest) {
	for _, id := range []int{ground, sea, skerries, clouds, stars} {
		to.Object(id, id, sdk.Pose{})
	}
	for _, id := range []int{sea, clouds} {
		to.LookSolid(id, 0)
	}
	to.LookVelocity(sea, sdk.Pose{Spin: 1.5})
	to.LookVelocity(clouds, sdk.Pose{Spin: 0.3})
	to.Object(lighthouse, lighthouse, sdk.Pose{Y: footing})
	top := sdk.Pose{Y: footing + art.LanternY}
	to.Object(searchlight, searchlight, top)
	to.LookVelocity(searchlight, sdk.Pose{Spin: 25})
	to.Object(lantern, actors.BallMesh, top)
	to.Object(sun, actors.BallMesh, sdk.Pose{})
	to.Object(moon, actors.BallMesh, sdk.Pose{X: -20, Y: 62, Z: -190})
	for id, size := range map[int]float64{lantern: 1.3, sun: 26, moon: 15} {
		to.LookScale(id, sdk.Vec3{X: size, Y: size, Z: size})
	}
	for id, color := range map[int]int{lantern: 0xffe9a0, searchlight: 0xffe9a0, sun: 0xfff4d0, moon: 0xf4f6ff, stars: 0xffffff} {
		to.LookColor(id, color)
		to.LookGlow(id, 1)
	}
}
