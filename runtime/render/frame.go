package render

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/render/internal/gl"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/ui/camera"
)

// uniforms is the shaders' Frame block, where the fields are explained.
type uniforms struct {
	view                                 mgl32.Mat4
	shadowMatrix                         [2]mgl32.Mat4
	lens, screen                         mgl32.Vec4
	ambient                              mgl32.Vec4
	sunDirection, sunColor               mgl32.Vec4
	highlightDirection, environmentColor mgl32.Vec4
	fogColor, fogShape                   mgl32.Vec4
	shadowTexel                          mgl32.Vec4
	skyTop, skyHorizon, skyBottom        mgl32.Vec4
	eye                                  mgl32.Vec4
	samplePlaces                         [4]mgl32.Vec4
	lamps                                [maxLights]lamp
}

// frame is all that one picture needs, and drawing it reads nothing that a scene can change.
type frame struct {
	size       image.Point
	cone       frustum
	uniforms   uniforms
	features   features
	background scene.RGB
	sky        bool
	// fade and flash are laid over the picture, after its bloom and vignette.
	fade, flash     color.NRGBA
	bloom, vignette float32
	effects         effects
	particles       particles
	shadowMaps      int
	// panorama is the environment's picture, if it has one, and panoramaSky shows it.
	panorama    *gl.Texture
	panoramaSky bool
	// highRange is true if the world has materials or an environment that are made for a linear stage.
	highRange bool
	postures  postures

	batches []*batch
	// instances has those of each batch, and then, from firstSorted, one for each of sorted.
	instances   []instance
	sorted      []layer
	firstSorted int
	// careful is where the nearest carefulLayers objects start in sorted.
	careful int
	tangle  tangle

	objects, triangles int
	// primitives are those in view, of every kind.
	primitives int

	// These last from frame to frame to save allocation.
	byKey  map[batchKey]*batch
	ranked []rankedLight
	solids []solid

	// firstUpload is the batch at which the last frame ran out of time. The next starts
	// there, so that meshes which keep changing do not starve the others.
	firstUpload int
}

// layer is something that is blended over what is further away.
type layer struct {
	// batch is nil for a cloud of particles.
	batch    *batch
	index    int32
	distance float32
}

// frustum tells what is in view. Positions are relative to the eye.
type frustum struct {
	eye, forward mgl32.Vec3
	// sides are the outward normals of its four planes.
	sides [4]mgl32.Vec3
}

func newFrustum(view camera.View, aspect float32) frustum {
	f := frustum{eye: view.Position(), forward: view.Eye.Col(2).Vec3().Mul(-1)}
	// The margin is for points and lines, which are wider than their meshes.
	y := view.Slope() * 1.05
	for i, side := range [4]mgl32.Vec3{{1, 0, y * aspect}, {-1, 0, y * aspect}, {0, 1, y}, {0, -1, y}} {
		f.sides[i] = view.Eye.Mat3().Mul3x1(side.Normalize())
	}
	return f
}

// sees reports whether a ball may be in view.
func (f *frustum) sees(center mgl32.Vec3, radius float32) bool {
	for i := range f.sides {
		if s := &f.sides[i]; !(s[0]*center[0]+s[1]*center[1]+s[2]*center[2] <= radius) {
			return false
		}
	}
	return true
}

// gather fills the frame from a scene.
func (f *frame) gather(s *scene.Scene, view camera.View, size image.Point, scale float32, st *store) {
	aspect := float32(size.X) / float32(size.Y)
	cone := newFrustum(view, aspect)
	f.size, f.cone, f.features, f.shadowMaps = size, cone, 0, 0
	f.fade, f.flash, f.bloom, f.vignette = s.Effects.Fade, s.Effects.Flash, s.Bloom, s.Vignette
	f.uniforms = uniforms{view: view.Eye.Mat3().Transpose().Mat4(), eye: cone.eye.Vec4(s.Upright().Col(1).Z())}
	f.setAir(s)
	lampCount, casts := f.setLights(s, &cone)

	var shadow *shadowFit
	if casts {
		shadow = newShadowFit(f.uniforms.sunDirection.Vec3())
	}
	var depth depthRange
	f.effects.gather(s)
	f.gatherObjects(s, &view, &cone, &depth, shadow)
	st.startClock()
	st.refresh(s)
	f.effects.upload(s, st)
	f.particles.gather(s, &cone, &depth, st)
	f.upload(st)
	f.setEnvironment(s, view, st)
	f.arrange()
	// Where nothing is blended, screen values can be made at once, and come out the same.
	if f.highRange && len(f.sorted) > 0 || f.bloom > 0 {
		f.features |= linearStage
	}
	if casts {
		f.setShadows(shadow, &cone)
	}
	f.uniforms.lens = mgl32.Vec4{1 / (view.Slope() * aspect), 1 / view.Slope(), depth.near(), scale}
	f.uniforms.screen = mgl32.Vec4{float32(size.X), float32(size.Y), float32(lampCount), float32(f.shadowMaps)}
	f.findTangle()
}

