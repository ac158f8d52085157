package world

import (
	"io"
	"time"

	"github.com/zstar-go/zstar/sdk/transport"
)

// Impair makes the link to a live server worse.
func (s *Source) Impair(by transport.Impairment) {
	if s.Paced || by == (transport.Impairment{}) {
		return
	}
	if conn, ok := s.In.(*transport.QUICConn); ok {
		conn.Impair(by)
		return
	}
	in, out, hangUp := by.Stream(s.In), s.Out, s.Close
	if out == nil {
		out = io.Discard
	}
	written, writer := io.Pipe()
	sent := make(chan struct{})
	go func() {
		defer close(sent)
		delayed := by.Stream(written)
		_, _ = io.Copy(out, delayed) // the reading side tells of a lost connection
		delayed.Close()
		written.Close()
	}()
	s.In, s.Out, s.Close = in, writer, func() {
		writer.Close()
		select {
		case <-sent:
		case <-time.After(by.Lag + time.Second):
		}
		in.Close()
		hangUp()
	}
}
