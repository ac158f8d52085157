package server_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/server"
	"github.com/zstar-go/zstar/sdk/wire"
)

func TestStalledClientLosesOnlyWholeUnreliableTicks(t *testing.T) {
	everyWay(t, server.Options{}, func(t *testing.T, r *rig) {
		const wantMissed = 5
		filler := make([]byte, 200<<10) // so that the client falls behind inside a tick
		var number, missed int
		r.OnTick(200, func(server.Tick) {
			clients := r.Clients()
			if len(clients) < 2 || missed > wantMissed {
				return
			}
			number++
			r.Unreliable.Send("begin", number, filler)
			r.All.Send("sure", number)
			r.Unreliable.Send("end", number)
			if clients[0].Behind() {
				missed++
			}
			if missed > wantMissed {
				r.All.Send("done", number, missed)
			}
		})
		// read checks a client's stream, and returns how many ticks it lacks.
		read := func(p *peer) (lacking int) {
			for n := 1; ; n++ {
				m := p.next()
				begun := m.Name() == "begin"
				if begun {
					m = p.next()
				}
				if m.Name() == "done" && m.Int(0) == n-1 {
					return lacking
				}
				if m.Name() != "sure" || m.Int(0) != n {
					t.Fatalf("got %.40s in tick %d", m, n)
				}
				if !begun {
					lacking++
				} else if m = p.next(); m.Name() != "end" || m.Int(0) != n {
					t.Fatalf("tick %d has a beginning, and then %.40s", n, m)
				}
			}
		}
		stalled, healthy := r.start().join(), r.join()
		read(healthy)
		if got := read(stalled); got != wantMissed+1 {
			t.Errorf("the stalled client lacks %d ticks, want %d", got, wantMissed+1)
		}

		// Once it has caught up, it misses nothing.
		for behind := true; behind; {
			r.Do(func() { behind = r.Clients()[0].Behind() })
		}
		r.Do(func() { r.Unreliable.Send("again") })
		stalled.want("again")
	})
}

func TestStalledClientIsDroppedWhenItsQueueIsFull(t *testing.T) {
	everyWay(t, server.Options{MaxQueue: 1 << 20}, func(t *testing.T, r *rig) {
		filler := make([]byte, 100<<10)
		r.Handle("more", "#", func(c *server.Client, _ sdk.Message) { r.All.Send("data", len(r.Clients()), filler) })
		r.start().join()
		healthy := r.join()
		for clients := 2; clients == 2; {
			healthy.say("more")
			clients = healthy.next().Int(0)
		}
		r.want("client 1 is dropped: more than the limit of 1048576 bytes", "leave 1 slow")
	})
}

func TestInitLargerThanTheQueueArrives(t *testing.T) {
	r := newRig(t, "zstar", server.Options{MaxQueue: 1000})
	for range 100 {
		r.Init.Send("data", make([]byte, 100<<10))
	}
	p := r.start().join()
	r.Do(func() { r.All.Next() })
	for range 100 {
		if m := p.next(); len(m.Bytes(0)) != 100<<10 {
			t.Fatalf("got %.40s", m)
		}
	}
	p.want("next")
}

func TestWorldLargerThanTheQueueArrives(t *testing.T) {
	everyWay(t, server.Options{MaxQueue: 1000}, func(t *testing.T, r *rig) {
		send := func(to server.Dest) {
			for range 30 {
				to.Send("data", make([]byte, 100<<10))
			}
		}
		r.OnWorld(func(c *server.Client) { send(c.Dest) })
		p := r.start().join()
		r.Do(func() { send(r.Init) })
		r.Do(func() { r.All.Next() })
		for range 60 {
			if m := p.next(); len(m.Bytes(0)) != 100<<10 {
				t.Fatalf("got %.40s", m)
			}
		}
		p.want("next")
	})
}

func TestClientThatReadsNothingIsDropped(t *testing.T) {
	everyWay(t, server.Options{MaxStall: 50 * time.Millisecond}, func(t *testing.T, r *rig) {
		r.Init.Send("data", make([]byte, 10<<20))
		r.start().join()
		r.want("client 1 is dropped: it has read nothing for 50ms", "leave 1 slow")
	})
}

func TestQueuesAreBoundedInAll(t *testing.T) {
	r := newRig(t, "zstar", server.Options{Binary: true, MaxTotalQueue: 25 << 20}).start()
	peers := []*peer{r.join(), r.join(), r.join()}
	data := make([]byte, 10<<20)
	// What they share counts once.
	r.Do(func() { r.All.Send("shared", data) })
	r.Do(func() { r.Clients()[0].Send("own", data) })
	for _, p := range peers[1:] {
		p.next()
	}
	r.Do(func() {
		r.note("so far nobody")
		r.Clients()[2].Send("own", data)
	})
	r.want("so far nobody", "client 1 is dropped: more than the limit of 26214400 bytes wait for all clients", "leave 1 slow")
	if m := peers[2].next(); len(m.Bytes(0)) != len(data) {
		t.Errorf("got %.40s", m)
	}
}

// Clients join at any time, and switch to the binary encoding at any time.
func TestSharedMessagesArriveInOrder(t *testing.T) {
	for _, scheme := range []string{"zstar", "ws"} {
		random := rand.New(rand.NewPCG(1, 2))
		r := newRig(t, scheme, server.Options{MaxQueue: 1 << 30}).start()
		var peers []*peer
		var want [][]string
		var kept, listed []string
		list := r.NewList()
		for step := range 1500 {
			if step%300 == 0 {
				peers, want = append(peers, r.join()), append(want, slices.Clone(kept))
			}
			size := 1 << random.IntN(10)
			if random.IntN(50) == 0 {
				size = random.IntN(100 << 10)
			}
			m := wire.Must(fmt.Sprint("m", random.IntN(200)), step, strings.Repeat("x", size))
			lines, one := []string{m.String()}, random.IntN(len(peers))
			if random.IntN(200) == 0 {
				m, lines = wire.Must(wire.Binary), nil
			}
			r.Do(func() {
				switch c, choice := r.Clients()[one], random.IntN(100); {
				case choice == 0:
					c.SendList(list)
					want[one] = append(want[one], listed...)
				case choice < 10:
					list.Send(m.Name(), m)
					listed = append(listed, lines...)
				case choice < 40:
					c.Send(m.Name(), m)
					want[one] = append(want[one], lines...)
				default:
					to := r.All
					if choice < 70 {
						to, kept = r.Init, append(kept, lines...)
					}
					to.Send(m.Name(), m)
					for i := range want {
						want[i] = append(want[i], lines...)
					}
				}
			})
		}
		for i, p := range peers {
			p.want(want[i]...)
		}
	}
}
