package client

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/zstar-go/zstar/runtime/asset"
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
