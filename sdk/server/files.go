package server

import (
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"time"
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
	files, name := s.options.Files, strings.TrimPrefix(r.URL.Path, "/")
	if files == nil || !fs.ValidPath(name) || strings.Contains("/"+name, "/.") || strings.ContainsAny(name, `\:`) {
		http.NotFound(w, r)
		return
	}
	if _, err := fs.Stat(files, name+"/world.zstar"); err == nil {
		// The client adds the file's name to a URL that ends in a slash.
		http.Redirect(w, r, r.URL.EscapedPath()+"/", http.StatusFound)
		return
	}
	info, err := fs.Stat(files, name)
	if err != nil || !info.Mode().IsRegular() {
		http.NotFound(w, r)
		return
	}
	if changed := info.ModTime(); !changed.IsZero() {
		// Last-Modified alone would hide a second edit within one second.
		w.Header().Set("ETag", fmt.Sprintf(`"%x-%x"`, changed.UnixNano(), info.Size()))
	}
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	r = r.Clone(r.Context())
	r.URL.Path = "/file" // or index.html would be redirected to its folder
	http.ServeFileFS(s.newDownload(w, r, name), r, files, name)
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
