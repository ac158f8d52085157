// Package scene holds a world as plain data. It does no I/O and no locking.
package scene

import (
	"cmp"
	"fmt"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
)

// Scene is everything that is drawn in three dimensions.
type Scene struct {
	// Objects, Meshes, Lights, Textures and Shaders are the ID spaces. Add and remove
	// through the Scene's methods, which keep to its limits.
	Objects  Table[Object]
	Meshes   Table[*Mesh]
	Lights   Table[Light]
	Textures Table[*Texture]
	Shaders  Table[Shader]
	// Motions belong to the objects with the same IDs.
	Motions Table[Motion]

	Settings
	// Effects last for one frame, and are not part of the world's state.
	Effects Effects

	// Time is the client's clock, in seconds. Frame counts its steps, and Delta is the last.
	Time, Delta float64
	Frame       int
	// Version changes whenever the picture may have. Whoever changes the scene
	// calls Touch.
	Version uint64
	// Limits bound what the scene may hold.
	Limits Limits
	// By is who is changing it now.
	By Source

	// base is the scene that a preview reads through to.
	base *Scene
	// commits counts the sets of changes that have been made together.
	commits   int
	dataBytes int64
	owners    [len(ownedSettings)]Owner
	postures  *postures
	// children counts each parent's children by their heights, in rising order.
	children Table[[]heightCount]
}

// Settings are the parts of a scene that it has only one of.
type Settings struct {
	Camera Camera
	// Fog is nil when there is none.
	Fog *Fog
	// Sky is nil for the fog's colour, or the default background without fog.
	Sky *Sky
	// Environment is nil when there is none.
	Environment *Environment
	// Shadow is the directional light that casts shadows.
	Shadow Ref
	// Smoothing is the seconds over which moves are shown, for the camera and
	// for objects that have no time of their own.
	Smoothing float32
	// SkyShader draws the background, in place of Sky.
	SkyShader Ref
	// Screen is nil, or lists the shaders that run over the picture. It is replaced, never edited.
	Screen *[]int32
	// ZUp is true if up is along Z, and not Y.
	ZUp bool
	// Bloom is the strength of halos, and Vignette how much darker the corners are.
	Bloom, Vignette float32
}

// Upright returns the rotation that takes Y to the world's up.
func (s *Settings) Upright() mgl32.Mat3 {
	if s.ZUp {
		return mgl32.Mat3{1, 0, 0, 0, 0, 1, 0, -1, 0}
	}
	return mgl32.Ident3()
}

// Ref is an ID that may be unset.
type Ref struct {
	ID  int
	Set bool
}

// To returns a Ref to id.
func To(id int) Ref { return Ref{id, true} }

// RGB is a colour in sRGB, as 0xRRGGBB.
type RGB uint32

// NRGBA returns the colour with an opacity from 0 to 1.
func (c RGB) NRGBA(opacity float32) color.NRGBA {
	return color.NRGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: uint8(mgl32.Clamp(opacity, 0, 1)*255 + 0.5)}
}

// Fog fades things to a colour with their distance from the eye.
type Fog struct {
	Color RGB `json:"color"`
	// Type is 0 for linear, 1 for exponential and 2 for exponential squared.
	Type int     `json:"type"`
	In   float32 `json:"in"`
	Out  float32 `json:"out"`
}

// Sky is a background that blends from the horizon to straight up and down.
type Sky struct {
	Top     RGB `json:"top"`
	Horizon RGB `json:"horizon"`
	Bottom  RGB `json:"bottom"`
}

// Environment is light that comes from all around, and that shiny surfaces reflect.
type Environment struct {
	Strength float32
	// Texture is a picture of all directions. Until there is one, the built-in environment serves.
	Texture Ref
	// Sky shows the picture as the background.
	Sky bool
}

// The types of light.
const (
	PointLight = iota
	DirectionalLight
	AmbientLight
)