func (f *frame) setAir(s *scene.Scene) {
	u := &f.uniforms
	f.background, f.sky = background, false
	if fog := s.Fog; fog != nil && fog.Out > fog.In {
		f.background, f.features = fog.Color, f.features|fogged
		u.fogColor = srgb(fog.Color).Vec4(1)
		u.fogShape = mgl32.Vec4{fog.In, min(1/(fog.Out-fog.In), 1e30), float32(fog.Type)}
	}
	if sky := s.Sky; sky != nil {
		f.background, f.sky = sky.Horizon, sky.Top != sky.Horizon || sky.Bottom != sky.Horizon
		u.skyTop, u.skyHorizon, u.skyBottom = srgb(sky.Top).Vec4(1), srgb(sky.Horizon).Vec4(1), srgb(sky.Bottom).Vec4(1)
	}
}

// setEnvironment follows the lights and the uploads. It looks at all of the scene's
// meshes, so that translucency does not change as one comes into view.
func (f *frame) setEnvironment(s *scene.Scene, view camera.View, st *store) {
	around := s.Environment
	f.panorama, f.panoramaSky, f.highRange = nil, false, f.highRange || around != nil || st.highRange
	if around == nil {
		return
	}
	f.features |= surrounded
	f.uniforms.environmentColor = mgl32.Vec4{around.Strength, around.Strength, around.Strength}
	if t := s.Texture(around.Texture.ID); around.Texture.Set && t != nil {
		f.panorama = st.texture(t, reading{light: t.HighRange != nil, inColor: t.HighRange == nil})
	}
	if f.panorama != nil {
		f.features, f.panoramaSky, f.sky = f.features|panoramic, around.Sky, f.sky || around.Sky
		texelsInPixel := 2 * view.Slope() / float32(f.size.Y) * float32(f.panorama.Size.Y) / math.Pi
		f.uniforms.environmentColor[3] = float32(math.Log2(float64(texelsInPixel)))
	}
}

// depthRange finds the scale of what is in view.
type depthRange struct{ nearest float32 }

// add takes the distance to the far side of something.
func (d *depthRange) add(reach float32) {
	if reach > 0 && (reach < d.nearest || d.nearest == 0) {
		d.nearest = reach
	}
}

// near returns the distance of the near plane. Depth is as precise wherever that
// is, so it only has to be well short of everything.
func (d *depthRange) near() float32 { return max(d.nearest*1e-6, 1e-30) }

// farthest keeps squares of distances within float32. Nothing larger or further is drawn.
const farthest = 1e18

func (f *frame) gatherObjects(s *scene.Scene, view *camera.View, cone *frustum, depth *depthRange, shadow *shadowFit) {
	clear(f.batches)
	f.batches = f.batches[:0]
	f.postures.reset()
	f.highRange = false
	before := f.byKey
	f.byKey = make(map[batchKey]*batch, len(before))
	var (
		last    batchKey
		b       *batch
		measure *scene.Mesh
		atRest  scene.Box
	)
	for p := range s.Placements() {
		o, box := p.Object, &atRest
		f.highRange = f.highRange || o.HasMaterial
		if p.Mesh != measure {
			measure, atRest = p.Mesh, p.Mesh.Extent()
		}
		if p.Posture != nil {
			box = &p.Posture.Box
		}
		if !box.Filled || !(o.Opacity > 0) || view.Hide.Set && view.Hide.ID == p.ID {
			continue
		}
		var shader *effect
		if o.Shaded {
			shader = f.effects.forSurface(s, int(o.Shader))
		}
		p.Face(&view.Eye)
		in := newInstance(p, cone.eye)
		center, radius := in.ball(box)
		distance := length(center)
		seen := cone.sees(center, radius) || shader.movesVertices()
		if !(distance+radius < farthest) || !seen && shadow == nil {
			continue
		}
		key := batchKey{
			mesh: p.Mesh, texture: o.Texture, colored: o.Colored, faded: o.Opacity < 1, hasMaterial: o.HasMaterial,
			effect: shader, additive: o.Additive,
			exposed: distance < radius*1.01, mirrored: o.Scale[0] < 0 != (o.Scale[1] < 0) != (o.Scale[2] < 0),
		}
		if p.Posture != nil {
			key.mesh, key.model = p.Mesh.BindShape(), p.Mesh.Model
			in.postureStart, in.posture = f.postures.add(key.model, p.Posture)
		}
		if key != last {
			if last, b = key, f.byKey[key]; b == nil {
				b = f.open(key, before[key], s)
			}
		}
		if !seen {
			b.unseen = append(b.unseen, in)
		} else {
			b.seen = append(b.seen, in)
			depth.add(distance + radius)
		}
		if shadow != nil {
			if shader.movesVertices() { // it may stray by about its own size
				stray := mgl32.Vec3{1, 1, 1}.Mul(length(box.Max.Sub(box.Min)))
				box = &scene.Box{Min: box.Min.Sub(stray), Max: box.Max.Add(stray), Filled: true}
			}
			shadow.add(&in, box, center, radius, seen, len(p.Mesh.Triangles))
		}
	}
}

