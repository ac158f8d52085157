package client

import (
	"errors"
	"fmt"
)

// errUndeclaredWait is a bug in zstar. Callers count on a handler without the flag to
// leave everything else as it was, so any test that sends such a message fails.
var errUndeclaredWait = errors.New("internal error: the handler may release the lock, but lacks the Waits flag")

// Dispatch handles the call's message, and reports what is wrong with it. It
// returns that error too.
func (c *Call) Dispatch() error {
	err := c.Handle()
	if err != nil {
		c.Report(err)
	}
	return err
}

// Handle is Dispatch without the report.
func (c *Call) Handle() error {
	if c.Client.Observer != nil {
		c.Client.Observer(c)
	}
	h := c.handler()
	if h == nil {
		return c.dispatchUnknown()
	}
	err := h.format.Conform(c.Message)
	switch {
	case c.Server.presence == left: // nothing would remove what it made
		return nil
	case h.Flags&ServerOnly != 0 && !c.FromServer():
		err = errors.New("only a server can send this, not code or the console")
	case h.Flags&PrimaryOnly != 0 && !c.Server.IsPrimary():
		err = errors.New("only the primary server and its code may use this, not a contact")
	case err == nil:
		waits := c.Client.waits
		if err = h.Func(c); h.Flags&Waits == 0 && c.Client.waits != waits {
			err = errUndeclaredWait
		}
	}
	if err != nil {
		return fmt.Errorf("%s: %w", h.Name, err)
	}
	return nil
}

// handler returns that of the call's message, or nil.
func (c *Call) handler() *Handler {
	if c.lastName != c.Name() {
		c.last, c.lastName = c.Client.handlers[c.Name()], c.Name()
	}
	return c.last
}

// MayWait reports whether handling the call's message may release the lock.
func (c *Call) MayWait() bool {
	h := c.handler()
	return h == nil || h.Flags&Waits != 0
}

func (c *Call) dispatchUnknown() error {
	name := c.Name()
	for _, m := range c.Client.modules {
		if m.Unknown != nil && m.Unknown(c) {
			return nil
		}
	}
	if nearest := Nearest(name, c.Client.Names(c.Server)); nearest != "" {
		return fmt.Errorf("unknown message %q; did you mean %s?", name, nearest) //nolint:staticcheck // it is a question
	}
	return fmt.Errorf("unknown message %q", name)
}

// QueryWaits reports whether the answer to the query with a name may release the lock.
func (r *Registry) QueryWaits(name string) bool {
	return r.queries[name] != nil && r.queries[name].Waits
}

// Query answers the question that is the call's message.
func (c *Call) Query() ([]any, error) {
	if query := c.Client.queries[c.Name()]; query != nil {
		return query.Func(c), nil
	}
	return nil, fmt.Errorf("unknown question %q", c.Name())
}
