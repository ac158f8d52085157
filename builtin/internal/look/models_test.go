package look_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/zstar-go/zstar/builtin/builtintest"
)

// newArmRig has the arm as object 5, and cube 2 beside it.
func newArmRig(t *testing.T) *builtintest.Rig {
	r := newRig(t)
	r.Send("objectDef " + builtintest.Arm(t) + " 5\nobject 5 5 []\nnext")
	return r
}

func wantBounds(t *testing.T, r *builtintest.Rig, object int, want ...float64) {
	t.Helper()
	var got []float64
	_ = json.Unmarshal([]byte(r.Dump(fmt.Sprintf("look/objects/%d/bounds", object))), &got)
	if !cmp.Equal(got, want, cmpopts.EquateApprox(0, 1e-3)) {
		t.Errorf("object %d has the bounds %v, want %v", object, got, want)
	}
}

func TestModelMessages(t *testing.T) {
	const bent = "look.play 5 bend 0\nlook.seek 5 2\n"
	for _, c := range []struct {
		lines string
		// frames are made after that of the lines' own next.
		frames, object int
		bounds         []float64
	}{
		{"look.play 5 lift", 14, 5, []float64{0, 1, 0, 0.5, 4, 0}},
		{"look.play 5 1 2", 14, 5, []float64{0, 2, 0, 0.5, 5, 0}},
		{"look.play 5 lift -1", 14, 5, []float64{0, 3, 0, 0.5, 6, 0}},
		{"look.play 5 lift", 74, 5, []float64{0, 1, 0, 0.5, 4, 0}},
		{"look.play 5 lift 1 0 stay", 74, 5, []float64{0, 4, 0, 0.5, 7, 0}},
		{"look.play 5 lift\nlook.seek 5 0.5\nlook.playSpeed 5 0", 20, 5, []float64{0, 2, 0, 0.5, 5, 0}},
		{"look.play 5 lift 0\nlook.seek 5 1\nlook.play 5 bend 0 1", 14, 5, []float64{0, 3, 0, 0.5, 6, 0}},
		{"look.play 5 lift 0\nlook.seek 5 1\nlook.stop 5 1", 29, 5, []float64{0, 2, 0, 0.5, 5, 0}},
		{bent + "look.stop 5", 0, 5, nil},
		{bent + "look.blend 5 lift 0.5", 29, 5, []float64{-2, 1, 0, 0.25, 2.5, 0}},
		{bent + "object 5 5 [10 0 0 0 90 0]\nlook.scale 5 [2]", 0, 5, []float64{7, -4, 0, 10, 0.5, 0}},
		{bent + "cp obj 5 6\nlook.seek 5 0", 0, 6, []float64{-2, 0, 0, 0.25, 1.5, 0}},
		{bent + "cp mesh 5 6\nrm mesh 5\nobject 5 6 []", 0, 5, []float64{-2, 0, 0, 0.25, 1.5, 0}},
		{"look.node 5 hand 0", 0, 5, []float64{0, 0, 0, 0.25, 2, 0}},
		{"look.node 5 4 0", 0, 5, []float64{0, 2, 0, 0.5, 3, 0}},
		{"look.node 5 hand 0\nlook.node 5 hand 1", 0, 5, nil},
		{"look.morph 5 wide 2", 0, 5, []float64{0, 0, 0, 2.25, 3, 0}},
		{"look.morph 5 wide 2\nlook.morph 5 wide", 0, 5, nil},
		{bent + "look.nodePose 5 elbow [0 2 0 0 0 0]", 0, 5, []float64{0, 0, 0, 0.5, 4, 0}},
		{bent + "look.nodePose 5 hand [0 5 0]", 0, 5, []float64{-6, 0, 0, 0.25, 1.5, 0}},
		{bent + "look.nodeTurn 5 elbow 0 -90 0", 0, 5, []float64{0, 0, 0, 0.5, 3, 0}},
		{bent + "look.attach 2 5 hand\nobject 2 1 [0 1 0]", 0, 2, []float64{-2.5, 0.5, -0.5, -1.5, 1.5, 0.5}},
		{bent + "look.attach 2 5 hand\nlook.scale 5 [3]", 0, 2, []float64{-3.5, 2.5, -0.5, -2.5, 3.5, 0.5}},
		{"look.attach 2 5 hand", 0, 2, []float64{-0.5, 1.5, -0.5, 0.5, 2.5, 0.5}},
		{"look.attach 2 5 sword\nlook.node 5 hand 0", 0, 2, nil},
		{"look.attach 2 5 hand\nlook.parent 2 5", 0, 2, nil},
	} {
		t.Run(c.lines, func(t *testing.T) {
			r := newArmRig(t)
			r.Send(c.lines + "\nnext")
			r.Frames(c.frames)
			wantBounds(t, r, c.object, c.bounds...)
			r.WantErrors()
		})
	}
}

