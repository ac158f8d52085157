package format

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/scene"
)

// arm returns arm.gltf with some of its text replaced.
func arm(t *testing.T, oldAndNew ...string) File {
	t.Helper()
	text := fixture(t, "arm.gltf")
	for i := 0; i < len(oldAndNew); i += 2 {
		if !strings.Contains(text, oldAndNew[i]) {
			t.Fatalf("arm.gltf has no %s", oldAndNew[i])
		}
		text = strings.Replace(text, oldAndNew[i], oldAndNew[i+1], 1)
	}
	return file(text)
}

// posed returns a mesh as it is shown at a time in a clip, and the box that the renderer goes by.
func posed(t *testing.T, m *scene.Mesh, clip string, seconds float64) (*scene.Mesh, scene.Box) {
	t.Helper()
	s := scene.New(scene.DefaultLimits())
	if err := s.PutMesh(1, m); err != nil {
		return m, m.Extent()
	}
	_ = s.Place(1, 1, nil)
	_ = s.Animate(1, s.Objects.Edit(1), func(a *scene.Animation) error {
		a.Play(scene.Playback{Clip: clip, Position: seconds, Weight: 1})
		return nil
	})
	for p := range s.Placements() {
		return p.Shown(), p.Extent()
	}
	t.Fatal("the object is not shown")
	return nil, scene.Box{}
}

func TestClipsMoveAModel(t *testing.T) {
	for name, c := range map[string]struct {
		changes []string
		clip    string
		seconds float64
		box     []float32
	}{
		"at rest":             {nil, "none", 0, []float32{0, 0, 0, 0.5, 3, 0}},
		"spherical":           {nil, "bend", 1, []float32{-1.41421, 0, 0, 0.25, 2.76777, 0}},
		"at the very end":     {nil, "bend", 2, []float32{-2, 0, 0, 0.25, 1.5, 0}},
		"in the second round": {nil, "lift", 1.25, []float32{0, 1, 0, 0.5, 4, 0}},
		"in steps":            {[]string{`"output": 9`, `"output": 9, "interpolation": "STEP"`}, "lift", 0.9, []float32{0, 0, 0, 0.5, 3, 0}},
		"a spline, by index":  {nil, "2", 0.75, []float32{0, 0, 0, 1.09375, 3, 0}},
		"a mirrored node":     {[]string{`"name": "sword"`, `"scale": [-1, 1, 1]`}, "lift", 0.5, []float32{-0.5, 2, 0, 0.25, 5, 0}},
		"a node that grows from nothing": {
			[]string{`"name": "sword"`, `"scale": [0, 0, 0]`, `{"node": 0, "path": "translation"}`, `{"node": 3, "path": "scale"}`},
			"lift", 1, []float32{0, 0, 0, 0.25, 6, 0},
		},
		"a node with a matrix": {
			[]string{`"name": "hand", "translation": [0, 1, 0]`, `"matrix": [0,2,0,0, -2,0,0,0, 0,0,2,0, 0,1,0,1]`},
			"lift", 0.25, []float32{-2, 1, 0, 0.25, 4, 0},
		},
	} {
		t.Run(name, func(t *testing.T) {
			shown, _ := posed(t, warned(t, arm(t, c.changes...)), c.clip, c.seconds)
			_, box, _ := shown.Measure()
			equal(t, "box", append(box.Min[:], box.Max[:]...), c.box)
		})
	}
}

func TestThePostureBoxHoldsEveryVertex(t *testing.T) {
	m, random := warned(t, arm(t)), rand.New(rand.NewPCG(1, 1))
	for range 200 {
		clip, seconds := m.Model.Clips[random.IntN(3)].Name, 3*random.Float64()
		shown, box := posed(t, m, clip, seconds)
		margin := mgl32.Vec3{1e-5, 1e-5, 1e-5}
		box.Min, box.Max = box.Min.Sub(margin), box.Max.Add(margin)
		if _, exact, _ := shown.Measure(); box.Union(exact) != box {
			t.Fatalf("%s at %v: %v is not within %v", clip, seconds, exact, box)
		}
	}
}

func TestDamagedModels(t *testing.T) {
	for want, changes := range map[string][]string{
		"animations[0].channels[0].sampler: there is no samplers[3]":       {`"sampler": 0`, `"sampler": 3`},
		"animations[0].channels[0].target.node: there is no nodes[9]":      {`"node": 1`, `"node": 9`},
		"animations[0].samplers[0].input: there is no accessors[99]":       {`"input": 6`, `"input": 99`},
		"animations[0].samplers[0].input: the times must be finite":        {`"input": 6`, `"input": 10`},
		"animations[0].samplers[0].output: accessors[9]: the type must be": {`"output": 7`, `"output": 9`},
		"animations[2].samplers[0].output: it has 2 numbers where":         {`"output": 10`, `"output": 8`},
		`animations[2].samplers[0].interpolation: "BEZIER" is not`:         {`CUBICSPLINE`, `BEZIER`},
		"skins[0].joints[1]: there is no nodes[7]":                         {`"joints": [0, 1]`, `"joints": [0, 7]`},
		"primitives[0]: a vertex names a joint that its skin lacks":        {`"joints": [0, 1]`, `"joints": [0]`},
		"primitives[0]: targets[0]: POSITION has 3 values where 6":         {`[{"POSITION": 3}]`, `[{"POSITION": 4}]`},
		"limit of 65535 joints":                      {`"joints": [0, 1]`, `"joints": [` + strings.Repeat("0,", 65535) + `1]`},
		"limit of 1024 morph targets":                {`[{"POSITION": 3}]`, `[` + strings.Repeat("{},", 1024) + `{}]`},
		"limit of 10000 clips":                       {`"animations": [`, `"animations": [` + strings.Repeat("{},", 10000)},
		"limit of 32000000 numbers in all keyframes": {`"count": 2, "type": "SCALAR"`, `"count": 20000000, "type": "SCALAR"`},
	} {
		t.Run(want, func(t *testing.T) { refused(t, arm(t, changes...), Options{}, want) })
	}
	warned(t, arm(t, `"path": "rotation"`, `"path": "pointer"`), `main: animations[0]: channels with the path "pointer" are ignored`)
}

func FuzzClips(f *testing.F) {
	f.Add(fixture(f, "arm.gltf"), 0.5)
	f.Fuzz(func(t *testing.T, content string, seconds float64) {
		m, _, err := Mesh(t.Context(), alone(content), fuzzOptions)
		if err != nil || m.Model == nil {
			return
		}
		for _, clip := range m.Model.Clips {
			if shown, _ := posed(t, m, clip.Name, seconds); len(shown.Triangles) != len(m.Triangles) {
				t.Fatalf("%d of %d triangles are shown", len(shown.Triangles), len(m.Triangles))
			}
		}
	})
}
