package transport

import (
	"io"
	"math/rand/v2"
	"slices"
	"time"
)

// Impairment makes a link worse, so that an author can try their world on one.
type Impairment struct {
	// Lag is added to the round trip, half in each direction.
	Lag time.Duration
	// Loss is the share of packets that is lost in each direction, from 0 to 1.
	Loss float64
}

// Stream returns what r gives, as one direction of a TCP connection would: what is lost comes
// after it has been sent again, and holds up all that follows. Closing the result frees it.
func (im Impairment) Stream(r io.Reader) io.ReadCloser {
	// It takes three later packets to notice a loss, and a round trip to mend it.
	const noticing = 50 * time.Millisecond
	type packet struct {
		data []byte
		err  error
		due  time.Time
	}
	out, in := io.Pipe()
	packets := make(chan packet, 4096)
	done := make(chan struct{})
	go func() {
		defer close(packets)
		buffer := make([]byte, 4096)
		for err := error(nil); err == nil; {
			var n int
			n, err = r.Read(buffer)
			due := time.Now().Add(im.Lag / 2)
			for rand.Float64() < im.Loss {
				due = due.Add(im.Lag + noticing)
			}
			select {
			case packets <- packet{slices.Clone(buffer[:n]), err, due}:
			case <-done:
				return
			}
		}
	}()
	go func() {
		defer close(done)
		for p := range packets {
			time.Sleep(time.Until(p.due))
			if len(p.data) > 0 {
				if _, err := in.Write(p.data); err != nil {
					return
				}
			}
			if p.err != nil {
				in.CloseWithError(p.err)
			}
		}
	}()
	return out
}
