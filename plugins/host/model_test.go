package host_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/runtime/console"
	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

var seeds = flag.Uint64("seeds", 40, "how many streams the model test plays")

var names = []string{"a", "b", "c", "d"}

// actor is a plugin whose every deed depends on all the calls that it has had. It tells
// its server of each, so one call too many, too few or out of turn shows.
type actor struct {
	*guest.Link
	name   string
	random *rand.Rand
	hooks  []*guest.Hook
}

func (a *actor) register() {
	var h *guest.Hook
	switch name := names[a.random.IntN(len(names))]; a.random.IntN(6) {
	case 0:
		h = a.OnUnknown(func(m wire.Message) bool {
			a.act("unknown", m)
			return a.random.IntN(5) > 0
		})
	case 1:
		h, _ = a.Offer(name, "*", func(m wire.Message) { a.act("offer", m) })
	case 2:
		h = a.On([]string{guest.CommitEvent, guest.FrameEvent}[a.random.IntN(2)], func(m wire.Message) { a.act("hook", wire.Must(m.Name(), 0, 1)) })
	default:
		h = handle(a.Link, name, func(m wire.Message) { a.act("handler", m) })
	}
	if h != nil {
		a.hooks = append(a.hooks, h)
	}
}

// act takes a message whose arguments are a serial number and how much deeper it may lead.
func (a *actor) act(role string, m wire.Message) {
	a.Send(wire.Must("saw", a.name, role, m.String()))
	for range a.random.IntN(3) {
		id, inner := a.random.IntN(5), wire.Must(names[a.random.IntN(len(names))], m.Int(0), m.Int(1)-1)
		switch roll := a.random.IntN(30); {
		case roll < 2:
			a.register()
		case roll < 4 && len(a.hooks) > 2:
			i := a.random.IntN(len(a.hooks))
			a.hooks[i].Cancel()
			a.hooks = slices.Delete(a.hooks, i, i+1)
		case roll < 8 && m.Int(1) > 0:
			_ = a.Emit(inner)
		case roll < 10 && m.Int(1) > 0:
			a.Send(wire.Must("invoked", a.Invoke(inner)))
		case roll < 14:
			a.Send(wire.Must("read", a.Query("object", id)))
		case roll < 16:
			emit(a.Link, "rm", "obj", id)
		default:
			emit(a.Link, "object", id, m.Int(0), []int{a.random.IntN(100)})
		}
	}
}

func playActors(t *testing.T, seed uint64, pieces []string) (seen []string) {
	inits := plugins{}
	for i, name := range []string{"own", "p", "q"} {
		inits[name] = func(l *guest.Link) {
			a := &actor{Link: l, name: name, random: rand.New(rand.NewPCG(seed, uint64(i)))}
			for range 3 {
				a.register()
			}
		}
	}
	r := newRig(t, inits)
	if seed%2 == 0 {
		r.loadOwn("own")
	}
	r.Send("loadPlugin p.go p\nloadPlugin p.go q")
	for _, piece := range pieces {
		r.Send(piece)
	}
	// Whether a server hears of a repeated error depends on the time.
	seen = slices.DeleteFunc(r.Sent(), func(line string) bool { return strings.HasPrefix(line, "client.error") })
	return slices.Concat(seen, r.Lines(console.Error), []string{r.Dump("objects"), r.Dump("code")})
}

func TestSendingAheadEqualsOneMessageAtATime(t *testing.T) {
	for seed := range *seeds {
		random := rand.New(rand.NewPCG(seed, 9))
		var lines []string
		name := names[0]
		for n := range 300 {
			switch roll := random.IntN(100); {
			case roll < 3:
				lines = append(lines, "next")
			case roll < 20:
				lines = append(lines, fmt.Sprintf("object %d %d [0 %d]", random.IntN(5), n, n))
			case roll < 22:
				lines = append(lines, []string{"clear", "bad [", "rm obj 1", "loadPlugin p.go q"}[random.IntN(4)])
			case roll < 23: // too large for the client to look past it
				lines = append(lines, fmt.Sprint(name, " ", n, " 3 ", strings.Repeat("x", 40_000)))
			case roll < 45:
				name = names[random.IntN(len(names))]
				fallthrough
			default:
				lines = append(lines, fmt.Sprint(name, " ", n, " 3"))
			}
		}
		lines = append(lines, "next")
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			got, want := playActors(t, seed, []string{strings.Join(lines, "\n")}), playActors(t, seed, lines)
			for i := range min(len(got), len(want)) {
				if got[i] != want[i] {
					t.Fatalf("after %q\n got %s\nwant %s", want[max(0, i-5):i], got[i], want[i])
				}
			}
			if len(got) != len(want) {
				t.Errorf("%d lines, want %d", len(got), len(want))
			}
		})
	}
}
