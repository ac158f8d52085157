// Package base registers the base protocol's messages about the scene and the
// session, and the client.* messages.
package base

import (
	"github.com/zstar-go/zstar/runtime/client"
)

// Add registers the messages.
func Add(c *client.Client) {
	c.Add(client.Module{Words: []string{"client"}, Handlers: frameHandlers, Notices: []*client.Spec{syncedNotice}})
	c.Add(client.Module{Handlers: sceneHandlers, Queries: sceneQueries, Dump: func(d map[string]any) { dumpScene(c.Scene, d) }})
	c.Add(client.Module{Handlers: assetHandlers})
	c.Add(client.Module{Handlers: idHandlers})
	c.Add(client.Module{Handlers: sessionHandlers})
	c.Add(clockModule)
	addConfig(c)
}
