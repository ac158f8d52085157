//go:build unix

package asset

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

func TestOnlyTheUserMayOpenAPipe(t *testing.T) {
	f, dir := offline(t, Options{}), tree(t, "main.go")
	pipe := filepath.Join(dir, "pipe")
	if err := unix.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	wantFailure(t, f, Folder(dir), "pipe", "not a regular file")
	_, err := f.OpenWorld(t.Context(), Folder(dir), "pipe")
	wantError(t, "pipe", err, "not a regular file")
	wantCode(t, f, Folder(dir), ".", "main.go")

	written := make(chan error)
	go func() { written <- os.WriteFile(pipe, []byte("next"), 0) }()
	wantWorld(t, f, User(dir), "pipe", "next")
	if err := <-written; err != nil {
		t.Error(err)
	}
}

func TestFullDiskLeavesNothingInTheCache(t *testing.T) {
	content := strings.Repeat("x", 2<<20)
	dir := t.TempDir()
	f := newNetwork(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", "max-age=3600")
		fmt.Fprint(w, content)
	}).fetcher(Options{CacheDir: dir})

	// A limit on the size of files fails a write part way, as a full disk does.
	var limit unix.Rlimit
	if err := unix.Getrlimit(unix.RLIMIT_FSIZE, &limit); err != nil {
		t.Fatal(err)
	}
	if err := unix.Setrlimit(unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: 1 << 20, Max: limit.Max}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = unix.Setrlimit(unix.RLIMIT_FSIZE, &limit) })
	wantData(t, f, Requester{}, "http://public.test/x", content)
	if left, _ := os.ReadDir(dir); len(left) != 0 {
		t.Errorf("the cache holds %v", left)
	}
}
