package script

import (
	"math"

	"github.com/d5/tengo/v2"
)

func defineColors(z *namespace) {
	z.define("rgb(red number, green number, blue number) returns a colour, from levels of 0 to 1.", func(a arguments) (tengo.Object, error) {
		return newColor(a.number), nil
	})
	z.define("hsv(hue number, saturation number, value number) returns a colour, from degrees and two levels of 0 to 1.", func(a arguments) (tengo.Object, error) {
		hue, saturation, value := a.number(0), clampUnit(a.number(1)), clampUnit(a.number(2))
		return newColor(func(channel int) float64 {
			// A channel is full within 60° of its own hue, and gone beyond 120°.
			away := math.Abs(math.Remainder(hue-120*float64(channel), 360))
			return value * (1 - saturation*clampUnit(away/60-1))
		}), nil
	})
	z.define("mix(from int, to int, t number) returns a colour between two others, for t from 0 to 1.", func(a arguments) (tengo.Object, error) {
		return newColor(func(channel int) float64 {
			shift := 16 - 8*channel
			return lerp(float64(a.int(0)>>shift&0xff), float64(a.int(1)>>shift&0xff), clampUnit(a.number(2))) / 0xff
		}), nil
	})
}

// newColor packs the levels of channels 0 (red) to 2 (blue), each from 0 to 1.
func newColor(level func(channel int) float64) tengo.Object {
	color := 0
	for channel := range 3 {
		color = color<<8 | int(math.Round(clampUnit(level(channel))*0xff))
	}
	return newInt(color)
}

// clampUnit keeps x between 0 and 1, and makes NaN 0.
func clampUnit(x float64) float64 {
	if x > 0 {
		return min(x, 1)
	}
	return 0
}
