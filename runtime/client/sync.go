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
// has been drawn. It releases the lock only if very many answers are waiting.
func (s *Server) Sync(answer wire.Message) {
	s.client.WaitFor(func() bool { return len(s.loads.syncs) < maxSyncs || s.Leaving() })
	s.loads.syncs = append(s.loads.syncs, syncPoint{answer: answer, loads: s.loads.started})
	delete(s.loads.downloads, s.batch) // it may change a file once it has the answer
	s.answerSyncs()
}

func (s *Server) answerSyncs() {
	c := s.client
	for i := range s.loads.syncs {
		if point := &s.loads.syncs[i]; point.version == 0 && s.loads.finished(point.loads) {
			point.version = c.Scene.Version + 1
		}
	}
	for len(s.loads.syncs) > 0 && s.loads.syncs[0].version != 0 && (c.Headless || s.loads.syncs[0].version <= c.shown+1) {
		s.report(s.loads.syncs[0].answer)
		s.loads.syncs = s.loads.syncs[1:]
		c.Wake()
	}
}
