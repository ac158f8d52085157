package watch

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestAFolderThatIsMadeAgainIsStillWatched(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "world")
	path := filepath.Join(dir, "world.zstar")
	save := func(text string) {
		if err := errors.Join(os.MkdirAll(dir, 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	save("first")
	var w Watcher
	defer w.Close()
	seen := make(chan string, 100)
	if _, err := w.Watch([]string{path}, func() {
		text, _ := os.ReadFile(path) // it may be gone
		seen <- string(text)
	}); err != nil {
		t.Fatal(err)
	}
	if err := os.RemoveAll(dir); err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{"second", "third"} {
		save(text)
		for got := ""; got != text; {
			select {
			case got = <-seen:
			case <-time.After(time.Minute):
				t.Fatalf("the %s version was not seen", text)
			}
		}
	}
}
