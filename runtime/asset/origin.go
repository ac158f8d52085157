package asset

import (
	"cmp"
	"net"
	"net/url"
	"strings"

	"golang.org/x/net/idna"

	"github.com/zstar-go/zstar/sdk/transport"
)

// Origin says whose a world is: a server's, or a local folder's. The cache, the
// user's consent and the address line go by it. Origins can be compared with ==.
type Origin struct {
	// Host is a server's host and port, in lower-case ASCII.
	Host      string `json:"host,omitempty"`
	Encrypted bool   `json:"encrypted,omitempty"`
	// Key is the SHA-256 of the server's key, if its URL pinned one.
	Key string `json:"key,omitempty"`
	// Folder is the absolute path of a local world's folder, and otherwise empty.
	Folder string `json:"folder,omitempty"`
}

// originOf returns the origin of the server at u, with no key.
func originOf(u *url.URL) Origin {
	return Origin{Host: hostPort(u), Encrypted: u.Scheme == "zstars" || u.Scheme == "wss" || u.Scheme == "https"}
}

// Serves reports whether u is at the origin's host and port, and is encrypted if that is.
func (o Origin) Serves(u *url.URL) bool {
	return u.Host != "" && originOf(u) == Origin{Host: o.Host, Encrypted: o.Encrypted}
}

// String returns the host and port, or the folder.
func (o Origin) String() string { return cmp.Or(o.Folder, o.Host) }

// hostPort returns the host and port of u in one spelling.
func hostPort(u *url.URL) string {
	port := transport.DefaultPort
	switch u.Scheme {
	case "http", "ws":
		port = "80"
	case "https", "wss":
		port = "443"
	}
	return net.JoinHostPort(hostName(u), cmp.Or(strings.TrimLeft(u.Port(), "0"), port))
}

// hostName spells a name in Punycode, where no letter can pass for another.
func hostName(u *url.URL) string {
	if name, err := idna.Lookup.ToASCII(u.Hostname()); err == nil {
		return name
	}
	name, _ := idna.Punycode.ToASCII(strings.ToLower(u.Hostname())) // an IPv6 address, or a name with _
	return name
}