// Light is a light source. A directional one shines from Position towards the origin.
type Light struct {
	Type     int        `json:"type"`
	Position mgl32.Vec3 `json:"position"`
	Color    RGB        `json:"color"`
	// Strength scales the type's usual brightness.
	Strength float32 `json:"strength"`
	// Range is where a point light has faded to nothing. With 0 it never fades.
	Range float32 `json:"range"`
	// Spot, unless it is nil, narrows a point light to a cone.
	Spot *Spot `json:"spot,omitempty"`
}

// Spot is the cone of a spot light. It never changes, so copies of the light can share it.
type Spot struct {
	Direction mgl32.Vec3 `json:"direction"`
	// The light is full up to Inner degrees from the direction, and has faded out at Angle.
	Angle float32 `json:"angle"`
	Inner float32 `json:"inner"`
}

// Limits bound a scene.
type Limits struct {
	// Objects bounds the number of objects, and that of lights.
	Objects int
	// MeshElements bounds one mesh's vertices, and its triangles.
	MeshElements int
	// TextureSide is in pixels.
	TextureSide int
	// Nesting bounds how deep parents go, and the nodes of a mesh file.
	Nesting int
	// Bytes bounds all meshes, textures and objects together, as Scene.Bytes counts them.
	Bytes int64
}

// DefaultLimits are the limits that the protocol documents.
func DefaultLimits() Limits {
	return Limits{Objects: 1_000_000, MeshElements: 8_000_000, TextureSide: 8192, Nesting: 200, Bytes: 2 << 30}
}

// New returns an empty scene.
func New(limits Limits) *Scene { return &Scene{Limits: limits} }

// Touch notes that the scene has changed.
func (s *Scene) Touch() { s.Version++ }

// Preview returns a scene that starts as s and takes changes to objects, lights
// and settings without passing them on. Its meshes are s's, only to be read. It is
// valid until s changes.
func (s *Scene) Preview() *Scene {
	return &Scene{
		Objects: s.Objects.overlay(), Lights: s.Lights.overlay(), Motions: s.Motions.overlay(), Meshes: s.Meshes.overlay(),
		Settings: s.Settings, Time: s.Time, Limits: s.Limits, children: s.children.overlay(), base: s, commits: s.commits + 1,
	}
}

// Base returns the scene whose objects a preview started with, and the ID for each change to
// them since. Any other scene is its own base.
func (s *Scene) Base() (base *Scene, changed []int) { return cmp.Or(s.base, s), s.Objects.changed }

// Clear removes all objects and lights.
func (s *Scene) Clear() {
	s.base = nil
	for _, m := range s.Motions.All() {
		s.dataBytes -= m.Animation.bytes()
	}
	s.Objects.Clear()
	s.Motions.Clear()
	s.children.Clear()
	s.Lights.Clear()
}

// Reset empties the scene.
func (s *Scene) Reset() {
	defer s.setWriter(s.Objects.writer)
	*s = Scene{Time: s.Time, Frame: s.Frame, Version: s.Version, Limits: s.Limits, By: s.By, Settings: Settings{Camera: Camera{Epoch: s.Camera.Epoch + 1}}}
}

// PutLight sets a light.
func (s *Scene) PutLight(id int, light Light) error {
	if s.Lights.Get(id) == nil && s.Lights.Len() >= s.Limits.Objects {
		return fmt.Errorf("more than the limit of %d lights", s.Limits.Objects)
	}
	s.Lights.Put(id, light)
	return nil
}

// Texture returns the texture with an ID, or nil.
func (s *Scene) Texture(id int) *Texture {
	if t := s.Textures.Get(id); t != nil {
		return *t
	}
	return nil
}

// RemoveTexture removes a texture, if it is there.
func (s *Scene) RemoveTexture(id int) {
	s.dataBytes -= s.Texture(id).Bytes()
	s.Textures.Delete(id)
}

// PutTexture sets a texture.
func (s *Scene) PutTexture(id int, t *Texture) error {
	if err := s.charge(t.Bytes() - s.Texture(id).Bytes()); err != nil {
		return err
	}
	s.Textures.Put(id, t)
	return nil
}
