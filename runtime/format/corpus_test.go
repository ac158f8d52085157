package format

import (
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

const corpus = "../../../shared/corpus"

func TestCorpus(t *testing.T) {
	table, err := os.Open(filepath.Join(corpus, "meshes.tsv"))
	if err != nil {
		t.Skip("the corpus is not beside the repository")
	}
	defer table.Close()
	r := csv.NewReader(table)
	r.Comma = '\t'
	rows, err := r.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows[1:] {
		t.Run(row[0], func(t *testing.T) {
			var want [8]float64 // The box, the area and the tolerance.
			for i := range want {
				if want[i], err = strconv.ParseFloat(row[1+i], 64); err != nil {
					t.Fatal(err)
				}
			}
			f, err := open(os.DirFS(corpus), row[0])
			if err != nil {
				t.Fatal(err)
			}
			m, warnings, err := Mesh(t.Context(), f, Options{})
			if err != nil {
				t.Fatal(err)
			}
			checkSound(t, m)
			for _, w := range warnings {
				if t.Log(w); !strings.HasSuffix(w, "nodes are not drawn") && !strings.Contains(w, "the extension") && !strings.HasSuffix(w, "that the file lacks") {
					t.Error("unexpected warning")
				}
			}
			_, box, area := m.Measure()
			if math.Abs(area-want[6]) > want[6]*want[7] {
				t.Errorf("area %v, want %v", area, want[6])
			}
			slack := want[7] * math.Hypot(want[3]-want[0], math.Hypot(want[4]-want[1], want[5]-want[2]))
			for i, got := range append(box.Min[:], box.Max[:]...) {
				if math.Abs(float64(m.Origin[i%3])+float64(got)-want[i]) > slack {
					t.Fatalf("box %v to %v, want %v", box.Min, box.Max, want[:6])
				}
			}
		})
	}
}
