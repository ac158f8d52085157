// Zstar-bench measures zstar beside its references, and prints a table. Run it
// with make bench. docs/performance.md explains each line.
package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"
)

var (
	zstar   = flag.String("zstar", "bin/zstar", "the `program` to measure")
	bare    = flag.String("bare", "bin/bare", "the `program` built from cmd/zstar-bench/bare")
	earlier = flag.String("earlier", "", "an earlier zstar `program`, to measure plugins beside")
	meshcat = flag.String("meshcat", "", "a shell `command` that prints MeshCat's \"N ticks/s\" for 10,000 cubes")
	only    = flag.String("run", "", "measure only the groups that match this `pattern`: cubes foxes effects decode hook packed kernels compiled quake rays loss gateways stream start memory growth")
	rounds  = flag.Int("rounds", 5, "how many `times` to take each figure")
)

// objects is the size of the standard world.
const objects = 10_000

var groups = []struct {
	name    string
	measure func()
}{
	{"cubes", measureCubes}, {"foxes", measureFoxes}, {"effects", measureEffects}, {"decode", measureDecoding}, {"hook", measureHook}, {"packed", measurePacked},
	{"kernels", measureKernels}, {"compiled", measureCompiled}, {"quake", measureQuake},
	{"rays", measureRays}, {"loss", measureLoss}, {"gateways", measureGateways},
	{"stream", measureStream}, {"start", measureStart}, {"memory", measureMemory}, {"growth", measureGrowth},
}

// scratch holds the worlds, and zstar's own folders.
var scratch string

// notes say what could not be measured.
var notes []string

func main() {
	flag.Parse()
	chosen := must(regexp.Compile(*only))
	scratch = must(os.MkdirTemp("", "zstar-bench"))
	defer os.RemoveAll(scratch)
	defer startDisplay()()

	fmt.Printf("%s/%s, %d cores, %s. Each time is the median of %d.\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version(), *rounds)
	printRow("Work", "zstar", "Reference", "Ratio", "Target")
	printRow("---", "---", "---", "---", "---")
	for _, g := range groups {
		if chosen.MatchString(g.name) {
			g.measure()
		}
	}
	if len(notes) > 0 {
		fmt.Printf("\n%s\n", strings.Join(slices.Compact(notes), "\n"))
	}
}

// check ends the run at a fault, since a figure from a broken run would mislead.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func skip(what, why string) { notes = append(notes, fmt.Sprintf("Skipped %s: %s.", what, why)) }

func installed(program string) bool {
	_, err := exec.LookPath(program)
	if err != nil {
		skip(program, "it is not installed")
	}
	return err == nil
}

// medians takes turns at some measurements, so that they meet the same
// conditions, and returns the median of each.
func medians(measurements ...func() float64) []float64 {
	taken := make([][]float64, len(measurements))
	for range *rounds {
		for i, measure := range measurements {
			taken[i] = append(taken[i], measure())
		}
	}
	middle := make([]float64, len(taken))
	for i, values := range taken {
		slices.Sort(values)
		middle[i] = values[len(values)/2]
	}
	return middle
}

// timed returns the seconds that work takes.
func timed(work func()) float64 {
	start := time.Now()
	work()
	return time.Since(start).Seconds()
}

// figure runs a command, and returns the number that it prints before a unit.
func figure(cmd *exec.Cmd, unit string) (value float64) {
	cmd.Stderr = os.Stderr
	out := must(cmd.Output())
	found := regexp.MustCompile(`[\d.]+ ` + regexp.QuoteMeta(unit)).Find(out)
	if found == nil {
		panic(fmt.Sprintf("%s printed no figure in %s: %s", cmd, unit, out))
	}
	must(fmt.Sscan(string(found), &value))
	return value
}
