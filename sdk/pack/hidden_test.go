package pack

import (
	"runtime"
	"testing"
)

func TestHidden(t *testing.T) {
	onWindows := runtime.GOOS == "windows"
	for name, want := range map[string]bool{
		".env": true, "a/.git/config": true, "a/b.txt": false, "notes~": false, "a long name~1.png": false,
		"GIT~1/config": onWindows, "a/env~12": onWindows, "ENV~1.LOC": onWindows, "ENV~1. .": onWindows,
	} {
		if Hidden(name) != want {
			t.Errorf("Hidden(%q) is not %v", name, want)
		}
	}
}