// open starts a batch, in the memory of the last frame's if there was one.
func (f *frame) open(key batchKey, b *batch, s *scene.Scene) *batch {
	if b == nil {
		b = &batch{}
	}
	b.key, b.box, b.effect, b.texture, b.seen, b.unseen = key, key.mesh.Extent(), key.effect, nil, b.seen[:0], b.unseen[:0]
	if key.texture.Set {
		b.texture = s.Texture(key.texture.ID)
	}
	f.byKey[key], f.batches = b, append(f.batches, b)
	return b
}

// upload readies the batches' meshes and textures, for as long as there is time.
func (f *frame) upload(st *store) {
	first := f.firstUpload
	for n := range f.batches {
		i := (first + n) % len(f.batches)
		if !st.late {
			f.firstUpload = i
		}
		f.batches[i].dress(st)
	}
}

// arrange lines up the batches' instances.
func (f *frame) arrange() {
	clear(f.sorted)
	f.instances, f.sorted, f.objects, f.triangles = f.instances[:0], f.sorted[:0], 0, 0
	// Growing by append would leave several times their size as garbage.
	instances, sorted := 0, len(f.particles.clouds)
	for _, b := range f.batches {
		if instances += len(b.seen) + len(b.unseen); b.blended {
			sorted += len(b.seen)
		}
	}
	f.instances, f.sorted = slices.Grow(f.instances, instances+sorted), slices.Grow(f.sorted, sorted)
	f.primitives = f.particles.count
	for _, b := range f.batches {
		m := b.key.mesh
		if f.primitives += len(b.seen) * (len(m.Triangles) + len(m.Lines) + len(m.Points)); m.Cloud {
			f.primitives += len(b.seen) * len(m.Positions)
		}
		b.first = len(f.instances)
		f.instances = append(append(f.instances, b.seen...), b.unseen...)
		f.objects, f.triangles = f.objects+len(b.seen), f.triangles+len(b.seen)*len(m.Triangles)
		for j := 0; b.blended && j < len(b.seen); j++ {
			center, _ := b.seen[j].ball(f.boxOf(b, &b.seen[j]))
			f.sorted = append(f.sorted, layer{b, int32(j), length(center)})
		}
	}
	for i := range f.particles.clouds {
		f.sorted = append(f.sorted, layer{nil, int32(i), length(f.particles.clouds[i].center)})
	}
	slices.SortFunc(f.sorted, func(a, b layer) int { return cmp.Or(cmp.Compare(b.distance, a.distance), int(a.index-b.index)) })
	f.firstSorted, f.careful = len(f.instances), len(f.sorted)
	for left := carefulLayers; f.careful > 0 && left > 0; f.careful-- {
		if f.sorted[f.careful-1].batch != nil {
			left--
		}
	}
	for _, l := range f.sorted {
		if l.batch == nil {
			f.instances = append(f.instances, instance{})
		} else {
			f.instances = append(f.instances, l.batch.seen[l.index])
		}
	}
}

// boxOf returns the box around what an instance of a batch draws, in its mesh's space.
func (f *frame) boxOf(b *batch, in *instance) *scene.Box {
	if b.key.model != nil {
		return &f.postures.list[in.posture].box
	}
	return &b.box
}

func length(v mgl32.Vec3) float32 {
	return float32(math.Sqrt(float64(v[0]*v[0] + v[1]*v[1] + v[2]*v[2])))
}
