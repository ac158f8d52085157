package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/cmd/zstartest"
	"github.com/zstar-go/zstar/sdk/wire"
)

func TestPosesMatchTheCorpus(t *testing.T) {
	t.Parallel()
	corpus := zstartest.Shared(t, "corpus")
	table, err := os.ReadFile(filepath.Join(corpus, "poses.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	var world strings.Builder
	var rows [][]string
	meshes := map[string]int{}
	for i, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		row := strings.Split(line, "\t")
		if meshes[row[0]] == 0 {
			meshes[row[0]] = len(meshes) + 1
			fmt.Fprintln(&world, "objectDef", row[0], meshes[row[0]])
		}
		fmt.Fprintf(&world, "object %d %d []\n%v\nlook.seek %[1]d %[4]s\n", i, meshes[row[0]], wire.Must("look.play", i, row[1], 0), row[2])
		rows = append(rows, row)
	}
	command := zstartest.Command(t, corpus, "--headless", "--dump", "$dump", "-")
	command.Stdin = strings.NewReader(world.String() + "next\n")
	r := command.Start().Wait()
	r.WantErrors()
	for i, row := range rows {
		var got, want [6]float64
		_ = json.Unmarshal([]byte(r.Get(fmt.Sprintf("look/objects/%d/bounds", i))), &got)
		for k := range want {
			want[k], _ = strconv.ParseFloat(row[3+k], 64)
		}
		diagonal := math.Hypot(want[3]-want[0], math.Hypot(want[4]-want[1], want[5]-want[2]))
		for k := range want {
			if math.Abs(got[k]-want[k]) > 0.005*diagonal {
				t.Errorf("%v: got %v, want %v", row[:3], got, want)
				break
			}
		}
	}
}

func armFile(t *testing.T) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(zstartest.Root(), "runtime/format/testdata/arm.gltf"))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestAModelByItselfPlaysItsFirstClipAndOffersTheOthers(t *testing.T) {
	t.Parallel()
	r := zstartest.Headless(t, zstartest.Folder(t, map[string]string{"arm.gltf": armFile(t)}), "arm.gltf", "--no-code").Wait()
	r.WantErrors()
	r.Want("look/objects/1/play/clip", `"bend"`)
	if hud := r.Get("hud"); !strings.Contains(hud, `"bend"`) || !strings.Contains(hud, `"lift"`) {
		t.Errorf("the HUD has %s", hud)
	}
}

func TestCodeReadsAndPosesModels(t *testing.T) {
	t.Parallel()
	r := zstartest.World(t, map[string]string{
		"arm.gltf":    armFile(t),
		"world.zstar": "objectDef arm.gltf 1\nobject 1 1 [10 0 0]\nnext\nloadPlugin p.go \"\"\nloadScript s.tengo\nnext\n",
		"p.go": `package p
import "github.com/zstar-go/zstar/sdk"
func Init(h *sdk.Host) error {
	h.Log(h.ReadClips(1), h.ReadNodes(1), h.ReadMorphs(1), len(h.ReadClips(2)))
	h.LookPlay(1, "lift", 0)
	h.LookSeek(1, 0.5)
	h.LookNodePose(1, "hand", sdk.Pose{Y: 3, Spin: 90})
	node, ok := h.ReadNode(1, "sword")
	h.Log(node.World, node.Visible, ok)
	return nil
}`,
		"s.tengo": `z.log(z.read.clips(1)[1].name, z.read.playing(1).time, z.read.node(1, "hand").pose, z.read.node(1, "foot"), z.read.nodes(2))`,
	})
	r.WantErrors()
	r.WantSaid("[{bend 2} {lift 1} {2 1}] [shoulder elbow hand sword 4] [wide] 0", "{10 6 0 0 0 90} true true", "lift 0.5 [0, 3, 0, 0, 0, 90] <undefined> []")
}

func TestFileNamesMayDifferInCapitals(t *testing.T) {
	t.Parallel()
	r := zstartest.World(t, map[string]string{
		"world.zstar":     "objectDef Models/TILE.obj 1\nnext\n",
		"models/tile.obj": "mtllib Tile.MTL\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\n",
		"models/tile.mtl": "newmtl a\nKd 1 0 0\n",
	})
	r.WantErrors()
	r.Want("meshes/1/triangles", "1")
	if warnings := r.Lines("warning"); warnings != nil {
		t.Errorf("warnings: %q", warnings)
	}
}
