// Package memory registers the messages by which a world remembers its visitors: storage on the
// client, and the proof of an identity.
package memory

import (
	"crypto/ed25519"
	"errors"
	"slices"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/store"
	"github.com/zstar-go/zstar/sdk/transport"
)

type memory struct {
	// passing stands in for kept wherever a run must not depend on earlier ones, or change later ones.
	kept, passing *store.Store
}

// Add registers the messages. With a nil store, everything is forgotten when the client closes.
func Add(c *client.Client, kept *store.Store) {
	if kept == nil {
		kept = store.New("", nil)
	}
	m := &memory{kept: kept, passing: store.New("", nil)}
	c.Add(client.Module{
		Words: []string{transport.IdentityWord},
		Handlers: []client.Handler{
			{Func: m.put, Spec: client.Spec{
				Name: "client.store", Format: "sb", Args: "key value",
				Help: "keeps a value in this origin's [storage](storage.md), for its code to load on a later visit. An empty one deletes the key.",
			}},
			{Func: m.prove, Spec: client.Spec{
				Name: "client.challenge", Format: "b", Args: "nonce", Flags: client.ServerOnly | client.Waits,
				Help: "asks for `client.proof` of the user's [identity](storage.md#identity) at this origin.",
			}},
		},
		Queries: []client.Query{{
			Name: "load", Args: "key string", Result: "Stored", Func: m.get, Optional: true, Verb: true, Waits: true,
			Help: "returns what has been stored under a key for this world's origin, if anything.",
		}},
		Notices: []*client.Spec{proofNotice},
		Blank:   func() { m.passing = store.New("", nil) },
		Close:   func() { c.Unlocked(kept.Wait) },
	})
}

var proofNotice = &client.Spec{Name: "client.proof", Format: "bb", Args: "key signature", Help: "answers `client.challenge`."}

func (m *memory) storeOf(c *client.Call) *store.Store {
	if c.Server.IsRecording() || c.Client.Primary().IsRecording() || c.Client.Repeatable() || c.Server.Origin() == (asset.Origin{}) {
		return m.passing
	}
	return m.kept
}

// hide keeps the paths of the user's files from servers.
func hide(err error) error {
	if err == nil || errors.Is(err, store.ErrLimit) {
		return err
	}
	return client.Private(err, "the user's storage is not usable")
}

func (m *memory) put(c *client.Call) error {
	return hide(m.storeOf(c).Put(c.Server.Origin(), c.Text(0), slices.Clone(c.Bytes(1))))
}

func (m *memory) get(c *client.Call) []any {
	from := m.storeOf(c)
	value, err := from.Get(c.Server.Origin(), c.Text(0))
	// Even that a key is absent can be a message from an earlier visit.
	if err = hide(err); err == nil && from == m.kept && from.Holds(c.Server.Origin()) {
		err = c.NoteStorageRead()
	}
	if err != nil {
		c.Report(err)
	}
	if err != nil || value == nil {
		return nil
	}
	return []any{value}
}

func (m *memory) prove(c *client.Call) (err error) {
	if c.Server.Out == nil || c.Server.Paced {
		return nil
	}
	from, signed := m.storeOf(c), transport.Proof(c.Bytes(0))
	var key ed25519.PrivateKey
	if c.Client.Unlocked(func() { key, err = from.Identity(c.Server.Origin()) }); err != nil {
		c.Warn("this world cannot know you again: %v", err)
		return nil
	}
	c.Server.Send(proofNotice.New([]byte(key.Public().(ed25519.PublicKey)), ed25519.Sign(key, signed)))
	return nil
}
