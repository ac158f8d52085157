package guest

import (
	"fmt"
	"net"
	"testing"

	"github.com/zstar-go/zstar/sdk/wire"
)

// A guest may share its process, in a test of a plugin, so it must end quietly.
func TestAClosedPipeEndsCodeThatWaitsForAnAnswer(t *testing.T) {
	for question, ask := range map[string]func(*Link){
		TakeIDs: func(l *Link) { _, _ = l.NewID() },
		Query:   func(l *Link) { l.Query("camera") },
		Claim:   func(l *Link) { _, _ = l.Handle("a", "#", nil) },
	} {
		ours, theirs := net.Pipe()
		ended := make(chan struct{})
		go func() {
			_ = Serve(theirs, func(l *Link) Program {
				return Program{Run: func(wire.Message) (bool, error) {
					defer close(ended)
					ask(l)
					t.Errorf("%s was answered", question)
					return true, nil
				}}
			})
		}()
		fmt.Fprintf(ours, "%s 0\n%s 1 %d %d 0\n%s\n", Start, Call, ForProgram, Alone, Init)
		for in := wire.NewReader(ours); ; {
			if m, err := in.Read(); err != nil || m.Name() == question {
				break
			}
		}
		ours.Close()
		<-ended
	}
}
