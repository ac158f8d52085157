package server_test

import (
	"crypto/ed25519"
	"encoding/hex"
	"net/url"
	"testing"

	"github.com/zstar-go/zstar/sdk/server"
	"github.com/zstar-go/zstar/sdk/transport"
	"github.com/zstar-go/zstar/sdk/wire"
)

func TestAProofServesOnce(t *testing.T) {
	r := newRig(t, "zstar", server.Options{})
	r.OnIdentity(func(c *server.Client) { r.note("identity", c.Identity()) })
	r.start()
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	public := []byte(key.Public().(ed25519.PublicKey))
	p := r.dial(`hello "zstar/1 identity"`)
	proof := wire.Must("client.proof", public, ed25519.Sign(key, transport.Proof(p.next().Bytes(0)))).String()
	p.say(proof)
	r.want("join 1", "identity "+hex.EncodeToString(public))

	thief := r.dial(`hello "zstar/1 identity"`, proof)
	thief.next()
	thief.want(`systemMSG "the server refused a message: client.proof: the signature is wrong"`)
}

func TestRoundTrip(t *testing.T) {
	r := newRig(t, "zstar", server.Options{}).start()
	p := r.dial(`hello "zstar/1 clock"`)
	first := p.next()
	p.say(wire.Must("client.pong", first.Float(0)).String())
	if second := p.next(); first.Name() != "client.ping" || second.Float(1) <= 0 || second.Float(0) < first.Float(0) {
		t.Errorf("got %v, and then %v", first, second)
	}
}

func TestTickets(t *testing.T) {
	key := []byte("sixteen bytes or more")
	from := newRig(t, "zstar", server.Options{TicketKey: key, Name: "a"})
	from.OnJoin(func(c *server.Client) {
		if err := c.HandOver("zstar://b.example/", "b", []byte("sword"), func(cause string) { from.note("failed", cause) }); err != nil {
			t.Error(err)
		}
	})
	p := from.start().dial(`hello "zstar/1"`)
	link := p.next().Text(0)
	p.say(wire.Must("client.failed", link, "no such host").String())
	from.want("failed no such host")

	u, _ := url.Parse(link)
	for _, c := range []struct {
		options server.Options
		want    []string
	}{
		{server.Options{TicketKey: key, Name: "b"}, []string{"a sword <nil>", "the ticket has been used"}},
		{server.Options{TicketKey: key, Name: "c"}, []string{"the ticket is for another server"}},
		{server.Options{TicketKey: key[1:], Name: "b"}, []string{"the ticket is not signed"}},
	} {
		to := newRig(t, "zstar", c.options)
		to.OnJoin(func(c *server.Client) {
			ticket, err := c.Ticket()
			to.note(ticket.From, string(ticket.Data), err)
		})
		to.start()
		for _, want := range c.want {
			to.dial(`hello "zstar/1 path=` + u.RequestURI() + `"`)
			to.want(want)
		}
	}
}
