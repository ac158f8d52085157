package server

import (
	"fmt"
	"html"
	"net/http"
	"net/url"
)

const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>A zstar world</title>
<style>
body { font: 17px/1.5 system-ui, sans-serif; background: #161921; color: #eef1f6; max-width: 36em; margin: 15vh auto; padding: 0 1em }
a { color: #7cc4ff } code, .world { overflow-wrap: anywhere } .world { font-size: 1.3em }
</style>
<h1>This is a 3D world</h1>
<p><a class="world" href="%s">%[1]s</a></p>
<p>It opens in zstar, which is to 3D worlds what a browser is to pages. If the link does nothing, start zstar, press Enter and paste the address.</p>
<p>To get zstar, run <code>make install</code> in its source, or ask whoever runs this world for a package.</p>
</html>
`

// servePage tells a browser where the world is.
func (s *Server) servePage(w http.ResponseWriter, r *http.Request) {
	u := url.URL{Scheme: "zstar", Host: r.Host, Path: "/", RawQuery: r.URL.RawQuery}
	if s.options.TLS != nil {
		u.Scheme, u.Fragment = "zstars", pin(s.options.TLS)
	}
	// A proxy passes on only HTTP, and a default port is the web's, not zstar's.
	if r.Header.Get("X-Forwarded-Proto") == "https" {
		u.Scheme, u.Fragment = "wss", ""
	} else if u.Port() == "" {
		u.Scheme = map[string]string{"zstar": "ws", "zstars": "wss"}[u.Scheme]
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'")
	w.Header().Set("Referrer-Policy", "no-referrer")
	w.Header().Set("Vary", "Accept")
	fmt.Fprintf(w, page, html.EscapeString(u.String()))
}
