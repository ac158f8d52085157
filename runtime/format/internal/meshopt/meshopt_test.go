package meshopt

import (
	"compress/gzip"
	"encoding/json"
	"os"
	"strings"
	"testing"
)

type sample struct {
	Stream
	Want []byte
}

// samples are from the makers' own encoder and decoder; see testdata/generate.mjs.
func samples(t testing.TB) (list []sample) {
	t.Helper()
	file, err := os.Open("testdata/streams.json.gz")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	text, err := gzip.NewReader(file)
	if err == nil {
		err = json.NewDecoder(text).Decode(&list)
	}
	if err != nil || len(list) == 0 {
		t.Fatal("no samples: ", err)
	}
	return list
}

func TestDecode(t *testing.T) {
	for n, s := range samples(t) {
		got, err := s.Decode()
		if err != nil || len(got) != len(s.Want) {
			t.Fatalf("sample %d: %d bytes, %v", n, len(got), err)
		}
		// The specification lets the filters that round be out by one.
		size, slack := 1, 0
		if s.Filter != "NONE" && s.Filter != "EXPONENTIAL" {
			size, slack = s.Stride/4, 1
		}
		for i := 0; i < len(got); i += size {
			difference := 0
			for k := range size {
				difference += (int(got[i+k]) - int(s.Want[i+k])) << (8 * k)
			}
			if max(difference, -difference) > slack {
				t.Fatalf("sample %d, %s %s: byte %d is out by %d", n, s.Mode, s.Filter, i, difference)
			}
		}
	}
}

func TestCutShort(t *testing.T) {
	for n, s := range samples(t) {
		for _, size := range []int{0, 1, len(s.Data) / 2, len(s.Data) - 1} {
			cut := s.Stream
			cut.Data = s.Data[:size]
			if _, err := cut.Decode(); err == nil {
				t.Errorf("sample %d is accepted with %d of %d bytes", n, size, len(s.Data))
			}
		}
	}
}

func TestBadViews(t *testing.T) {
	for want, s := range map[string]Stream{
		"mode must be":    {Mode: "LINES"},
		"unknown filter":  {Mode: "ATTRIBUTES", Filter: "BLUR"},
		"multiple of 4":   {Mode: "ATTRIBUTES", Stride: 260},
		"2 or 4":          {Mode: "INDICES", Stride: 1},
		"multiple of 3":   {Mode: "TRIANGLES", Stride: 2, Count: 4},
		"QUATERNION does": {Mode: "ATTRIBUTES", Stride: 4, Filter: "QUATERNION"},
	} {
		if _, err := s.Decode(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}

func FuzzMeshopt(f *testing.F) {
	for _, s := range samples(f) {
		f.Add(s.Data, s.Mode, s.Filter, uint16(s.Count), uint8(s.Stride))
	}
	f.Fuzz(func(t *testing.T, data []byte, mode, filter string, count uint16, stride uint8) {
		s := Stream{data, mode, filter, int(count), int(stride)}
		if got, err := s.Decode(); err == nil && len(got) != s.Count*s.Stride {
			t.Errorf("%d bytes for %d elements of %d", len(got), count, stride)
		}
	})
}
