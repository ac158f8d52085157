package pick

import (
	"github.com/zstar-go/zstar/builtin/internal/arg"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene/ray"
	"github.com/zstar-go/zstar/runtime/ui/view"
)

func rayQuery(v *view.View) client.Query {
	return client.Query{
		Name: "ray", Args: "from, direction Vec3, reach float64", Optional: true, Verb: true, Type: "Hit",
		Help: "returns the first triangle of the scene within reach from a point, if there is one. The direction may have any length.",
		Result: `struct {
			Object int
			// Normal has length 1, and faces the ray.
			Point, Normal Vec3
			Distance float32
		}`,
		Func: func(c *client.Call) []any {
			h, found := v.Rays.Cast(c.Preview(), ray.Ray{From: arg.Vector(c, 0), Direction: arg.Vector(c, 1), Reach: c.Float(2)})
			if !found {
				return nil
			}
			return []any{h.Object, h.Point[:], h.Normal[:], h.Distance}
		},
	}
}
