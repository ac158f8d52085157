package sandbox

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"golang.org/x/sys/windows"
)

func init() {
	guests["meddle"] = func(pipe io.ReadWriter) error {
		var path string
		if _, err := fmt.Fscanf(pipe, "%q\n", &path); err != nil {
			return err
		}
		self, _ := os.Executable()
		_, err := fmt.Fprintln(pipe, os.WriteFile(path, nil, 0o666) != nil, exec.Command(self, "-test.run=NONE").Start() != nil)
		return err
	}
}

// needWindows skips a test of what wine accepts but does not do.
func needWindows(t *testing.T) {
	if windows.NewLazySystemDLL("ntdll.dll").NewProc("wine_get_version").Find() == nil {
		t.Skip("wine has no integrity levels, and neither limits a job nor counts its time")
	}
}

func TestAGuestsMemoryIsMeasuredAndLimited(t *testing.T) {
	p := start(t, "hold", Limits{})
	fmt.Fprintln(p, 100)
	if expect(t, p, "ready\n"); p.Memory() < 100<<20 {
		t.Errorf("it has %d bytes", p.Memory())
	}
	if err := start(t, "bomb", Limits{Memory: 64 << 20}).Wait(); !errors.Is(err, ErrMemory) {
		t.Errorf("it ended with %v", err)
	}
}

func TestAGuestEndsWithItsJob(t *testing.T) {
	p := start(t, "spin", Limits{})
	expect(t, p, "ready\n")
	p.job.close()
	eventually(t, "the guest has ended", p.ended)
}

func TestAGuestsTimeIsMeasured(t *testing.T) {
	needWindows(t)
	p := start(t, "spin", Limits{})
	eventually(t, "it has used some time", func() bool { return p.CPU().Seconds() > 0.1 })
}

func TestAGuestWritesNoFileAndStartsNoProgram(t *testing.T) {
	needWindows(t)
	p := start(t, "meddle", Limits{})
	fmt.Fprintf(p, "%q\n", filepath.Join(t.TempDir(), "file"))
	expect(t, p, "true true\n")
}
