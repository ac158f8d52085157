package client

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/sdk/wire"
)

// Loaded tells the server how the load of a URL ended, and reports a failure
// under the name of the message that asked for it.
func (p Place) Loaded(name, ref string, err error) {
	tell := p.tells()
	switch {
	case p.Client.ctx.Err() != nil, errors.Is(err, context.Canceled):
	case err != nil && p.Server.Wrapper && p.Source == p.Server.Name:
		// The report starts with the file as the user named it, so that an editor can follow it.
		if !errors.Is(err, ErrReported) {
			text := p.Source + strings.TrimPrefix(about(ref, err).Error(), asset.Redact(ref))
			Place{Client: p.Client, Server: p.Server, Quiet: true}.Report(errors.New(text))
		}
	case err != nil:
		p.Report(Private(fmt.Errorf("%s: %w", name, about(ref, err)), name+": "+about(ref, errors.New(publicText(err))).Error()))
		if tell {
			p.Server.report(failedNotice.New(echoed(ref), publicText(err)))
		}
	case tell:
		p.Server.report(loadedNotice.New(echoed(ref)))
	}
}

var loadEvent = &Event{
	Name: "load", Args: "url string, id int, failure string",
	Help: `in the frame after a mesh, texture, sound or other asset has loaded under an ID, or has failed to. failure is "" or the cause.`,
}

const (
	// loadsPerFrame leaves room for input in a guest's queue of events.
	loadsPerFrame = 512
	maxEndedLoads = 32 * loadsPerFrame
)

type endedLoad struct {
	server *Server
	event  wire.Message
}

// noteLoad keeps the end of a load for the next frame. So code can start a load and then add its
// hook, even where loads take no time.
func (s *Server) noteLoad(ref string, id int, err error) {
	failure := ""
	if err != nil {
		failure = publicText(err)
	}
	if c := s.client; len(c.endedLoads) < maxEndedLoads {
		c.endedLoads = append(c.endedLoads, endedLoad{s, loadEvent.New(echoed(ref), id, failure)})
	}
}

func (c *Client) raiseLoads() {
	n := min(len(c.endedLoads), loadsPerFrame)
	for _, load := range c.endedLoads[:n] {
		c.Raise(load.server, load.event)
	}
	c.endedLoads = slices.Delete(c.endedLoads, 0, n)
}

// echoed returns a URL as it goes back to the server that gave it. A whole picture
// in a data: URL would fill the connection that the user's input needs.
func echoed(ref string) string {
	const longestData, longest = 256, 16 << 10
	if asset.IsData(ref) {
		return asset.Shorten(ref, longestData)
	}
	return asset.Shorten(ref, longest)
}

// about starts an error with the URL that it is about, unless it starts so already.
func about(ref string, err error) error {
	if strings.HasPrefix(err.Error(), asset.Redact(ref)+":") {
		return err
	}
	return fmt.Errorf("%s: %w", asset.Redact(ref), err)
}
