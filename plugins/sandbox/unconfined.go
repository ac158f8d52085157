//go:build unix && !(linux && (amd64 || arm64))

package sandbox

import (
	"fmt"
	"os"
	"runtime"
	"runtime/metrics"
	"syscall"
	"time"
)

// Confinement describes what holds a guest on this system, and says whether
// the system keeps it from files, the network and other processes.
func Confinement() (description string, confined bool) {
	return "a separate process with a limit on Go's memory, but no confinement on " + runtime.GOOS + "/" + runtime.GOARCH, false
}

// confine has the guest watch itself, which stops accidents but not attacks.
func confine(memory int64) (in, out *os.File, err error) {
	go func() {
		// The client has gone once another process has adopted this one.
		for client := os.Getppid(); os.Getppid() == client; {
			time.Sleep(250 * time.Millisecond)
		}
		syscall.Exit(0)
	}()
	go func() {
		samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
		for range time.Tick(20 * time.Millisecond) {
			metrics.Read(samples)
			if samples[0].Value.Uint64()-samples[1].Value.Uint64() > uint64(memory) {
				fmt.Fprintln(os.Stderr, "\nfatal error: out of memory")
				syscall.Exit(exitFailed)
			}
		}
	}()
	return detach()
}

func executable() (string, error)       { return os.Executable() }
func starvedTime(int) time.Duration     { return 0 }
func cpuTime(int) (time.Duration, bool) { return 0, false }
func residentMemory(int) int64          { return 0 }

func guestAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

func widen(*os.File) {}
