package server

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"maps"
	"net/url"
	"time"

	"github.com/zstar-go/zstar/sdk"
)

// ticketLife allows for a slow link, and for clocks that differ a little.
const ticketLife = time.Minute

// ErrNoTicket is what Client.Ticket returns for a client that came by itself.
var ErrNoTicket = errors.New("the client has no ticket")

// Ticket is what one server tells another about a player whom it sends there. The player can
// read it, but not change it, and can use it once.
type Ticket struct {
	// From and To are the servers' Options.Name.
	From, To string
	// Identity is the player's at From. They have another at To.
	Identity string
	// Data is the sender's to choose. It travels in a URL, so keep it to a few KiB.
	Data []byte
}

// signedTicket is the JSON that is signed.
type signedTicket struct {
	Ticket
	Version int
	Nonce   string
	Expires int64
}

// handover is a link that the client has been sent, and what to call if it fails.
type handover struct {
	url    string
	failed func(cause string)
}

// HandOver sends the client to the server with a URL and a name, with a ticket that holds data.
// Both servers need the same Options.TicketKey. If the link fails the client stays, and
// failed, if not nil, is called.
func (c *Client) HandOver(link, to string, data []byte, failed func(cause string)) error {
	options := &c.server.options
	u, err := url.Parse(link)
	if err != nil {
		return err
	}
	if len(options.TicketKey) < 16 {
		return errors.New("a ticket needs an Options.TicketKey of at least 16 bytes")
	}
	content, err := json.Marshal(signedTicket{Ticket{options.Name, to, c.identity, data}, 1, rand.Text(), time.Now().Add(ticketLife).Unix()})
	if err != nil {
		return err
	}
	// A client shows no query, and keeps none.
	query := u.Query()
	query.Set("ticket", base64.RawURLEncoding.EncodeToString(append(c.server.sign(content), content...)))
	u.RawQuery = query.Encode()
	c.handover = handover{u.String(), failed}
	c.Primary(u.String())
	c.Next()
	return nil
}

func (s *Server) sign(content []byte) []byte {
	mac := hmac.New(sha256.New, s.options.TicketKey)
	mac.Write(content)
	return mac.Sum(nil)
}

// linkFailed reports whether a message is about the client's handover.
func (c *Client) linkFailed(m sdk.Message) bool {
	h := c.handover
	if h.failed == nil || h.url != m.Text(0) {
		return false
	}
	c.handover = handover{}
	h.failed(m.Text(1))
	return true
}

// Ticket returns the one that the client came with, or why there is none.
func (c *Client) Ticket() (Ticket, error) {
	if c.ticket == nil {
		t, err := c.server.redeem(c.Path, time.Now())
		if err != nil {
			return Ticket{}, err
		}
		c.ticket = &t
	}
	return *c.ticket, nil
}

func (s *Server) redeem(path string, now time.Time) (Ticket, error) {
	u, err := url.Parse(path)
	if err != nil || !u.Query().Has("ticket") {
		return Ticket{}, ErrNoTicket
	}
	var t signedTicket
	data, err := base64.RawURLEncoding.DecodeString(u.Query().Get("ticket"))
	switch {
	case err != nil || len(data) < sha256.Size || len(s.options.TicketKey) == 0,
		!hmac.Equal(data[:sha256.Size], s.sign(data[sha256.Size:])), json.Unmarshal(data[sha256.Size:], &t) != nil, t.Version != 1:
		return Ticket{}, errors.New("the ticket is not signed with this server's key")
	case t.To != s.options.Name:
		return Ticket{}, errors.New("the ticket is for another server")
	case now.Unix() > t.Expires:
		return Ticket{}, errors.New("the ticket has expired")
	case s.usedTickets[t.Nonce] != 0:
		return Ticket{}, errors.New("the ticket has been used")
	}
	maps.DeleteFunc(s.usedTickets, func(_ string, expires int64) bool { return now.Unix() > expires })
	s.usedTickets[t.Nonce] = t.Expires
	return t.Ticket, nil
}
