package look

import (
	"fmt"
	"image"
	"slices"

	"github.com/zstar-go/zstar/builtin/internal/arg"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
)

var pictureHandlers = []client.Handler{
	{Func: pixels, Spec: client.Spec{
		Name: "look.pixels", Format: "iiib", Args: "texture width height bytes",
		Help: "sets a texture from grey, RGB or RGBA bytes, told apart by their number, top row first.",
	}},
	{Func: patch, Spec: client.Spec{
		Name: "look.patch", Format: "iiiiib", Args: "texture x y width height bytes",
		Help: "overwrites a part of a texture, from x pixels right and y down, with bytes as for `look.pixels`.",
	}},
	{Func: setting("the strength", 100, func(s *scene.Scene) *float32 { return &s.Bloom }), Spec: client.Spec{
		Name: "look.bloom", Format: "f", Args: "strength",
		Help: "gives a halo to what is brighter than white, as with a `look.glow` above 1. 0, as at first, turns it off.",
	}},
	{Func: setting("the strength", 1, func(s *scene.Scene) *float32 { return &s.Vignette }), Spec: client.Spec{
		Name: "look.vignette", Format: "f", Args: "strength",
		Help: "darkens the picture's corners, by 0 (not at all, as at first) to 1.",
	}},
}

func setting(what string, high float64, field func(*scene.Scene) *float32) func(*client.Call) error {
	return func(c *client.Call) error {
		value, err := arg.Number(c, 0, what, 0, high)
		if err != nil {
			return err
		}
		return c.Stage(func(s *scene.Scene) error {
			*field(s) = value
			return nil
		})
	}
}

// readPixels reads a width, a height and bytes from argument i on.
func readPixels(c *client.Call, i int) (size image.Point, data []byte, err error) {
	if size, err = arg.TextureSize(c, i); err != nil {
		return size, nil, err
	}
	data, n := c.Bytes(i+2), size.X*size.Y
	if len(data) != n && len(data) != 3*n && len(data) != 4*n {
		return size, nil, fmt.Errorf("%d by %d pixels take %d, %d or %d bytes, not %d", size.X, size.Y, n, 3*n, 4*n, len(data))
	}
	return size, slices.Clone(data), c.CheckID(c.Int(0))
}

func pixels(c *client.Call) error {
	id := c.Int(0)
	size, data, err := readPixels(c, 1)
	if err != nil {
		return err
	}
	return c.Stage(func(s *scene.Scene) error { return s.SetPixels(id, size, data) }, arg.TextureKey(id))
}

func patch(c *client.Call) error {
	id, corner := c.Int(0), image.Pt(c.Int(1), c.Int(2))
	size, data, err := readPixels(c, 3)
	if err != nil {
		return err
	}
	return c.Stage(func(s *scene.Scene) error {
		return s.WritePixels(id, image.Rectangle{Min: corner, Max: corner.Add(size)}, data)
	}, arg.TextureKey(id))
}
