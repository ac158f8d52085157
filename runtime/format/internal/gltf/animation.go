package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/zstar-go/zstar/runtime/format/internal/load"
	"github.com/zstar-go/zstar/runtime/scene"
)

var (
	properties = map[string]scene.Property{
		"translation": scene.Translation, "rotation": scene.Rotation, "scale": scene.Scaling, "weights": scene.Weights,
	}
	interpolations = map[string]scene.Interpolation{
		"": scene.Straight, "LINEAR": scene.Straight, "STEP": scene.Step, "CUBICSPLINE": scene.CubicSpline,
	}
)

// animation adds a clip to the model. Its error continues the animation's JSON path.
func (r *reader) animation(index int) error {
	a := &r.doc.Animations[index]
	clip := scene.Clip{Name: cmp.Or(a.Name, strconv.Itoa(index))}
	for i, c := range a.Channels {
		track, used, err := r.target(index, c)
		if err != nil {
			return fmt.Errorf(".channels[%d].target.node: %w", i, err)
		}
		keys, err := item(a.Samplers, "samplers", c.Sampler)
		if err = cmp.Or(err, r.job.Node()); err != nil {
			return fmt.Errorf(".channels[%d].sampler: %w", i, err)
		}
		if !used {
			continue
		}
		if err := r.readKeys(&track, keys); err != nil {
			return fmt.Errorf(".samplers[%d].%w", c.Sampler, err)
		}
		clip.Tracks, clip.Length = append(clip.Tracks, track), max(clip.Length, track.Times[len(track.Times)-1])
	}
	if err := r.model.AddClip(clip); err != nil {
		return fmt.Errorf(": %w", err)
	}
	return nil
}

// target returns a track without keys for what a channel changes. used is false if that is nothing in the model.
func (r *reader) target(animation int, c channel) (t scene.Track, used bool, err error) {
	property, known := properties[c.Target.Path]
	if !known || c.Target.Node == nil {
		r.warn("animations", whole(animation), "channels with the path %s are ignored", load.Quote(c.Target.Path))
		return t, false, nil
	}
	if _, err := item(r.doc.Nodes, "nodes", *c.Target.Node); err != nil {
		return t, false, err
	}
	t.Property, t.Width = property, 3
	t.Index, used = r.placed[*c.Target.Node]
	switch property {
	case scene.Rotation:
		t.Width = 4
	case scene.Weights:
		morphs := r.morphs[*c.Target.Node]
		t.Index, t.Width, used = int32(morphs.First), int32(morphs.Len()), morphs.Len() > 0
	}
	return t, used, nil
}

// readKeys fills in a track's keyframes. Its error starts with the field at fault.
func (r *reader) readKeys(t *scene.Track, keys *keyframes) (err error) {
	var known bool
	if t.Interpolation, known = interpolations[keys.Interpolation]; !known {
		return fmt.Errorf("interpolation: %s is not LINEAR, STEP or CUBICSPLINE", load.Quote(keys.Interpolation))
	}
	perKey := int(t.Width)
	if t.Interpolation == scene.CubicSpline {
		perKey *= 3
	}
	if t.Times, err = r.readTimes(keys.Input, perKey); err != nil {
		return fmt.Errorf("input: %w", err)
	}
	if t.Values, err = r.readValues(keys.Output, t.Property, perKey*len(t.Times)); err != nil {
		return fmt.Errorf("output: %w", err)
	}
	return nil
}

func (r *reader) readTimes(index whole, valuesPerKey int) ([]float32, error) {
	a, err := item(r.doc.Accessors, "accessors", index)
	if err == nil {
		err = r.model.CountKeys(int(a.Count) * (1 + valuesPerKey))
	}
	if err != nil {
		return nil, err
	}
	times, err := r.scalars.read(r, index)
	switch {
	case err != nil:
	case len(times) == 0:
		err = errors.New("there are no keyframes")
	case !load.Finite(times...) || !slices.IsSorted(times):
		err = errors.New("the times must be finite, and never fall")
	}
	return times, err
}

func (r *reader) readValues(index whole, property scene.Property, count int) (values []float32, err error) {
	switch property {
	case scene.Weights:
		values, err = r.scalars.read(r, index)
	case scene.Rotation:
		quads, failed := r.quads.read(r, index)
		for _, q := range quads[:min(len(quads), count/4)] {
			values = append(values, q[:]...)
		}
		err = failed
	default:
		vectors, failed := r.vectors.read(r, index)
		for _, v := range vectors[:min(len(vectors), count/3)] {
			values = append(values, v[:]...)
		}
		err = failed
	}
	switch {
	case err != nil:
		return nil, err
	case len(values) < count:
		return nil, fmt.Errorf("it has %d numbers where the keyframes need %d", len(values), count)
	case !load.Finite(values[:count]...):
		return nil, errors.New("a value is not finite")
	}
	return values[:count], nil
}
