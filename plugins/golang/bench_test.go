package golang

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/cmd/zstar-bench/kernels"
)

// kernel returns a plugin whose Init runs one of the benchmark's jobs, and prints its checksum.
func kernel(t testing.TB, name string) Source {
	src := starting("kernels", "package kernels", fmt.Sprintf("print(float32(All[%q]()))", name))
	for _, file := range []string{"kernels.go", "game.go"} {
		source, err := os.ReadFile("../../cmd/zstar-bench/kernels/" + file)
		if err != nil {
			t.Fatal(err)
		}
		src.Files[file] = source
	}
	return src
}

// BenchmarkKernels times the jobs that make bench compares with Lua.
func BenchmarkKernels(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(kernels.All)) {
		b.Run(name, func(b *testing.B) {
			plugin := load(b, kernel(b, name), Env{})
			b.ReportAllocs()
			for b.Loop() {
				if err := plugin.Init(nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkLoad checks and loads a plugin of 1,000 lines.
func BenchmarkLoad(b *testing.B) {
	var source strings.Builder
	for i := range 100 {
		fmt.Fprintf(&source, `type t%[1]d struct{ n int; names []string }
func (t *t%[1]d) add(name string, at int) error {
	if at < 0 || at > len(t.names) {
		return fmt.Errorf("%%s: bad place %%d", name, at)
	}
	for _, r := range strings.ToLower(name) {
		t.n += int(r) * %[1]d
	}
	t.names = slices.Insert(t.names, at, name); return nil
}
`, i)
	}
	src := single(source.String() + "func Init(*sdk.Host) error { return nil }")
	for b.Loop() {
		load(b, src, Env{})
	}
}
