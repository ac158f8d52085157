package vrml

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/zstar-go/zstar/runtime/format/internal/build"
	"github.com/zstar-go/zstar/runtime/format/internal/load"
	"github.com/zstar-go/zstar/runtime/scene"
)

// animation collects a clip for each TimeSensor that drives an interpolator.
type animation struct {
	routes   []*route
	timers   []*timer
	bySensor map[use]*timer
}

type timer struct {
	sensor use
	clip   scene.Clip
	// running is true if a browser would loop it from the start.
	running bool
}

// keyframes is an interpolator that a TimeSensor drives.
type keyframes struct {
	route  *route
	sensor use
	keys   []float64
	values []float64
}

// keyframes returns those that set a field, if an interpolator of a kind does, with some numbers for each key.
func (w *world) keyframes(u use, field, kind string, width int) (k keyframes, ok bool) {
	r, interpolator := w.source(u, field)
	if interpolator.node == nil || interpolator.kind != kind {
		return k, false
	}
	_, sensor := w.source(interpolator, "fraction")
	if sensor.node == nil || sensor.kind != "TimeSensor" {
		return k, false
	}
	// A browser shows the file without an animation that is damaged.
	keys, _ := interpolator.get("key")
	values, _ := interpolator.get("keyValue")
	if keys == nil || values == nil || len(keys.numbers) == 0 || len(values.numbers) < width*len(keys.numbers) {
		return k, false
	}
	k = keyframes{r, sensor, keys.numbers, values.numbers[:width*len(keys.numbers)]}
	unfit := func(v float64) bool { return !(math.Abs(v) < 1e18) }
	ok = !w.fail(u.node, w.job.Work(len(k.values))) && slices.IsSorted(k.keys) && !slices.ContainsFunc(k.keys, unfit) && !slices.ContainsFunc(k.values, unfit)
	return k, ok
}

var interpolators = map[scene.Property]struct {
	kind  string
	width int
}{scene.Translation: {"PositionInterpolator", 3}, scene.Scaling: {"PositionInterpolator", 3}, scene.Rotation: {"OrientationInterpolator", 4}}

// moves reports whether a route leads to a Transform's pose.
func (w *world) moves(u use) bool {
	return u.kind == "Transform" && len(w.routes) > 0 && slices.ContainsFunc([]string{"translation", "rotation", "scale"}, func(field string) bool {
		r, _ := w.source(u, field)
		return r != nil
	})
}

// addTrack animates a property of a model's node, if the Transform's field is. shift is added to each value.
func (w *world) addTrack(u use, field string, node int32, property scene.Property, shift mgl64.Vec3) {
	by := interpolators[property]
	k, ok := w.keyframes(u, field, by.kind, by.width)
	if !ok || w.fail(u.node, w.model.CountKeys(len(k.keys)+len(k.values))) {
		return
	}
	track := scene.Track{Property: property, Index: node, Width: int32(by.width)}
	for value := range slices.Chunk(k.values, by.width) {
		if property == scene.Rotation {
			q := build.Decompose(rotation(value)).Rotation
			track.Values = append(track.Values, q.V[0], q.V[1], q.V[2], q.W)
		} else {
			v := build.Narrow(mgl64.Vec3(value).Add(shift))
			track.Values = append(track.Values, v[:]...)
		}
	}
	w.play(k, track)
}

// morphs gives a piece a morph target for each key of the CoordinateInterpolator that moves its points.
func (w *world) morphs(g use, piece *scene.Mesh) (d build.Deformation) {
	if len(w.routes) == 0 {
		return d
	}
	coord, n := w.child(g, "coord", 0), len(piece.Positions)
	if len(w.coordinates(coord).points) != n {
		return d
	}
	k, ok := w.keyframes(coord, "point", "CoordinateInterpolator", 3*n)
	if keys := len(k.keys); !ok || keys > build.MaxTargets || w.fail(g.node, cmp.Or(w.model.CountTargets(keys, n), w.model.CountKeys(keys*(1+keys)))) {
		return d
	}
	morphs, weights := make([]scene.Morph, len(k.keys)), make([]float32, len(k.keys)*len(k.keys))
	for key := range k.keys {
		shifts := make([]mgl32.Vec3, n)
		for i := range shifts {
			shifts[i] = build.Narrow(mgl64.Vec3(k.values[3*(key*n+i):][:3]).Sub(build.Wide(piece.Origin))).Sub(piece.Positions[i])
		}
		d.Targets, morphs[key].Name, weights[key*len(k.keys)+key] = append(d.Targets, scene.Target{Positions: shifts}), strconv.Itoa(key), 1
	}
	first, err := w.model.AddMorphs(morphs)
	w.fail(g.node, err)
	d.Morphs, d.Flat = first, w.number(g, "creaseAngle", 0) == 0 && w.child(g, "normal", 0).node == nil
	w.play(k, scene.Track{Property: scene.Weights, Index: first, Values: weights, Width: int32(len(k.keys))})
	return d
}

