package look

import (
	"errors"
	"fmt"

	"github.com/zstar-go/zstar/builtin/internal/arg"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
)

var lightHandlers = []client.Handler{
	{Func: light, Spec: client.Spec{
		Name: "look.light", Format: "iif?f", Args: "light color strength reach",
		Help: "sets a light's colour, its strength (1 at first), and the distance at which a point light has faded out (0, never, at first).",
	}},
	{Func: shadow, Spec: client.Spec{
		Name: "look.shadow", Format: "?i", Args: "light",
		Help: "makes one directional light cast shadows, or none if it is left out.",
	}},
	{Func: sky, Spec: client.Spec{
		Name: "look.sky", Format: "?iii", Args: "top horizon bottom",
		Help: "sets the background to one colour, or to a gradient of two or three. With none, it is the fog's colour again.",
	}},
}

func light(c *client.Call) error {
	id, setsReach := c.Int(0), c.Len() > 3
	rgb, colorErr := arg.Color(c, 1)
	strength, strengthErr := arg.Number(c, 2, "the strength", 0, 1e6)
	reach, reachErr := arg.Number(c, 3, "the range", 0, 1e18)
	if err := errors.Join(colorErr, strengthErr, reachErr); err != nil {
		return err
	}
	return c.Stage(func(s *scene.Scene) error {
		l := s.Lights.Edit(id)
		if l == nil {
			return fmt.Errorf("there is no light %d", id)
		}
		l.Color, l.Strength = rgb, strength
		if setsReach {
			l.Range = reach
		}
		return nil
	})
}

func shadow(c *client.Call) error {
	ref := arg.Ref(c, 0)
	return c.Stage(func(s *scene.Scene) error {
		if l := s.Lights.Get(ref.ID); ref.Set && (l == nil || l.Type != scene.DirectionalLight) {
			return fmt.Errorf("there is no directional light %d", ref.ID)
		}
		s.Shadow = ref
		return nil
	})
}

func sky(c *client.Call) error {
	var background *scene.Sky
	if c.Len() > 0 {
		background = &scene.Sky{}
		for i, band := range []*scene.RGB{&background.Top, &background.Horizon, &background.Bottom} {
			var err error
			if *band, err = arg.Color(c, min(i, c.Len()-1)); err != nil {
				return err
			}
		}
	}
	return c.Stage(func(s *scene.Scene) error {
		s.Sky = background
		return nil
	})
}
