package client

import (
	"errors"
	"fmt"
	"strings"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/console"
)

// Place is where something came from, for reports. Unlike a Call, it can be kept.
type Place struct {
	Client *Client
	Server *Server
	// Source names a server or a piece of code.
	Source string
	// Line counts from 1. It is 0 if there is none.
	Line int
	// Quiet is true if the server is not to be told, because the user is the cause.
	Quiet bool
}

// ErrReported is a failure whose cause has been reported, so Report skips it.
var ErrReported = errors.New("it did not run to its end")

// Private wraps an error that may quote a local file or another origin's bytes.
// The user sees err, and a server is told only public.
func Private(err error, public string) error { return &privateError{err, public} }

type privateError struct {
	error
	public string
}

func (e *privateError) Unwrap() error { return e.error }

// IsPrivate reports whether a server must not be told all of an error.
func IsPrivate(err error) bool {
	_, private := errors.AsType[*privateError](err)
	return private
}

// publicText returns what a server may be told of an error.
func publicText(err error) string {
	const longest = 4 << 10
	if private, ok := errors.AsType[*privateError](err); ok {
		before, _, _ := strings.Cut(err.Error(), private.Error())
		return asset.Shorten(before+private.public, longest)
	}
	return asset.Shorten(err.Error(), longest)
}

func (p Place) prefix() string {
	switch {
	case p.Source == "":
		return ""
	case p.Line == 0 || p.Server.Wrapper:
		return p.Source + ": "
	case strings.Contains(p.Source, "://"): // where one more colon would read as a port
		return fmt.Sprintf("%s line %d: ", p.Source, p.Line)
	}
	return fmt.Sprintf("%s:%d: ", p.Source, p.Line)
}

// Report shows an error to the user and tells the server. Errors that differ
// only in their line are folded.
func (p Place) Report(err error) { p.ReportAs(err.Error(), err) }

// ReportAs is Report for errors that are folded if they have the same key, whatever their text.
func (p Place) ReportAs(key string, err error) {
	if errors.Is(err, ErrReported) || !p.fold(console.Error, err.Error(), key) || !p.tells() {
		return
	}
	if text := p.prefix() + publicText(err); p.Server.errorBudget.Spend(len(text), p.Client.clock()) {
		p.Server.report(errorNotice.New(text))
	}
}

func (p Place) tells() bool { return p.Server != p.Client.user && !p.Quiet }

// Warn shows a warning to the user.
func (p Place) Warn(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	p.fold(console.Warning, text, text)
}

func (p Place) fold(kind console.Kind, text, key string) (news bool) {
	return p.Client.Log.Fold(kind, asset.RedactText(asset.Shorten(p.prefix()+text, 32<<10)), fmt.Sprint(p.Server.id, p.Source, kind, key))
}

// Abbreviate shortens a server's text for a report. URLs go through asset.Redact.
func Abbreviate(text string) string { return asset.Shorten(text, 200) }