// play times a track, and adds it to its sensor's clip.
func (w *world) play(k keyframes, track scene.Track) {
	t := w.bySensor[k.sensor]
	if t == nil {
		seconds := w.number(k.sensor, "cycleInterval", 1)
		if !(seconds > 0 && seconds < 1e9) {
			return
		}
		t = &timer{k.sensor, scene.Clip{Name: k.sensor.name, Length: float32(seconds)}, strings.EqualFold(k.sensor.word("loop"), "TRUE") && w.flag(k.sensor, "enabled")}
		w.bySensor[k.sensor], w.timers = t, append(w.timers, t)
	}
	for _, key := range k.keys {
		track.Times = append(track.Times, float32(key)*t.clip.Length)
	}
	t.clip.Tracks, k.route.played = append(t.clip.Tracks, track), true
}

// addClips gives the model its clips, with what a browser would play first.
func (w *world) addClips() {
	running := slices.DeleteFunc(slices.Clone(w.timers), func(t *timer) bool { return !t.running })
	if len(running) > 1 {
		w.fail(running[0].sensor.node, w.model.AddClip(w.together(running)))
	}
	for _, first := range []bool{true, false} {
		for _, t := range w.timers {
			if t.running == first {
				w.fail(t.sensor.node, w.model.AddClip(t.clip))
			}
		}
	}
	for _, r := range w.routes {
		if what := r.to.kind + "." + r.field; !r.played && strings.HasSuffix(r.from.kind, "Interpolator") && !w.skipped[what] {
			w.skipped[what] = true
			w.job.Warn(load.Place{Name: r.to.doc.file.Name, Line: r.line}, "the animation of %s is not played", load.Quote(what))
		}
	}
}

// together returns a clip that loops several. It lasts until all end at once, if that is soon.
func (w *world) together(timers []*timer) scene.Clip {
	const mostRounds = 16
	longest := slices.MaxFunc(timers, func(a, b *timer) int { return cmp.Compare(a.clip.Length, b.clip.Length) }).clip.Length
	all := scene.Clip{Name: "all", Length: longest}
	for rounds := float32(1); rounds <= mostRounds; rounds++ {
		if !slices.ContainsFunc(timers, func(t *timer) bool { return math.Abs(math.Remainder(float64(rounds*longest/t.clip.Length), 1)) > 1e-3 }) {
			all.Length = rounds * longest
			break
		}
	}
	for _, t := range timers {
		rounds := int(min(math.Ceil(float64(all.Length/t.clip.Length)-1e-3), 1000))
		for _, once := range t.clip.Tracks {
			if w.fail(t.sensor.node, w.model.CountKeys(rounds*(len(once.Times)+len(once.Values)+2+2*int(once.Width)))) {
				return all
			}
			all.Tracks = append(all.Tracks, repeat(once, t.clip.Length, rounds))
		}
	}
	return all
}

// repeat loops a track. Its first and last values hold to the ends of each round.
func repeat(once scene.Track, length float32, rounds int) scene.Track {
	track := once
	track.Values = slices.Repeat(slices.Concat(once.Values[:once.Width], once.Values, once.Values[len(once.Values)-int(once.Width):]), rounds)
	track.Times = nil
	for round := range rounds {
		start, end := float32(round)*length, float32(round+1)*length
		track.Times = append(track.Times, start)
		for _, time := range once.Times {
			track.Times = append(track.Times, mgl32.Clamp(start+time, start, end))
		}
		track.Times = append(track.Times, end)
	}
	return track
}
