package asset

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"
)

func gzipped(text string) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	fmt.Fprint(w, text)
	w.Close()
	return packed.Bytes()
}

// raw sends bytes that need not be HTTP.
func raw(w http.ResponseWriter, text string) {
	conn, _, _ := http.NewResponseController(w).Hijack()
	fmt.Fprint(conn, text)
	conn.Close()
}

func TestFailuresAreInOurOwnWords(t *testing.T) {
	n := newNetwork(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/status":
			raw(w, "HTTP/1.1 404 SECRET\r\n\r\nSECRET")
		case "/banner":
			raw(w, "SECRET-2.0\r\n\r\n")
		case "/header":
			raw(w, "HTTP/1.1 200 OK\r\nContent-Length: SECRET\r\n\r\n")
		case "/trailer":
			raw(w, "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n0\r\nSECRET\r\n\r\n")
		case "/location":
			raw(w, "HTTP/1.1 302 Found\r\nLocation: http://[SECRET\r\n\r\n")
		case "/short":
			raw(w, "HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\nSECRET")
		case "/loop":
			http.Redirect(w, r, "/loop", http.StatusFound)
		case "/announced":
			w.Header().Set("Content-Length", "1000000000000")
			w.(http.Flusher).Flush()
			<-r.Context().Done()
		case "/endless":
			for r.Context().Err() == nil {
				fmt.Fprint(w, strings.Repeat("x", 4096))
			}
		case "/bomb":
			w.Header().Set("Content-Encoding", "gzip")
			_, _ = w.Write(gzipped(strings.Repeat("x", 1<<20)))
		}
	})
	f := n.fetcher(Options{MaxBytes: 64 << 10})
	for name, cause := range map[string]string{
		"status": "404 Not Found", "banner": "no valid answer", "header": "no valid answer", "trailer": "no valid answer",
		"location": "no valid URL", "short": "closed early", "loop": "more than 10 redirects",
		"announced": "the limit is 64 KiB", "endless": "the limit is 64 KiB", "bomb": "the limit is 64 KiB",
	} {
		wantFailure(t, f, Requester{}, "http://public.test/"+name, cause)
	}
	wantFailure(t, f, Requester{}, "https://public.test/", "certificate is for another name")
	wantFailure(t, f, Requester{}, "https://example.com:80/", "does not speak TLS")
	wantFailure(t, NewFetcher(Options{Resolver: n, Dialer: n}), Requester{}, "https://example.com/", "not trusted")
	n.stopPlain(t)
	wantFailure(t, f, Requester{}, "http://example.com/", "refused")
}

func TestStallsTimeOut(t *testing.T) {
	f := newNetwork(t, func(w http.ResponseWriter, r *http.Request) {
		for r.URL.Path == "/trickle" && r.Context().Err() == nil {
			fmt.Fprint(w, "x")
			w.(http.Flusher).Flush()
			time.Sleep(10 * time.Millisecond)
		}
		<-r.Context().Done()
	}).fetcher(Options{Timeout: 100 * time.Millisecond})
	for _, ref := range []string{"http://example.com/silent", "http://example.com/trickle", "https://example.com/silent", "https://example.com/trickle"} {
		wantFailure(t, f, Requester{}, ref, "timed out")
	}
}

func TestSlowHostHoldsUpNoOther(t *testing.T) {
	const asked = maxDownloads + 1
	f := newNetwork(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Host == "public.test" {
			w.Header().Set("Content-Length", "100")
			fmt.Fprint(w, "ten bytes.")
			w.(http.Flusher).Flush()
			<-r.Context().Done()
		}
	}).fetcher(Options{})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var gets sync.WaitGroup
	for i := range asked {
		gets.Go(func() {
			if _, err := f.Get(ctx, Requester{}, fmt.Sprint("http://public.test/", i), Asset); !errors.Is(err, context.Canceled) {
				t.Errorf("got %v", err)
			}
		})
	}
	want := fmt.Sprint(asked, 10*maxPerHost, 100*maxPerHost)
	for end := time.Now().Add(20 * time.Second); fmt.Sprint(f.Progress()) != want; time.Sleep(time.Millisecond) {
		if time.Now().After(end) {
			t.Fatalf("Progress is %s, want %s", fmt.Sprint(f.Progress()), want)
		}
	}
	wantData(t, f, Requester{}, "http://example.com/", "")
	cancel()
	gets.Wait()
	if got := fmt.Sprint(f.Progress()); got != "0 0 0" || len(f.queue.hosts)+len(f.queue.all) != 0 {
		t.Errorf("afterwards Progress is %s, and %d hosts are queued", got, len(f.queue.hosts))
	}
}

func TestLocalSizeLimit(t *testing.T) {
	f, o := offline(t, Options{MaxBytes: 4}), Folder(tree(t, "four", "fives"))
	wantData(t, f, o, "four", "four")
	wantFailure(t, f, o, "fives", "the limit is 4 bytes")
	wantFailure(t, f, o, "data:,fives", "the limit is 4 bytes")
}

func TestGunzip(t *testing.T) {
	for name, data := range map[string][]byte{
		"plain":   []byte("abcdef"),
		"packed":  gzipped("abcdef"),
		"members": bytes.Join([][]byte{gzipped("abc"), gzipped(""), gzipped("def")}, nil),
		"padded":  append(gzipped("abcdef"), 0, 0, '\n'),
	} {
		if got, err := Gunzip(data, 6); string(got) != "abcdef" || err != nil {
			t.Errorf("%s: %q, %v", name, got, err)
		}
	}
	packed := gzipped("abcdef")
	if _, err := Gunzip(packed, 5); !errors.Is(err, ErrTooLarge) {
		t.Errorf("past the limit: %v", err)
	}
	for n := 3; n < len(packed); n++ {
		if _, err := Gunzip(packed[:n], 6); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("cut to %d bytes: %v", n, err)
		}
	}
}
