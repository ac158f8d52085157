package client

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"time"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client/internal/pace"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/world"
)

const (
	protocol = "zstar/1"
	// handover is how long a server that followed a link has to finish its batch.
	handover = time.Second
	// freeLinks is how many links may come in a row before any has to wait.
	freeLinks = 8
)

// linkage is how a server came to join, and who takes its place.
type linkage struct {
	// opener named this world, and successor is the world that takes its place.
	opener    asset.Requester
	successor *Server
	// linking is true from when a successor is being opened.
	linking bool
	joined  time.Time
	epoch   Frame
	// backOff is the last wait before a reconnect.
	backOff time.Duration
	// lost is the session of the same server whose place it takes, until it has joined.
	// replaces is then whose scene goes at its first commit.
	lost     *Server
	replaces scene.Owner
	// firstID is 0 unless it came of a Restart.
	firstID scene.Owner
}

// errLeft is no fault of anyone's, so it is not reported.
var errLeft = fmt.Errorf("the world that named it has been left: %w", ErrReported)

// open opens a world on behalf of a server, unless that leaves meanwhile.
func (n *Navigator) open(by *Server, from asset.Requester, ref string) (source *world.Source, err error) {
	c := n.client
	if by.Leaving() {
		return nil, errLeft
	}
	// The context of a file that opens must outlast the server that named it.
	ctx, cancel := context.WithCancel(c.ctx)
	stop := context.AfterFunc(by.ctx, cancel)
	c.pending++
	c.Unlocked(func() { source, err = world.Open(ctx, c.Fetcher, from, ref) })
	c.pending--
	c.Wake()
	stop()
	if err == nil {
		hangUp := source.Close
		source.Close = func() { hangUp(); cancel() }
	} else {
		cancel()
	}
	if by.Leaving() || c.hasQuit() {
		if err == nil {
			go source.Close()
		}
		return nil, errLeft
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", asset.Redact(ref), err)
	}
	return source, nil
}

func (n *Navigator) greet(source *world.Source, opener asset.Requester, greeting *Spec) *Server {
	source.Impair(n.client.Impairment)
	s := n.newServer(source)
	s.opener, s.fileTime = opener, n.primary.fileTime
	n.servers = append(n.servers, s)
	words := protocol
	if source.Request != "" {
		words += " path=" + source.Request
	}
	for _, m := range n.client.modules {
		for _, word := range m.Words {
			words += " " + word
		}
	}
	s.Send(greeting.New(words))
	return s
}

// linkLoader returns what a link is judged by. A recording has the links that were
// followed written into it, so those of its code are not followed again.
func (c *Call) linkLoader() (l Loader, follow bool) {
	l = c.Loader()
	if old := c.Server.format1; old != nil {
		l.requester = old.folder
		return l, c.FromServer()
	}
	return l, !c.Server.IsRecording()
}

// follow opens a link for a server, which is by or its code. It returns the requester that
// may open it again. It releases the lock.
func (c *Call) follow(by *Server, l Loader, ref string, rate *pace.LinkRate, free int) (*world.Source, asset.Requester, error) {
	client, from, privacy := c.Client, l.guarded(l.requester), l.privacy()
	network := from.IsNetwork(ref)
	if delay := rate.Delay(client.clock(), free); network && delay > 0 {
		by.Place().Warn("it follows links too fast, as a loop of them does, so each has to wait")
		client.waitAtMost(delay, by.Leaving)
	}
	var err error
	if u, invalid := url.Parse(ref); invalid == nil && network && privacy != nil && privacy.hasRead() && u.Host != "" {
		client.Unlocked(func() { err = from.WithGuard(privacy).Permit(by.ctx, u) })
	}
	if err != nil {
		return nil, from, about(ref, err)
	}
	source, err := client.open(by, from, ref)
	if network && !errors.Is(err, asset.ErrForbidden) {
		rate.Count(client.clock(), free)
	}
	if _, hidden := errors.AsType[asset.ForeignError](err); hidden {
		err = Private(err, asset.Redact(ref)+": "+foreignFailure)
	}
	if err != nil || privacy == nil {
		return source, from, err
	}
	// Only now is it known where the link leads, and a file may have been read meanwhile.
	if err = privacy.allowServer(by.ctx, source.Requester); err == nil && source.Path != "" && source.Path != l.server.Path {
		err = privacy.noteRead(by.ctx, from.Origin(), source.Path)
	}
	if by.Leaving() {
		err = errLeft
	}
	if err != nil {
		go source.Close()
		return nil, from, about(ref, err)
	}
	return source, from, nil
}

