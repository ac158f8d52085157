// Package look registers the look.* extension: how objects, meshes, lights and
// the sky look, how things move between messages, and who moves the camera.
// Every message in it is staged.
package look

import (
	"slices"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/ui/view"
)

// Add registers the messages.
func Add(c *client.Client, v *view.View) {
	names := &nameChecker{client: c}
	c.Add(client.Module{
		Words:    []string{"look"},
		Handlers: slices.Concat(objectHandlers, meshHandlers, lightHandlers, pictureHandlers, motionHandlers, cameraHandlers, names.modelHandlers()),
		Queries: append([]client.Query{{
			Name: "eye", Result: "Pose", Help: "returns where the world is really seen from, with the user's own moves.",
			Func: func(*client.Call) []any { return []any{v.Eye().Pose()} },
		}}, modelQueries...),
		Applied: names.recheck,
		Dump:    func(d map[string]any) { d["look"] = dump(c.Scene) },
	})
}
