package speaker

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

const childVariable = "ZSTAR_TEST_SPEAKER"

// A process can open the card only once, so each test has one of its own.
func TestMain(m *testing.M) {
	if os.Getenv(childVariable) == "" {
		m.Run()
		return
	}
	pieces := 0
	err := Play(func(samples [][2]float64) {
		for i := range samples {
			samples[i] = [2]float64{0.25, -2}
		}
		if pieces++; pieces == 64 {
			os.Exit(0)
		}
	})
	if err != nil {
		fmt.Print("no card")
	}
}

// play runs the child with an ALSA configuration, and returns all that it printed.
func play(t *testing.T, configuration string) string {
	path := filepath.Join(t.TempDir(), "alsa.conf")
	if err := os.WriteFile(path, []byte(configuration), 0o666); err != nil {
		t.Fatal(err)
	}
	child := exec.CommandContext(t.Context(), os.Args[0])
	child.Env = append(os.Environ(), childVariable+"=1", "ALSA_CONFIG_PATH="+path)
	output, err := child.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return string(output)
}

func TestNoCardIsQuiet(t *testing.T) {
	if output := play(t, "# no devices\n"); output != "no card" {
		t.Errorf("got %q", output)
	}
}

func TestTheMixReachesTheDevice(t *testing.T) {
	path := filepath.Join(t.TempDir(), "played")
	output := play(t, fmt.Sprintf(`pcm.default { type file; file %q; format raw; slave.pcm { type null } }`, path))
	played, err := os.ReadFile(path)
	if err != nil || output != "" || !bytes.Contains(played, bytes.Repeat([]byte{0xff, 0x1f, 0x01, 0x80}, bufferSize)) {
		t.Errorf("played %d bytes and printed %q: %v", len(played), output, err)
	}
}
