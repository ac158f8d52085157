package draco_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/plugins/codec/draco"
	"github.com/zstar-go/zstar/plugins/sandbox"
	"github.com/zstar-go/zstar/runtime/decoder"
	"github.com/zstar-go/zstar/runtime/format"
	"github.com/zstar-go/zstar/runtime/format/pipe"
	"github.com/zstar-go/zstar/runtime/scene"
)

func TestMain(m *testing.M) {
	sandbox.Main(map[string]func(io.ReadWriter) error{draco.Kind: draco.Serve})
	m.Run()
}

// fixture returns what "draco_encoder -qp 20" made of panel.obj, with -point_cloud for cloud.drc.
func fixture(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// model returns a glTF file with two primitives of the same Draco data and accessors.
func model(data []byte, uvID int) format.File {
	primitive := fmt.Sprintf(`{"attributes": {"POSITION": 0, "TEXCOORD_0": 1},
		"extensions": {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0, "TEXCOORD_0": %d}}}}`, uvID)
	return format.File{
		Name: "main", Open: func(string, bool) (format.File, error) { return format.File{Data: data}, nil },
		Data: fmt.Appendf(nil, `{"asset": {"version": "2.0"}, "extensionsRequired": ["KHR_draco_mesh_compression"],
			"buffers": [{"uri": "data"}], "bufferViews": [{"byteLength": %d}], "nodes": [{"mesh": 0}], "meshes": [{"primitives": [%s, %[2]s]}],
			"accessors": [{"componentType": 5126, "type": "VEC3", "count": 4}, {"componentType": 5126, "type": "VEC2", "count": 4}]}`, len(data), primitive),
	}
}

func load(t *testing.T, f format.File) *scene.Mesh {
	t.Helper()
	m, warnings, err := format.Mesh(t.Context(), f, format.Options{Draco: draco.Start})
	if err != nil || len(warnings) > 0 {
		t.Fatal(warnings, err)
	}
	return m
}

func TestMeshAndCloud(t *testing.T) {
	m, cloud := load(t, model(fixture(t, "panel.drc"), 1)), load(t, model(fixture(t, "cloud.drc"), 1))
	if triangles, _, area := m.Measure(); triangles != 4 || math.Abs(area-24) > 1e-3 || len(cloud.Points) != 8 {
		t.Errorf("%d triangles of area %v, and %d points", triangles, area, len(cloud.Points))
	}
	for _, m := range []*scene.Mesh{m, cloud} {
		for i, p := range m.Positions {
			if want := (mgl32.Vec2{p.X() / 4, 1 - p.Y()/3}); m.UVs[i].Sub(want).Len() > 1e-3 {
				t.Errorf("the vertex at %v has the UV %v", p, m.UVs[i])
			}
		}
	}
}

func TestBadData(t *testing.T) {
	panel, small := fixture(t, "panel.drc"), scene.DefaultLimits()
	small.MeshElements = 3
	const place = "main: nodes[0]: meshes[0].primitives[0]: extensions.KHR_draco_mesh_compression: "
	for _, c := range []struct {
		file   format.File
		limits scene.Limits
		want   string
	}{
		{file: model(nil, 1), want: "the Draco data is damaged"},
		{file: model(panel[:len(panel)/2], 1), want: "the Draco data is damaged"},
		{file: model(panel, 7), want: "the Draco data has no attribute 7"},
		{file: model(panel, 1), limits: small, want: "more than the limit of 3 vertices"},
	} {
		_, _, err := format.Mesh(t.Context(), c.file, format.Options{Draco: draco.Start, Limits: c.limits})
		if err == nil || !strings.HasPrefix(err.Error(), place+c.want) {
			t.Errorf("error %v, want %q", err, c.want)
		}
	}
}

// liar is a guest that has its answers ready.
type liar struct {
	io.Reader
	io.Writer
}

func (liar) Kill()       {}
func (liar) Wait() error { return nil }

// FuzzAnswers checks that a guest that has been taken over can do no harm by what it says.
func FuzzAnswers(f *testing.F) {
	for _, corner := range []uint32{0, 1, math.MaxUint32} {
		seed, _ := binary.Append(nil, decoder.Order, struct {
			pipe.Counts
			Triangle [3]uint32
			Values   [5]float32
		}{Counts: pipe.Counts{Vertices: 1, Triangles: 1}, Triangle: [3]uint32{corner}})
		f.Add(seed)
		f.Add(seed[:len(seed)-1])
	}
	f.Fuzz(func(t *testing.T, answer []byte) {
		var said bytes.Buffer
		for range 2 {
			_ = decoder.WriteAnswer(&said, answer, nil)
		}
		m, _, err := format.Mesh(t.Context(), model(nil, 1), format.Options{Draco: func() (decoder.Guest, error) { return liar{&said, io.Discard}, nil }})
		for i := 0; err == nil && i < len(m.Triangles); i++ {
			if !m.Has(m.Triangles[i][:]...) {
				t.Fatal("an index is out of range")
			}
		}
	})
}

func TestCompressedTwinsOfTheCorpus(t *testing.T) {
	open := func(name string) *scene.Mesh {
		data, err := os.ReadFile("../../../../shared/corpus/models/" + name)
		if err != nil {
			t.Skip("the corpus is not beside the repository")
		}
		return load(t, format.File{Name: name, Data: data})
	}
	for plain, compressed := range map[string]string{"Fox.glb": "Fox-meshopt.glb", "RiggedFigure.glb": "RiggedFigure-draco.glb"} {
		want, got := open(plain), open(compressed)
		wantCount, wantBox, wantArea := want.Measure()
		count, box, area := got.Measure()
		off := box.Min.Sub(wantBox.Min).Len() + box.Max.Sub(wantBox.Max).Len()
		if count != wantCount || math.Abs(area/wantArea-1) > 1e-3 || off > 1e-3*wantBox.Radius() ||
			len(got.Model.Clips) != len(want.Model.Clips) || len(got.Model.Joints) != len(want.Model.Joints) {
			t.Errorf("%s has %d triangles of area %v in %v, want %d of %v in %v", compressed, count, area, box, wantCount, wantArea, wantBox)
		}
	}
}
