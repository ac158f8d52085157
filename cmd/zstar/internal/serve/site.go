package serve

import (
	"cmp"
	"net"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/zstar-go/zstar/runtime/asset"
)

// rootBase is the base that the server gives a client when it joins.
const rootBase = "/"

// Site resolves URLs as a client does, and knows which of them lead to this server.
type Site struct {
	port int
	// local are this machine's names, which count with the port. Proxies count with any.
	local, proxies []string
}

// NewSite returns the Site of a server that listens at addr, and that proxies with
// some host names may forward to.
func NewSite(addr *net.TCPAddr, proxies []string) Site {
	s := Site{port: addr.Port, proxies: proxies, local: []string{"localhost", addr.IP.String()}}
	if name, err := os.Hostname(); err == nil {
		s.local = append(s.local, name, name+".local")
	}
	if addr.IP.IsUnspecified() {
		addrs, _ := net.InterfaceAddrs()
		for _, a := range addrs {
			if n, ok := a.(*net.IPNet); ok {
				s.local = append(s.local, n.IP.String())
			}
		}
	}
	return s
}

func (s Site) host() string { return "localhost:" + strconv.Itoa(s.port) }

// url returns the URL of one of the server's files.
func (s Site) url(name string) string {
	return (&url.URL{Scheme: "http", Host: s.host(), Path: "/" + name}).String()
}

// requester returns that of a client whose base is rootBase or an absolute URL.
func (s Site) requester(base string) asset.Requester {
	o, _ := asset.Socket(&url.URL{Scheme: "zstar", Host: s.host()}, asset.Loopback).WithBase(base)
	return o
}

// rebase returns the base that follows config "base=REF".
func (s Site) rebase(base, ref string) string {
	o, _ := s.requester(base).WithBase(ref) // a bad one leaves the base as it was
	folder, _ := o.Resolve("./")
	return folder
}

// file returns the name of the file or folder that ref names, if it is this server's.
func (s Site) file(base, ref string) (name string, ok bool) {
	whole, err := s.requester(base).Resolve(ref)
	if err != nil {
		return "", false
	}
	u, err := url.Parse(whole)
	if err != nil {
		return "", false
	}
	port, onWeb := map[string]string{"http": "80", "https": "443"}[u.Scheme]
	isHost := func(name string) bool { return strings.EqualFold(name, u.Hostname()) }
	local := cmp.Or(u.Port(), port) == strconv.Itoa(s.port) && slices.ContainsFunc(s.local, isHost)
	return cmp.Or(strings.Trim(u.Path, "/"), "."), onWeb && (local || slices.ContainsFunc(s.proxies, isHost))
}
