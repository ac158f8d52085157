package look

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/builtin/internal/arg"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
)

var lightHandlers = []client.Handler{
	{Func: light, Spec: client.Spec{
		Name: "look.light", Format: "iif?f", Args: "light color strength reach",
		Help: "sets a light's colour, its strength (1 at first), and the distance at which a point light has faded out (0, never, at first).",
	}},
	{Func: spot, Spec: client.Spec{
		Name: "look.spot", Format: "i[nff?f", Args: "light direction angle inner",
		Help: "makes a point light a spot that shines along a direction. It fades out between `inner` and `angle` degrees from that; `inner` is three quarters of the angle unless given. An angle of 180 makes it shine all around again.",
	}},
	{Func: environment, Spec: client.Spec{
		Name: "look.environment", Format: "?fii", Args: "strength texture sky",
		Help: "lights the world from all around, and gives shiny surfaces something to reflect: a built-in studio, or a texture that shows all directions, which may arrive later. With a sky of 1 that is also the background. With no arguments, there is none again.",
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

func spot(c *client.Call) error {
	id, direction := c.Int(0), arg.Vector(c, 1)
	angle, err := arg.Number(c, 2, "the angle", 0, 180)
	if err != nil {
		return err
	}
	cone := &scene.Spot{Direction: direction, Angle: angle, Inner: 0.75 * angle}
	if c.Len() > 3 {
		if cone.Inner, err = arg.Number(c, 3, "the inner angle", 0, float64(angle)); err != nil {
			return err
		}
	}
	if angle == 180 {
		cone = nil
	} else if direction == (mgl32.Vec3{}) {
		return errors.New("a direction is three values, x y z, which are not all zero")
	}
	return c.Stage(func(s *scene.Scene) error {
		if l := s.Lights.Get(id); l == nil || l.Type != scene.PointLight {
			return fmt.Errorf("there is no point light %d", id)
		}
		s.Lights.Edit(id).Spot = cone
		return nil
	})
}

func environment(c *client.Call) error {
	var around *scene.Environment
	if c.Len() > 0 {
		strength, err := arg.Number(c, 0, "the strength", 0, 1e6)
		if err != nil {
			return err
		}
		around = &scene.Environment{Strength: strength, Texture: arg.Ref(c, 1), Sky: c.Len() > 2 && c.Int(2) != 0}
	}
	return c.Stage(func(s *scene.Scene) error {
		s.Environment = around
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