// NoteLink follows a link, and tells the server if that fails.
func (c *Call) NoteLink(ref string, follow func(string) error) error {
	err := follow(ref)
	if err != nil && c.tells() && !errors.Is(err, ErrReported) {
		c.Server.report(failedNotice.New(echoed(ref), publicText(err)))
	}
	return err
}

// Link follows a hyperlink. The new server becomes the primary when the old one
// has finished its batch. It releases the lock.
func (c *Call) Link(ref string) error {
	client, old := c.Client, c.Client.primary
	loader, follow := c.linkLoader()
	if !follow {
		return nil
	}
	if old.linking || old == client.user {
		return errors.New("another link is being followed")
	}
	old.linking = true
	client.pending++
	source, opener, err := c.follow(old, loader, ref, &client.visit.primaries, freeLinks)
	if err != nil {
		old.linking = false
		client.pending--
		client.Wake()
		return err
	}
	old.successor = client.greet(source, opener, helloNotice)
	client.Go(func() {
		done := func() bool { return old.Leaving() || old.input.over() }
		// A repeatable run must not depend on how fast a file is handled.
		for !client.waitAtMost(handover, done) && client.Repeatable() && !old.input.blocked {
			continue
		}
		old.leave()
		client.pending--
		client.Wake()
	})
	return nil
}

// Contact connects one more server to the scene. It releases the lock.
func (c *Call) Contact(ref string) error {
	client := c.Client
	loader, follow := c.linkLoader()
	if !follow {
		return nil
	}
	// A contact that was lost, and is named again, is replaced rather than doubled.
	lost := func(s *Server) bool { return s.Socket && s.input.over() && s.Ref == ref && s.successor == nil }
	full := func() bool { return len(slices.DeleteFunc(client.contacts(), lost)) >= client.Limits.Contacts }
	if !full() {
		source, opener, err := c.follow(c.Server, loader, ref, &client.visit.contacts, freeLinks+client.Limits.Contacts)
		if err != nil {
			return err
		}
		known := slices.ContainsFunc(client.servers, func(s *Server) bool { return s.Ref == source.Ref && !s.input.over() })
		if !known && !full() {
			contacts := client.contacts()
			s := client.greet(source, opener, ollehNotice)
			if i := slices.IndexFunc(contacts, lost); i >= 0 {
				contacts[i].successor, s.lost = s, contacts[i]
				contacts[i].leave()
			} else {
				s.start()
			}
			return nil
		}
		go source.Close()
		if known {
			return nil
		}
	}
	return fmt.Errorf("more than the limit of %d contacts", client.Limits.Contacts)
}

// Decontact has every contact leave. It releases the lock.
func (c *Call) Decontact() {
	if c.Server.replayed != nil { // the recording says who left
		return
	}
	for contacts := c.Client.contacts(); len(contacts) > 0; contacts = c.Client.contacts() {
		contacts[0].leave()
	}
}

// contacts leaves out those that are leaving: the caller may be in one's unload hook,
// and must not wait for it.
func (n *Navigator) contacts() []*Server {
	return slices.DeleteFunc(slices.Clone(n.servers), func(s *Server) bool {
		return s == n.primary || s == n.primary.successor || s.Leaving() || s.plays
	})
}
