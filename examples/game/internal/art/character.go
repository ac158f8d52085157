package art

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"math"

	"github.com/zstar-go/zstar/sdk"
)

type object = map[string]any

// The joints, each after its parent.
const (
	hips = iota
	head
	leftArm
	rightArm
	leftLeg
	rightLeg
	leftShin
	rightShin
)

var joints = []struct {
	name   string
	parent int
	at     sdk.Vec3
}{
	{"hips", -1, v(0, 0.85, 0)}, {"head", hips, v(0, 1.4, 0)},
	{"arm.L", hips, v(0.33, 1.33, 0)}, {"arm.R", hips, v(-0.33, 1.33, 0)},
	{"leg.L", hips, v(0.13, 0.85, 0)}, {"leg.R", hips, v(-0.13, 0.85, 0)},
	{"shin.L", leftLeg, v(0.13, 0.45, 0)}, {"shin.R", rightLeg, v(-0.13, 0.45, 0)},
}

// gltf gathers a file's accessors.
type gltf struct {
	data             []byte
	views, accessors []object
}

// add returns the index of a new accessor, for []float32 or []uint8.
func (g *gltf) add(kind string, width int, values any) int {
	start, accessor := len(g.data), object{"bufferView": len(g.views), "type": kind, "componentType": 5121}
	g.data, _ = binary.Append(g.data, binary.LittleEndian, values) // both types are fixed in size
	accessor["count"] = (len(g.data) - start) / width
	if floats, ok := values.([]float32); ok {
		low, high := append([]float32{}, floats[:width]...), append([]float32{}, floats[:width]...)
		for i, f := range floats {
			low[i%width], high[i%width] = min(low[i%width], f), max(high[i%width], f)
		}
		accessor["componentType"], accessor["count"], accessor["min"], accessor["max"] = 5126, len(floats)/width, low, high
	}
	g.views = append(g.views, object{"buffer": 0, "byteOffset": start, "byteLength": len(g.data) - start})
	g.accessors = append(g.accessors, accessor)
	return len(g.accessors) - 1
}

func floats(p sdk.Vec3) []float32 { return []float32{float32(p.X), float32(p.Y), float32(p.Z)} }

// mesh adds a figure of boxes. The top of each follows one joint and its bottom another, so knees bend.
func (g *gltf) mesh() object {
	var positions, colors, weights []float32
	var bones []uint8
	box := func(color, top, bottom int, middle, size sdk.Vec3) {
		for _, face := range boxFaces {
			for _, i := range []int{0, 1, 2, 0, 2, 3} {
				positions = append(positions, floats(corner(middle.Sub(size.Scale(0.5)), middle.Add(size.Scale(0.5)), face[i]))...)
				for _, part := range []int{color >> 16, color >> 8 & 255, color & 255} {
					colors = append(colors, float32(math.Pow(float64(part)/255, 2.2)))
				}
				bones, weights = append(bones, uint8([]int{bottom, top}[face[i]>>1&1]), 0, 0, 0), append(weights, 1, 0, 0, 0)
			}
		}
	}
	const suit, trousers, skin, dark = 0xf2f2f2, 0x55607a, 0xffd9b3, 0x2a2f3d
	box(suit, hips, hips, v(0, 1.12, 0), v(0.5, 0.56, 0.3))
	box(0xc98a4b, hips, hips, v(0, 1.15, -0.23), v(0.36, 0.4, 0.17))
	box(skin, head, head, v(0, 1.58, 0), v(0.34, 0.32, 0.32))
	box(0x7a4a2a, head, head, v(0, 1.69, -0.03), v(0.37, 0.22, 0.32))
	for i, side := range []float64{1, -1} {
		box(dark, head, head, v(0.08*side, 1.56, 0.16), v(0.05, 0.06, 0.02))
		box(suit, leftArm+i, leftArm+i, v(0.33*side, 1.15, 0), v(0.15, 0.46, 0.17))
		box(skin, leftArm+i, leftArm+i, v(0.33*side, 0.85, 0), v(0.13, 0.14, 0.14))
		box(trousers, leftLeg+i, leftShin+i, v(0.13*side, 0.65, 0), v(0.21, 0.4, 0.23))
		box(trousers, leftShin+i, leftShin+i, v(0.13*side, 0.28, 0), v(0.21, 0.34, 0.23))
		box(dark, leftShin+i, leftShin+i, v(0.13*side, 0.06, 0.04), v(0.22, 0.12, 0.33))
	}
	return object{"primitives": []object{{"material": 0, "attributes": object{
		"POSITION": g.add("VEC3", 3, positions), "COLOR_0": g.add("VEC3", 3, colors),
		"JOINTS_0": g.add("VEC4", 4, bones), "WEIGHTS_0": g.add("VEC4", 4, weights),
	}}}}
}

