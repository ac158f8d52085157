// Package lobby is the world that zstar opens when it is given none: an ordinary
// server that links to the demos, to recent servers and to any typed address.
package lobby

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"fmt"
	"io"
	"log"
	"net"
	"slices"
	"strings"

	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/server"
)

// Demo is a world that the lobby offers.
type Demo struct {
	// Name is the one on the command line, and Title says what it is.
	Name, Title, About string
	// Open returns its URL, and starts its server if that is not running.
	Open func() (url string, err error)
}

// Options say what a lobby links to. Its functions are called one at a time.
type Options struct {
	Demos []Demo
	// Recent is asked at each visit, and answers as Recent.Read does.
	Recent func() ([]string, error)
	// Chosen is told of a typed or recent URL before the client is sent there.
	Chosen func(url string)
}

const (
	controlAcross = iota + 1
	controlUp
	controlOpen
)

type lobby struct {
	Options
	visits map[*server.Client]*visit
}

// Start serves a lobby on a listener until ctx ends, and returns its URL. Any
// program on the machine can reach the port, so the URL has a secret, without which
// a client is told nothing and can do nothing.
func Start(ctx context.Context, listener net.Listener, options Options) (url string) {
	path := "/lobby?key=" + rand.Text()
	l := &lobby{options, map[*server.Client]*visit{}}
	s := server.New(server.Options{Files: pictures, Log: log.New(io.Discard, "", 0)})
	s.OnJoin(func(c *server.Client) {
		if c.IsContact || subtle.ConstantTimeCompare([]byte(c.Path), []byte(path)) != 1 {
			c.Close()
			return
		}
		v := &visit{Client: c, Options: l.Options, hovered: -1}
		v.servers, v.damage = l.Recent()
		l.visits[c] = v
		v.show()
	})
	s.OnLeave(func(c *server.Client, _ server.Reason) { delete(l.visits, c) })
	for name, h := range handlers {
		s.Handle(name, h.format, func(c *server.Client, m sdk.Message) {
			if v := l.visits[c]; v != nil {
				h.handle(v, m)
			}
		})
	}
	go s.Serve(ctx, listener) //nolint:errcheck // it fails only if the caller closes the listener
	return "zstar://" + listener.Addr().String() + path
}

var handlers = map[string]struct {
	format string
	handle func(*visit, sdk.Message)
}{
	"chatMSG":       {"s*", func(v *visit, m sdk.Message) { v.typed(strings.TrimSpace(m.Text(0))) }},
	"control":       {"ii", func(v *visit, m sdk.Message) { v.control(m.Int(0), m.Int(1)) }},
	"hud.hovered":   {"i*", func(v *visit, m sdk.Message) { v.hover(v.demoOf(m.Int(0))) }},
	"hud.picked":    {"i*", func(v *visit, m sdk.Message) { v.open(v.demoOf(m.Int(0))) }},
	"hud.clicked":   {"s", func(v *visit, m sdk.Message) { v.clicked(m.Text(0)) }},
	"client.error":  {"s", func(v *visit, m sdk.Message) { v.linkFailed(m.Text(0)) }},
	"hud.unhovered": {"i", func(v *visit, _ sdk.Message) { v.hovered = -1 }},
}

// visit is one stay of the user's in the lobby. Its choices are numbered: the demos,
// and then the recent servers.
type visit struct {
	*server.Client
	Options
	servers []string
	// damage is what is wrong with the file of recent servers.
	damage            error
	selected, hovered int
}

func (v *visit) control(id, value int) {
	demos, step := len(v.Demos), max(-1, min(1, value))
	switch {
	case id == controlOpen:
		v.open(v.selected)
	case id == controlAcross && v.selected >= demos:
		v.choose(0)
	case id == controlAcross:
		v.choose((v.selected + step + demos) % demos)
	case id == controlUp:
		// The demos count as one row, with the servers below it.
		rows := len(v.servers) + 1
		if row := (max(0, v.selected-demos+1) - step + rows) % rows; row > 0 {
			v.choose(demos + row - 1)
		} else if v.selected >= demos {
			v.choose(0)
		}
	}
}

// hover ignores repeats, so that a mouse at rest on a turning shape leaves the keys alone.
func (v *visit) hover(demo int) {
	if demo >= 0 && demo != v.hovered {
		v.choose(demo)
	}
	v.hovered = demo
}

func (v *visit) choose(choice int) {
	if choice != v.selected {
		v.selected = choice
		v.showSelection()
		v.Next()
	}
}

func (v *visit) clicked(button string) {
	for i := range v.servers {
		if button == buttonName(i) {
			v.open(len(v.Demos) + i)
		}
	}
}

func (v *visit) typed(line string) {
	if i := slices.IndexFunc(v.Demos, func(d Demo) bool { return strings.EqualFold(d.Name, line) }); i >= 0 {
		v.open(i)
	} else if url, err := readAddress(line); err != nil {
		v.complain(fmt.Sprintf("Cannot open %q: %v.", shorten(line, 60), err))
	} else {
		v.linkToServer(url)
	}
}

func (v *visit) open(choice int) {
	switch {
	case choice < 0 || choice >= len(v.Demos)+len(v.servers):
	case choice >= len(v.Demos):
		v.linkToServer(v.servers[choice-len(v.Demos)])
	default:
		v.linkToDemo(v.Demos[choice])
	}
}

func (v *visit) linkToDemo(d Demo) {
	url, err := d.Open()
	if err != nil {
		v.complain(fmt.Sprintf("Cannot start %s: %v.", d.Name, err))
		return
	}
	v.ClientReset()
	v.Primary(url)
	v.leave()
}

func (v *visit) linkToServer(url string) {
	v.Chosen(url)
	v.showStatus("Connecting to "+shorten(label(url), 60)+"…", soft)
	// A far server can take long to answer, and a reset that waited for it would earn
	// a warning. It is still committed before that server is read.
	v.Primary(url)
	v.ClientReset()
	v.leave()
}

// leave commits the reset that goes with a link. A client that followed the link
// reads no further. One that could not reads on, and gets the lobby again.
func (v *visit) leave() {
	v.Next()
	v.show()
}

// linkFailed shows the cause, which the client has put in its console too.
func (v *visit) linkFailed(report string) {
	if _, cause, ok := strings.Cut(report, "primary: "); ok {
		v.showStatus("Cannot open "+shorten(cause, 200), alarm)
	}
}

func (v *visit) complain(text string) {
	v.SystemMSG(text)
	v.showStatus(text, alarm)
}
