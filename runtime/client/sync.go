package client

import "github.com/zstar-go/zstar/sdk/wire"

const maxSyncs = 4096

// syncPoint is an answer that waits for loads, and then for a picture.
type syncPoint struct {
	answer wire.Message
	loads  int
	// version is 0 until the loads are done, and then one more than the scene's.
	version uint64
}

// Sync sends the server an answer once its earlier loads are done and the scene
// has been drawn. It lets go of the lock only if very many answers are waiting.
func (s *Server) Sync(answer wire.Message) {
	s.client.WaitFor(func() bool { return len(s.syncs) < maxSyncs || s.leaving })
	s.syncs = append(s.syncs, syncPoint{answer: answer, loads: s.loads})
	s.answerSyncs()
}

func (c *Client) answerSyncs() {
	for _, s := range c.servers {
		s.answerSyncs()
	}
}

func (s *Server) answerSyncs() {
	c := s.client
	for i := range s.syncs {
		if point := &s.syncs[i]; point.version == 0 && (len(s.loading) == 0 || point.loads <= s.loading[0]) {
			point.version = c.Scene.Version + 1
		}
	}
	for len(s.syncs) > 0 && s.syncs[0].version != 0 && (c.Headless || s.syncs[0].version <= c.shown+1) {
		s.report(s.syncs[0].answer)
		s.syncs = s.syncs[1:]
		c.Wake()
	}
}