// clip adds one in which each joint pitches by the degrees that a function gives for the sine and cosine of its phase.
func (g *gltf) clip(name string, seconds float64, pitches func(sin, cos float64) []float64) object {
	const keys = 16
	var times []float32
	turns := make([][]float32, len(joints))
	for key := range keys + 1 {
		times = append(times, float32(seconds*float64(key)/keys))
		for joint, pitch := range pitches(math.Sincos(2 * math.Pi * float64(key) / keys)) {
			q := sdk.Turn(v(1, 0, 0), pitch)
			turns[joint] = append(turns[joint], float32(q.X), 0, 0, float32(q.W))
		}
	}
	var samplers, channels []object
	input := g.add("SCALAR", 1, times)
	for joint := range joints {
		samplers = append(samplers, object{"input": input, "output": g.add("VEC4", 4, turns[joint])})
		channels = append(channels, object{"sampler": joint, "target": object{"node": joint, "path": "rotation"}})
	}
	return object{"name": name, "samplers": samplers, "channels": channels}
}

// characterFile returns a skinned glTF character with the clips Idle, Run and Jump.
func characterFile() []byte {
	var g gltf
	var nodes []object
	var indices []int
	var inverses []float32
	for i, joint := range joints {
		offset := joint.at
		if joint.parent >= 0 {
			offset = offset.Sub(joints[joint.parent].at)
			children, _ := nodes[joint.parent]["children"].([]int)
			nodes[joint.parent]["children"] = append(children, i)
		}
		nodes, indices = append(nodes, object{"name": joint.name, "translation": floats(offset)}), append(indices, i)
		inverses = append(append(append(inverses, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0), floats(joint.at.Scale(-1))...), 1)
	}
	file := object{
		"asset": object{"version": "2.0"}, "scene": 0, "scenes": []object{{"nodes": []int{hips, len(nodes)}}},
		"nodes": append(nodes, object{"name": "body", "mesh": 0, "skin": 0}), "meshes": []object{g.mesh()},
		"materials": []object{{"pbrMetallicRoughness": object{"metallicFactor": 0}}},
		"skins":     []object{{"joints": indices, "inverseBindMatrices": g.add("MAT4", 16, inverses)}},
		"animations": []object{
			g.clip("Idle", 3, func(s, c float64) []float64 { return []float64{s, 3 * c, 4 * s, -4 * s, -s, -s, 0, 0} }),
			g.clip("Run", 0.6, func(s, c float64) []float64 {
				return []float64{10, -8, -50 * s, 50 * s, 45*s - 20, -45*s - 20, 40 - 35*c, 40 + 35*c}
			}),
			g.clip("Jump", 1, func(s, _ float64) []float64 { return []float64{5, -10, -140 + 6*s, 40, -55, 15, 70, 35} }),
		},
	}
	file["accessors"], file["bufferViews"] = g.accessors, g.views
	file["buffers"] = []object{{"byteLength": len(g.data), "uri": "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(g.data)}}
	data, _ := json.Marshal(file) // which has only plain values
	return data
}
