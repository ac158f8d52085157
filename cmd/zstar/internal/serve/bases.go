package serve

import "github.com/zstar-go/zstar/sdk/wire"

// bases publishes what a program's messages name. A relative URL means what it does
// to those who get it, and the program can give each of them another base.
type bases struct {
	public  *Public
	clients map[int]string
	// init is the base after the @init lines, and all the one after every line that
	// was not for one client. The latter serves for lines that nobody is in to get.
	init, all string
}

func newBases(public *Public) *bases {
	return &bases{public: public, clients: map[int]string{}, init: rootBase, all: rootBase}
}

func (b *bases) join(id int)  { b.clients[id] = b.init }
func (b *bases) leave(id int) { delete(b.clients, id) }
func (b *bases) forget()      { b.init = rootBase }

func (b *bases) resend(id int) {
	if b.init != rootBase {
		b.clients[id] = b.init
	}
}

func (b *bases) toClient(id int, m wire.Message) {
	if base, in := b.clients[id]; in {
		b.clients[id] = b.public.follow(base, m)
	} else {
		b.public.follow(b.all, m)
	}
}

// toAll follows a message for every client, and for later ones too if it is kept.
func (b *bases) toAll(m wire.Message, kept bool) {
	if !b.public.follows(m.Name()) {
		return
	}
	after := map[string]string{}
	follow := func(base string) string {
		if _, done := after[base]; !done {
			after[base] = b.public.follow(base, m)
		}
		return after[base]
	}
	for id, base := range b.clients {
		b.clients[id] = follow(base)
	}
	if kept {
		b.init = follow(b.init)
	}
	if m.Name() == "config" || len(after) == 0 {
		b.all = follow(b.all)
	}
}
