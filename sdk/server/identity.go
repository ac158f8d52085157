package server

import (
	"crypto/ed25519"
	"crypto/rand"
	"encoding/hex"

	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/transport"
)

// Identity returns the key that the client has proved to be its own, in hex. It is the same on
// each visit to this server at the same address, and no other server knows it. It is "" until
// the proof has come, which it need never do.
func (c *Client) Identity() string { return c.identity }

// OnIdentity sets what is called when a client has proved its Identity.
func (s *Server) OnIdentity(f func(c *Client)) { s.onIdentity = f }

func (c *Client) challenge() {
	c.nonce = []byte(rand.Text())
	c.ClientChallenge(c.nonce)
}

// proof reports whether a message answers the server's own challenge. There is one try.
func (c *Client) proof(m sdk.Message) bool {
	key, nonce := m.Bytes(0), c.nonce
	if c.nonce = nil; nonce == nil {
		return false
	}
	if len(key) == ed25519.PublicKeySize && ed25519.Verify(key, transport.Proof(nonce), m.Bytes(1)) {
		c.identify(hex.EncodeToString(key))
	} else {
		c.SystemMSG("the server refused a message: client.proof: the signature is wrong")
	}
	return true
}

func (c *Client) identify(key string) {
	if c.identity = key; c.server.onIdentity != nil {
		c.server.onIdentity(c)
	}
}