func TestWrongNamesListTheRightOnes(t *testing.T) {
	for lines, want := range map[string]string{
		"look.play 5 run":          `look.play: mesh 5 has no clip "run"; it has "bend", "lift", "2"`,
		"look.play 5 3":            `mesh 5 has no clip "3"`,
		"look.play 1 run":          `mesh 1 has no clip "run", and no clips at all`,
		"look.node 5 foot 0":       `mesh 5 has no node "foot"; it has "shoulder", "elbow", "hand", "sword", "4"`,
		"look.attach 2 5 foot":     `look.attach: mesh 5 has no node "foot"`,
		"look.attach 5 5 hand":     "a parent cycle",
		"look.morph 5 thin 1":      `mesh 5 has no morph target "thin"; it has "wide"`,
		"look.seek 1 0":            "object 1 plays no clip",
		"look.seek 5 -1":           "the time must be 0 or more",
		"look.play 5 bend 1 0 end": "the ending must be loop or stay",
		"look.play 9 bend":         "there is no object 9",
	} {
		t.Run(lines, func(t *testing.T) {
			r := newArmRig(t)
			r.Send("look.play 5 lift 0\nlook.seek 5 0.5\n" + lines + "\nnext")
			r.WantErrors(want)
			wantBounds(t, r, 5, 0, 2, 0, 0.5, 5, 0)
		})
	}
}

func TestTheMeshMayArriveLater(t *testing.T) {
	r := newRig(t)
	r.Send("object 5 5 []\nlook.play 5 lift 0\nlook.seek 5 0.5\nlook.node 5 foot 0\nlook.attach 2 5 hand\nnext")
	r.WantErrors()
	r.Send("objectDef " + builtintest.Arm(t) + " 5\nnext")
	r.WantErrors(`look.node: mesh 5 has no node "foot"`)
	wantBounds(t, r, 5, 0, 2, 0, 0.5, 5, 0)
	wantBounds(t, r, 2, -0.5, 3.5, -0.5, 0.5, 4.5, 0.5)
	r.Want("meshes/5/bounds", "[0,0,0,0.5,3,0]")
}

func TestAnEditedModelIsAStillMesh(t *testing.T) {
	r := newArmRig(t)
	r.Send("cp mesh 5 6\nobject 6 6 []\nlook.play 5 lift 0\nlook.seek 5 1\nlook.play 6 lift 0\nlook.seek 6 1\nmeshPTS 5 0 [-1 0 0]\nnext")
	wantBounds(t, r, 5, -1, 0, 0, 0.5, 3, 0)
	wantBounds(t, r, 6, 0, 4, 0, 0.5, 7, 0)
}

func TestAnimationsCountAsSceneData(t *testing.T) {
	r := newArmRig(t)
	size := func() (bytes int64) {
		r.Client.Do(func() { bytes = r.Client.Scene.Bytes() })
		return bytes
	}
	r.Send("clear\nnext")
	empty := size()
	r.Send("object 7 7 []\nnext")
	plain := size()
	var lines strings.Builder
	for i := range 1025 {
		fmt.Fprintln(&lines, "look.node 7", i, 0)
	}
	r.Send(lines.String() + "next")
	r.WantErrors("more than the limit of 1024 nodes")
	if size() < plain+64<<10 {
		t.Errorf("1024 hidden nodes count for %d bytes", size()-plain)
	}
	r.Send("cp obj 7 8\nmv obj 8 9\ncp obj 7 9\nrm obj 7\nclear\nnext")
	if size() != empty {
		t.Errorf("%d bytes are still counted", size()-empty)
	}
}

func TestOnlyAMovingClipRedrawsTheScene(t *testing.T) {
	for lines, moves := range map[string]bool{
		"look.play 5 lift": true, "look.play 5 lift 0": false, "look.play 5 lift 1 0 stay": false, "look.play 5 lift 0 9": true, "look.node 5 hand 0": false,
	} {
		r := newArmRig(t)
		r.Send(lines + "\nnext")
		r.Frames(70)
		before := r.Client.Scene.Version
		if r.Frames(1); (r.Client.Scene.Version != before) != moves {
			t.Errorf("%s: redrawn is %v", lines, !moves)
		}
	}
}
