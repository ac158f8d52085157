package ply

import (
	"image/color"

	"github.com/zstar-go/zstar/runtime/format/internal/build"
)

// colors gathers those of an element's rows. What stands for full brightness is known only at the end.
type colors struct {
	element *element
	// channels are the properties for red, green, blue and maybe alpha, or nil.
	channels []int
	// splats is true for Gaussian splats, whose colour is the first term of a series.
	splats  bool
	values  [][4]float32
	largest [4]float32
}

func newColors(e *element) colors {
	c := colors{element: e, channels: e.findAll("red green blue", "r g b", "diffuse_red diffuse_green diffuse_blue")}
	if alpha := e.find(false, "alpha", "a", "diffuse_alpha"); c.channels == nil {
		c.channels = e.findAll("f_dc_0 f_dc_1 f_dc_2")
		c.splats = c.channels != nil
	} else if alpha >= 0 {
		c.channels = append(c.channels, alpha)
	}
	return c
}

func (c *colors) add(r row) {
	if c.channels == nil {
		return
	}
	var value [4]float32
	for k, property := range c.channels {
		if value[k] = float32(r.number(property)); c.splats {
			const firstHarmonic = 0.2820948
			value[k] = min(1, 0.5+firstHarmonic*value[k])
		}
		if value[k] > c.largest[k] {
			c.largest[k] = value[k]
		}
	}
	c.values = append(c.values, value)
}

// full returns what a channel runs up to. Tools write bytes into every type.
func (c *colors) full(channel int, largest float32) float64 {
	switch {
	case c.element.properties[c.channels[channel]].number.float && largest < 2:
		return 1
	case largest <= 255:
		return 255
	}
	return 65535
}

// list returns a colour for each row, or nil.
func (c *colors) list() []color.NRGBA {
	if len(c.values) == 0 {
		return nil
	}
	full, list := c.full(0, max(c.largest[0], c.largest[1], c.largest[2])), make([]color.NRGBA, len(c.values))
	for i, v := range c.values {
		// An alpha that is zero throughout was never filled in.
		opacity := 1.0
		if c.largest[3] > 0 {
			opacity = float64(v[3]) / c.full(3, c.largest[3])
		}
		list[i] = build.Color(float64(v[0])/full, float64(v[1])/full, float64(v[2])/full, opacity)
	}
	return list
}
