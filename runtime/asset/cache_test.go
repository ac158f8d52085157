package asset

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func TestCacheHonoursHeaders(t *testing.T) {
	const past, future = "Mon, 01 Jan 2001 00:00:00 GMT", "Fri, 01 Jan 2100 00:00:00 GMT"
	for _, c := range []struct {
		headers []string
		second  string // what a second client causes
	}{
		{nil, "200"},
		{[]string{"ETag", `"1"`}, "304"},
		{[]string{"Last-Modified", past}, "304"},
		{[]string{"Last-Modified", past, "Date", past}, "200"},
		{[]string{"Cache-Control", "public, Max-Age=3600"}, ""},
		{[]string{"Cache-Control", "max-age=99999999999999999999999"}, ""},
		{[]string{"Cache-Control", "max-age=3600", "Age", "3600"}, "200"},
		{[]string{"Cache-Control", "max-age=3600", "Vary", "*"}, "200"},
		{[]string{"Cache-Control", "no-cache, max-age=3600", "ETag", `"1"`}, "304"},
		{[]string{"Cache-Control", "no-store", "ETag", `"1"`}, "200"},
		{[]string{"Expires", future}, ""},
		{[]string{"Expires", future, "Cache-Control", "max-age=0"}, "200"},
		{[]string{"Expires", "0"}, "200"},
	} {
		answers := make(chan string, 3)
		n := newNetwork(t, func(w http.ResponseWriter, r *http.Request) {
			for i := 0; i < len(c.headers); i += 2 {
				w.Header().Set(c.headers[i], c.headers[i+1])
			}
			if r.Header.Get("If-None-Match") == `"1"` || r.Header.Get("If-Modified-Since") == past {
				answers <- "304"
				w.WriteHeader(http.StatusNotModified)
				return
			}
			answers <- "200"
			fmt.Fprint(w, "two\nlines")
		})
		options := Options{CacheDir: t.TempDir()}
		for range 2 {
			wantData(t, n.fetcher(options), Requester{}, "http://public.test/x", "two\nlines")
		}
		answers <- ""
		if first, second := <-answers, <-answers; first != "200" || second != c.second {
			t.Errorf("%q: the server answered %s, then %q", c.headers, first, second)
		}
	}
}

// numbered answers with the count of requests so far, fresh for an hour.
func numbered() http.HandlerFunc {
	var count atomic.Int64
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", "max-age=3600")
		fmt.Fprint(w, count.Add(1))
	}
}

func TestCacheTakesANewVersion(t *testing.T) {
	var version atomic.Int64
	f := newNetwork(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("ETag", fmt.Sprintf(`"%d"`, version.Load()))
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(fmt.Sprint(version.Load())))
	}).fetcher(Options{CacheDir: t.TempDir()})
	for _, v := range []int64{1, 1, 2, 2, 1} {
		version.Store(v)
		wantData(t, f, Requester{}, "http://public.test/x", fmt.Sprint(v))
	}
}

func TestPinDecidesWhetherTheCacheServes(t *testing.T) {
	const ref = "http://public.test/x"
	f := newNetwork(t, numbered()).fetcher(Options{CacheDir: t.TempDir()})
	wantData(t, f, Requester{}, ref, "1")
	wantData(t, f, Requester{}, pinned(ref, "2"), "2")
	wantFailure(t, f, Requester{}, pinned(ref, "other"), "does not match")

	n := newNetwork(t, echo) // sends no validators
	f = n.fetcher(Options{CacheDir: t.TempDir()})
	wantData(t, f, Requester{}, pinned(ref, "public.test/x"), "public.test/x")
	n.stopPlain(t)
	wantData(t, f, Requester{}, pinned(ref, "public.test/x"), "public.test/x")
}

func TestCacheKeepsZonesApart(t *testing.T) {
	f := newNetwork(t, numbered()).fetcher(Options{CacheDir: t.TempDir()})
	local := Folder(t.TempDir())
	for range 2 {
		if zone := wantData(t, f, local, "http://private.test/x", "1").Requester.Zone(); zone != Private {
			t.Errorf("the file is in %v", zone)
		}
	}
	wantFailure(t, f, Requester{}, "http://private.test/x", "not allowed")
	wantFailure(t, f, Requester{}, pinned("http://private.test/x", "1"), "not allowed")
}

func TestDamagedEntryIsAMiss(t *testing.T) {
	dir := t.TempDir()
	f := newNetwork(t, numbered()).fetcher(Options{CacheDir: dir})
	wantData(t, f, Requester{}, "http://public.test/x", "1")
	names, _ := filepath.Glob(filepath.Join(dir, "*"))
	if len(names) != 1 || !cacheFile.MatchString(filepath.Base(names[0])) {
		t.Fatalf("the cache holds %v", names)
	}
	whole, _ := os.ReadFile(names[0])
	for i, damaged := range [][]byte{nil, whole[:10], whole[:len(whole)-1], append(whole, 0)} {
		if err := os.WriteFile(names[0], damaged, 0o600); err != nil {
			t.Fatal(err)
		}
		for range 2 {
			wantData(t, f, Requester{}, "http://public.test/x", fmt.Sprint(i+2))
		}
	}
}

func TestUnwritableCacheLosesNothing(t *testing.T) {
	f := newNetwork(t, numbered()).fetcher(Options{CacheDir: filepath.Join(tree(t, "file"), "file", "cache")})
	wantData(t, f, Requester{}, "http://public.test/x", "1")
	wantData(t, f, Requester{}, "http://public.test/x", "2")
}

func TestCacheEvictsTheLeastRecentlyUsed(t *testing.T) {
	abandoned := strings.Repeat("0", 64) + ".1.part"
	dir := tree(t, "notes.txt", abandoned)
	f := newNetwork(t, numbered()).fetcher(Options{CacheDir: dir, CacheSize: 4 * blockSize})
	f.Tidy()
	for i := 1; i <= 10; i++ {
		names, _ := filepath.Glob(filepath.Join(dir, "*"))
		for _, name := range names { // an hour passes
			info, _ := os.Stat(name)
			_ = os.Chtimes(name, time.Time{}, info.ModTime().Add(-time.Hour))
		}
		wantData(t, f, Requester{}, "http://public.test/1", "1")
		wantData(t, f, Requester{}, fmt.Sprint("http://public.test/", i), fmt.Sprint(i))
	}
	wantData(t, f, Requester{}, "http://public.test/2", "11")
	left, _ := os.ReadDir(dir)
	if len(left) > 4+1 || !exists(filepath.Join(dir, "notes.txt")) || exists(filepath.Join(dir, abandoned)) {
		t.Errorf("the cache holds %v", left)
	}
}

func TestClientsShareACache(t *testing.T) {
	content := func(path string) string { return strings.Repeat(path, 3000) }
	n := newNetwork(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "max-age=3600")
		fmt.Fprint(w, content(r.URL.Path))
	})
	options := Options{CacheDir: t.TempDir(), CacheSize: 8 * blockSize}
	var clients sync.WaitGroup
	for range 3 {
		clients.Go(func() {
			f := n.fetcher(options)
			for i := range 100 {
				path := fmt.Sprint("/", i*i%13)
				if file, err := f.Get(t.Context(), Requester{}, "http://public.test"+path, Asset); err != nil || string(file.Data) != content(path) {
					t.Errorf("%s: %.20q, %v", path, file.Data, err)
				}
			}
		})
	}
	clients.Wait()
	if left, _ := os.ReadDir(options.CacheDir); len(left) > 4 {
		t.Errorf("the cache holds %d files of two blocks or more", len(left))
	}
}
