package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/format/internal/build"
	"github.com/zstar-go/zstar/runtime/format/internal/load"
	"github.com/zstar-go/zstar/runtime/scene"
)

// placedSkin is a run of the model's joints. It has none for a node without a skin.
type placedSkin struct {
	first  int32
	joints int
}

// skin adds a skin to the model, once.
func (r *reader) skin(index *whole) (placedSkin, error) {
	if index == nil {
		return placedSkin{}, nil
	}
	if placed, ok := r.skins[*index]; ok {
		return placed, nil
	}
	s, err := item(r.doc.Skins, "skins", *index)
	if err != nil {
		return placedSkin{}, err
	}
	joints, err := r.joints(*index, s)
	if err != nil {
		return placedSkin{}, fmt.Errorf("skins[%d].%w", *index, err)
	}
	r.skins[*index] = placedSkin{r.model.AddSkin(joints), len(joints)}
	return r.skins[*index], nil
}

func (r *reader) joints(index whole, s *skin) (joints []scene.Joint, err error) {
	if len(s.Joints) > build.MaxJoints {
		return nil, fmt.Errorf("joints: %w", load.Limit("%d joints in a skin", build.MaxJoints))
	}
	var binds []mgl32.Mat4
	if s.InverseBindMatrices != nil {
		if binds, err = r.matrices.read(r, *s.InverseBindMatrices); err != nil {
			return nil, fmt.Errorf("inverseBindMatrices: %w", err)
		}
	}
	for i, node := range s.Joints {
		_, err := item(r.doc.Nodes, "nodes", node)
		if err = cmp.Or(err, r.job.Node()); err != nil {
			return nil, fmt.Errorf("joints[%d]: %w", i, err)
		}
		placed, ok := r.placed[node]
		if !ok {
			r.warn("skins", index, "a skin is ignored: a joint is not in the scene")
			return nil, nil
		}
		joint := scene.Joint{Node: placed, InverseBind: mgl32.Ident4()}
		if i < len(binds) {
			joint.InverseBind = binds[i]
		}
		if !load.Finite(joint.InverseBind[:]...) {
			return nil, fmt.Errorf("inverseBindMatrices: matrix %d is not finite", i)
		}
		joints = append(joints, joint)
	}
	return joints, nil
}

// readInfluences returns the four strongest joints of each vertex, or nil if the primitive is not skinned.
func (r *reader) readInfluences(p *primitive, vertices int, skin placedSkin) (influences []scene.Influence, err error) {
	if skin.joints == 0 {
		return nil, nil
	}
	influences, known := r.influences[p]
	if !known {
		if influences, err = r.decodeInfluences(p, vertices); err != nil {
			return nil, err
		}
		r.influences[p] = influences
	}
	for _, influence := range influences {
		if int(slices.Max(influence.Joints[:])) >= skin.joints {
			return nil, errNoJoint
		}
	}
	return influences, r.job.Work(len(influences))
}

var errNoJoint = errors.New("a vertex names a joint that its skin lacks")

func (r *reader) decodeInfluences(p *primitive, vertices int) (influences []scene.Influence, err error) {
	for set := 0; ; set++ {
		joints, err1 := attribute(r, r.quads, p.Attributes, fmt.Sprint("JOINTS_", set), vertices)
		weights, err2 := attribute(r, r.quads, p.Attributes, fmt.Sprint("WEIGHTS_", set), vertices)
		if err := cmp.Or(err1, err2, r.job.Work(8*len(joints))); err != nil {
			return nil, err
		}
		if joints == nil || weights == nil {
			break
		}
		if influences == nil {
			influences = make([]scene.Influence, vertices)
		}
		dropped := float32(0)
		for v := range influences {
			for k, weight := range weights[v] {
				switch joint := joints[v][k]; {
				case !(weight > 0 && weight <= math.MaxFloat32/4):
				case !(joint >= 0 && joint < build.MaxJoints):
					return nil, errNoJoint
				default:
					dropped = max(dropped, insert(&influences[v], uint16(joint), weight))
				}
			}
		}
		if dropped > 0.01 {
			r.job.Warn(r.file.Name, "some vertices have more than four joints, and follow only their four strongest")
		}
	}
	for v := range influences {
		weights := &influences[v].Weights
		if sum := weights[0] + weights[1] + weights[2] + weights[3]; sum > 0 {
			*weights = [4]float32{weights[0] / sum, weights[1] / sum, weights[2] / sum, weights[3] / sum}
		} else {
			weights[0] = 1
		}
	}
	return influences, nil
}

// insert keeps an influence's joints in the order of their weights, and returns the weight that found no room.
func insert(influence *scene.Influence, joint uint16, weight float32) float32 {
	for k := range influence.Weights {
		if weight > influence.Weights[k] {
			influence.Joints[k], influence.Weights[k], joint, weight = joint, weight, influence.Joints[k], influence.Weights[k]
		}
	}
	return weight
}

// addMorphs adds the weights of a node's morph targets to the model, and returns their place in it.
func (r *reader) addMorphs(n *node, m *mesh) (scene.Span, error) {
	count := 0
	for i := range m.Primitives {
		count = max(count, len(m.Primitives[i].Targets))
	}
	weights := n.Weights
	if len(weights) == 0 {
		weights = m.Weights
	}
	extras, _ := m.Extras.(map[string]any)
	names, _ := extras["targetNames"].([]any)
	morphs := make([]scene.Morph, count)
	for i := range morphs {
		if i < len(names) {
			morphs[i].Name, _ = names[i].(string)
		}
		if morphs[i].Name = cmp.Or(morphs[i].Name, strconv.Itoa(i)); i < len(weights) {
			morphs[i].Weight = float32(weights[i])
		}
	}
	first, err := r.model.AddMorphs(morphs)
	return scene.Span{First: int(first), End: int(first) + count}, cmp.Or(err, r.job.Work(len(m.Primitives)))
}

// readTargets returns the morph targets of a primitive that is placed some number of times.
func (r *reader) readTargets(p *primitive, vertices, copies int) (targets []scene.Target, err error) {
	if err := r.model.CountTargets(len(p.Targets)*copies, vertices); err != nil {
		return nil, fmt.Errorf("targets: %w", err)
	}
	for i, attributes := range p.Targets {
		positions, err1 := attribute(r, r.vectors, attributes, "POSITION", vertices)
		normals, err2 := attribute(r, r.vectors, attributes, "NORMAL", vertices)
		if err = cmp.Or(err1, err2); err == nil && slices.ContainsFunc(positions, func(v mgl32.Vec3) bool { return !load.Finite(v[:]...) }) {
			err = errors.New("POSITION: a value is not finite")
		}
		if err != nil {
			return nil, fmt.Errorf("targets[%d]: %w", i, err)
		}
		targets = append(targets, scene.Target{Positions: positions, Normals: normals})
	}
	return targets, nil
}
