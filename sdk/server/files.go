package server

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"path"
	"reflect"
	"strings"
	"time"

	"github.com/zstar-go/zstar/sdk/pack"
)

// worldStalls is how many times MaxStall the download of a world file may pause for,
// since a client reads one only as fast as it plays it.
const worldStalls = 30

func (s *Server) serveFile(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "files can only be read", http.StatusMethodNotAllowed)
		return
	}
	files := s.files
	if r.URL.Path == "/" && (strings.Contains(r.Header.Get("Accept"), "text/html") || files == nil || !isFile(files, ".")) {
		s.servePage(w, r)
		return
	}
	name, ok := fileName(r.URL.Path)
	if files == nil || !ok {
		http.NotFound(w, r)
		return
	}
	if !strings.HasSuffix(r.URL.Path, "/") && versionOf(files, name+"/world.zstar").exists {
		// The client adds the file's name to a world's URL that ends in a slash.
		http.Redirect(w, r, r.URL.EscapedPath()+"/", http.StatusFound)
		return
	}
	info, err := fs.Stat(files, name)
	if err != nil || !info.Mode().IsRegular() {
		http.NotFound(w, r)
		return
	}
	if tag, err := s.etag(name, info); err == nil {
		w.Header().Set("ETag", tag)
	}
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	r = r.Clone(r.Context())
	r.URL.Path = "/file" // or index.html would be redirected to its folder
	http.ServeFileFS(s.newDownload(w, r, name), r, files, name)
}

func isFile(files fs.FS, name string) bool {
	info, err := fs.Stat(files, name)
	return err == nil && info.Mode().IsRegular()
}

// fileName returns the name that a URL's path has among the files, if it may be served.
func fileName(urlPath string) (name string, ok bool) {
	name = strings.TrimSuffix(strings.TrimPrefix(urlPath, "/"), "/")
	if urlPath == "/" {
		return ".", true
	}
	return name, fs.ValidPath(name) && !pack.Hidden(name) && !strings.ContainsAny(name, `\:`)
}

// etag goes by a file's time, or if it has none, as in an embed.FS, by its content.
func (s *Server) etag(name string, info fs.FileInfo) (string, error) {
	if relayed, ok := info.(*relayedFile); ok {
		return relayed.tag, nil
	}
	if changed := info.ModTime(); !changed.IsZero() {
		// Last-Modified alone would hide a second edit within one second.
		return fmt.Sprintf(`"%x-%x"`, changed.UnixNano(), info.Size()), nil
	}
	// Only an embedded file is known never to change. Its info stands for it, through any fs.Sub.
	t := reflect.TypeOf(info)
	embedded := t.Kind() == reflect.Pointer && t.Elem().PkgPath() == "embed"
	if embedded {
		if tag, ok := s.etags.Load(info); ok {
			return tag.(string), nil
		}
	}
	file, err := s.files.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return "", err
	}
	tag := fmt.Sprintf(`"%x"`, hash.Sum(nil)[:16])
	if embedded {
		s.etags.Store(info, tag)
	}
	return tag, nil
}

// download is a response that ends if its reader stalls, however long it takes in all.
type download struct {
	http.ResponseWriter
	server   *Server
	conn     *peeked
	name     string
	maxStall time.Duration
}

func (s *Server) newDownload(w http.ResponseWriter, r *http.Request, name string) *download {
	d := &download{w, s, r.Context().Value(connKey{}).(*peeked), name, s.options.MaxStall}
	if path.Ext(name) == ".zstar" {
		d.maxStall *= worldStalls
	}
	return d
}

// Write is given small pieces, by io.Copy.
func (d *download) Write(p []byte) (int, error) {
	// The deadline is for the last bytes, which are sent after the handler returns.
	_ = d.conn.SetWriteDeadline(time.Time{})
	defer func() { _ = d.conn.SetWriteDeadline(time.Now().Add(d.maxStall)) }()
	defer time.AfterFunc(d.maxStall, func() {
		reset(d.conn.raw)
		d.server.options.Log.Printf("a download of %.200q is dropped: it has read nothing for %v", d.name, d.maxStall)
	}).Stop()
	return d.ResponseWriter.Write(p)
}
