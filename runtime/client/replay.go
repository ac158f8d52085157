package client

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"time"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/sdk/transport"
	"github.com/zstar-go/zstar/sdk/wire"
)

// Replay declares the server to be a recording in some format, of the server at a URL. It
// releases the lock.
func (c *Call) Replay(format int, of string) error {
	s := c.Server
	switch {
	case format > recordingFormat || format < 1:
		return fmt.Errorf("the recording has format %d, which needs a newer zstar", format)
	case !s.Paced || s.IsRecording():
		return errors.New("only a file can be a recording, of one server with a valid URL")
	case format == 1:
		return s.replayFormat1(of)
	case s != c.Client.primary:
		return errors.New("a recording cannot be a contact")
	}
	archive, err := c.Client.Fetcher.OpenArchive(s.Requester)
	if err != nil {
		return err
	}
	// A message's binary form can be larger than the text that the limit was for.
	s.inbox.SetLimit(4 * c.Client.Limits.Message)
	p := &player{file: s, current: s, archive: archive, servers: map[int]*Server{}}
	s.plays = true
	err = p.play()
	for _, other := range append(slices.Clone(c.Client.servers), c.Client.primary) {
		if other == s || other.replayed != nil {
			other.input.end()
		}
	}
	return err
}

// IsRecording reports whether the server is a recording, or is played by one.
func (s *Server) IsRecording() bool { return s.format1 != nil || s.replayed != nil || s.plays }

// format1 is a recording with one file for each server. Each has the links that were
// followed written into it, and the time between its messages.
type format1 struct {
	// folder is the file's own requester, while the Server has that of the one it stands for.
	folder asset.Requester
	// live is true if that server sent in real time, so that its next says nothing of frames.
	live bool
}

func (s *Server) replayFormat1(of string) error {
	u, err := url.Parse(of)
	if err != nil {
		return errors.New("only a file can be a recording, of one server with a valid URL")
	}
	own := s.Requester
	if s.Requester, err = own.Mirror(u); err == nil {
		s.format1, s.timed = &format1{folder: own, live: transport.Handles(of)}, true
	}
	return err
}

// replayed is what a server in a recording has in place of a network.
type replayed struct {
	*track
	archive *asset.Archive
}

// player plays a recording's stream. It stands in for each recorded server's goroutine, so
// their messages and the frames come in exactly the recorded order.
type player struct {
	file    *Server
	archive *asset.Archive
	servers map[int]*Server
	// current gets the messages, and lastLeft is the latest to leave.
	current, lastLeft *Server
}

func (p *player) play() error {
	for !p.file.Leaving() || p.file.inbox.Required() > 0 {
		s := p.current
		err := s.take()
		_, bad := errors.AsType[*wire.SyntaxError](err)
		switch name := s.call.Name(); {
		case bad:
			return err
		case err != nil: // its end, or where a crash cut it
			return nil
		case name == replayMessage:
			if err := p.event(s.call.Message); err != nil {
				return fmt.Errorf("message %d: %w", s.call.Line, err)
			}
		case s != p.file && !slices.Contains(unrecorded, name):
			s.handle()
		}
	}
	return nil
}

func (p *player) event(m wire.Message) error {
	c := p.file.client
	switch m.Text(0) {
	case eventFrame:
		return p.frame(m)
	case eventBlank:
		c.startVisit()
		return nil
	case eventJoin:
		return p.join(m.Int(1), m.Int(2) != 0, m.Int(3) != 0)
	}
	s := p.servers[m.Int(1)]
	if s == nil {
		return fmt.Errorf("server %d has not joined", m.Int(1))
	}
	switch m.Text(0) {
	case eventFrom:
		p.current = s
	case eventEnd:
		s.noteEnd()
	case eventLeave:
		delete(p.servers, m.Int(1))
		p.lastLeft = s
		s.leave()
	case eventReload:
		ref := m.Text(2)
		for _, module := range c.modules {
			if module.Reload != nil {
				module.Reload(s, ref)
			}
		}
	default:
		return fmt.Errorf("unknown event %q", Abbreviate(m.Text(0)))
	}
	return nil
}

func (p *player) frame(m wire.Message) error {
	const longest = 7 * 24 * time.Hour
	c, delta := p.file.client, 1.0/frameRate
	if m.Len() > 1 {
		delta = float64(m.Int(1)) / 1e6
	}
	if delta < 0 || delta > longest.Seconds() {
		return errors.New("a frame's time is out of range")
	}
	if c.Repeatable() {
		c.request = &frameRequest{delta}
	}
	p.file.pause(time.Duration(delta * float64(time.Second)))
	return nil
}

func (p *player) join(number int, primary, reconnected bool) error {
	c := p.file.client
	if p.servers[number] != nil || len(p.servers) > c.Limits.Contacts {
		return fmt.Errorf("server %d joins twice, or is past the limit of %d contacts", number, c.Limits.Contacts)
	}
	source := *p.file.Source
	source.Requester, source.Path, source.Close = source.Requester.Offline(), "", func() {}
	s := c.newServer(&source)
	s.inbox, s.opener, s.replayed = p.file.inbox, p.file.opener, &replayed{newTrack(number), p.archive}
	if reconnected {
		s.lost = p.lastLeft
	}
	p.servers[number], c.servers = s, append(c.servers, s)
	if primary {
		if number == 1 {
			s.firstID = p.file.firstID
		}
		c.primary = s
	}
	s.announce()
	return nil
}
