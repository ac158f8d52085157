package scene

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

// mutate makes the same random changes to a table and a map, and compares them.
func mutate(t *testing.T, r *rand.Rand, table *Table[int], want map[int]int) {
	for range 2000 {
		switch id := r.IntN(40) - 10; r.IntN(100) / 33 {
		case 0:
			want[id] = *table.Put(id, r.Int())
		case 1:
			table.Delete(id)
			delete(want, id)
		case 2:
			if v := table.Edit(id); v != nil {
				*v++
				want[id]++
			}
		default:
			if r.IntN(20) == 0 {
				table.Clear()
				clear(want)
			}
		}
		wantTable(t, table, want)
	}
}

func wantTable(t *testing.T, table *Table[int], want map[int]int) {
	t.Helper()
	got := map[int]int{}
	for id, v := range table.All() {
		if got[id] = *v; *table.Get(id) != *v {
			t.Fatalf("Get and All differ on %d", id)
		}
	}
	if !maps.Equal(got, want) || table.Len() != len(want) || !slices.Equal(table.IDs(), slices.Sorted(maps.Keys(want))) {
		t.Fatalf("got %v of length %d, want %v", got, table.Len(), want)
	}
}

func TestTablesAndOverlaysActAsMaps(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	var base Table[int]
	want := map[int]int{}
	for range 3 {
		mutate(t, r, &base, want)
		overlay := base.overlay()
		mutate(t, r, &overlay, maps.Clone(want))
		wantTable(t, &base, want)
	}
}

func near(a, b mgl32.Mat4) bool {
	return a.ApproxFuncEqual(b, func(x, y float32) bool { return mgl32.Abs(x-y) < 1e-4 })
}

func TestPosesComposeSpinPitchRoll(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	angle := func() float32 { return float32(r.IntN(49)-24) * 15 } // often straight up
	for range 2000 {
		p := Pose{1, 2, 3, angle(), angle(), angle()}
		want := mgl32.Translate3D(1, 2, 3).Mul4(mgl32.HomogRotate3DY(mgl32.DegToRad(p[5]))).
			Mul4(mgl32.HomogRotate3DX(mgl32.DegToRad(p[3]))).Mul4(mgl32.HomogRotate3DZ(mgl32.DegToRad(p[4])))
		if again := p.WithRotation(p.Rotation()); !near(p.Matrix(), want) || !near(again.Matrix(), want) {
			t.Fatalf("%v, or %v from its quaternion, is not\n%v", p, again, want)
		}
	}
}

func TestLimitsCountGapsAndCopiesAndFreeing(t *testing.T) {
	s := New(Limits{Objects: 2, MeshElements: 100_000, Bytes: 4 << 20})
	refused := func(err error, want string) {
		t.Helper()
		if err == nil && want != "" || err != nil && (want == "" || !strings.Contains(err.Error(), want)) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	point := []mgl32.Vec3{{1, 1, 1}}
	refused(s.EditMesh(1).Positions(100_000, point), "100000 vertices")
	refused(s.EditMesh(1).Positions(99_999, point), "")
	refused(s.CopyMesh(s.Mesh(1), 2), "4 MiB")
	refused(s.EditMesh(2).Triangles(99_999, [][3]int32{{}}), "4 MiB")
	if s.RemoveMesh(1); s.Bytes() != 0 || s.Meshes.Len() != 0 {
		t.Errorf("%d bytes in %d meshes are left", s.Bytes(), s.Meshes.Len())
	}
	refused(s.Place(1, 0, nil), "")
	refused(s.CopyObject(1, 2), "")
	refused(s.Place(3, 0, nil), "2 objects")
	refused(s.RenumberObject(1, 3), "")
}

func TestAMeshRemembersWhatWasEdited(t *testing.T) {
	s := New(DefaultLimits())
	edit := s.EditMesh(1)
	_ = edit.Positions(0, make([]mgl32.Vec3, 100))
	_ = edit.Triangles(0, [][3]int32{{0, 1, 20}})
	m := s.Mesh(1)
	m.Extent()
	version := m.Version
	_ = edit.Positions(20, []mgl32.Vec3{{0, 7, 0}})
	_ = edit.Positions(30, make([]mgl32.Vec3, 2))
	if got, ok := m.EditsSince(version); !ok || got != (Edit{Vertices: Span{20, 32}}) || m.Extent().Max[1] != 7 {
		t.Errorf("got %+v, %v, with extent %v", got, ok, m.Extent())
	}
	for range 2 * keptEdits {
		_ = edit.Positions(0, make([]mgl32.Vec3, 1))
	}
	if _, ok := m.EditsSince(version); ok {
		t.Error("it claims to know edits that it has dropped")
	}
}

func TestAChainLinkedFromItsTipStillEnds(t *testing.T) {
	s := New(DefaultLimits())
	const n = 5000
	for id := range n {
		_ = s.Place(id, 0, []float32{1})
		// The parent does not exist yet, so the depth cannot be seen, nor the cycle.
		_ = s.SetParent(id, s.Objects.Edit(id), To((id+1)%n))
	}
	if m, _, _ := s.Transform(0); m[12] != 201 {
		t.Errorf("object 0 is at %v", m[12])
	}
}

func TestOnlyPlainPosesCanBeSetDirectly(t *testing.T) {
	s := New(DefaultLimits())
	for id := range 3 {
		if err := s.Place(id, 1, nil); err != nil {
			t.Fatal(err)
		}
	}
	s.Motion(2, s.Objects.Edit(2)).Smoothed = true
	poses := make([]*Pose, 2)
	if !s.FindPoses([]int{1, 0}, poses) || poses[0] != &s.Objects.Get(1).Pose || poses[1] != &s.Objects.Get(0).Pose {
		t.Error("the poses of plain objects were not found")
	}
	if s.FindPoses([]int{0, 2}, poses) || s.FindPoses([]int{0, 3}, poses) || s.Preview().FindPoses([]int{0}, poses) {
		t.Error("found the pose of an object that moves, is absent or is in a preview")
	}
}
