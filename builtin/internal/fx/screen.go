package fx

import (
	"cmp"
	imagecolor "image/color"
	"math"

	"github.com/zstar-go/zstar/builtin/internal/arg"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
)

const (
	// flashGap keeps to three flashes a second, the most that WCAG 2 deems safe
	// for photosensitive people. It holds for all servers together.
	flashGap     = 0.35
	flashOpacity = 0.6
	// shakeDegrees is the widest swing at a strength of 1.
	shakeDegrees = 1.2
)

// pulse is something that starts at full strength and dies away.
type pulse struct {
	owner
	start, seconds float64
	strength       float32
	color          scene.RGB
}

func (p *pulse) level(now float64) float32 {
	left := p.start + p.seconds - now
	if left <= slack {
		return 0
	}
	left /= p.seconds
	return p.strength * float32(left*left)
}

func (e *effects) screenHandlers() []client.Handler {
	return []client.Handler{
		{Func: e.startShake, Spec: client.Spec{
			Name: "fx.shake", Format: "?ff", Args: "strength seconds",
			Help: "shakes the camera, with a strength of 1 for half a second unless told otherwise.",
		}},
		{Func: e.startFlash, Spec: client.Spec{
			Name: "fx.flash", Format: "?if", Args: "color seconds",
			Help: "flashes the screen, in white for 0.3 seconds unless told otherwise. Flashes past three a second are left out.",
		}},
		{Func: e.startFade, Spec: client.Spec{
			Name: "fx.fadeScreen", Format: "f?fi", Args: "opacity seconds color",
			Help: "fades the world's picture to a colour (1), or back (0), in a second and to black unless told otherwise.",
		}},
	}
}

// fade takes a colour over the picture from one opacity to another, and stays.
type fade struct {
	owner
	start, seconds float64
	from, to       float32
	color          scene.RGB
}

func (f *fade) opacity(now float64) float32 {
	if now >= f.start+f.seconds-slack {
		return f.to
	}
	return f.from + (f.to-f.from)*float32((now-f.start)/f.seconds)
}

func (e *effects) startFade(c *client.Call) error {
	from, usual := e.fade.opacity(e.now), scene.RGB(0)
	if from > 0 {
		usual = e.fade.color
	}
	to, opacityErr := arg.Number(c, 0, "the opacity", 0, 1)
	seconds, secondsErr := arg.Number(c, 1, "the time", 0, maxSeconds)
	color, colorErr := tint(c, 2, usual)
	if err := cmp.Or(opacityErr, secondsErr, colorErr); err != nil {
		return err
	}
	if c.Len() < 2 {
		seconds = 1
	}
	e.fade = fade{ownerOf(c), e.now, float64(seconds), from, to, color}
	return nil
}

func (e *effects) startShake(c *client.Call) error {
	strength, strengthErr := positive(c, 0, "the strength", 20, 1)
	seconds, secondsErr := positive(c, 1, "the time", 60, 0.5)
	if err := cmp.Or(strengthErr, secondsErr); err != nil {
		return err
	}
	// A strength that is worked out from a distance may well be 0.
	if none := c.Len() > 0 && c.Float(0) == 0; !none && strength >= e.shake.level(e.now) {
		e.shake = pulse{owner: ownerOf(c), start: e.now, seconds: float64(seconds), strength: strength}
	}
	return nil
}

func (e *effects) startFlash(c *client.Call) error {
	color, colorErr := tint(c, 0, 0xffffff)
	seconds, secondsErr := positive(c, 1, "the time", 60, 0.3)
	if err := cmp.Or(colorErr, secondsErr); err != nil {
		return err
	}
	if e.now >= e.nextFlash-slack {
		e.flash = pulse{owner: ownerOf(c), start: e.now, seconds: float64(seconds), strength: flashOpacity, color: color}
		e.nextFlash = e.now + flashGap
	}
	return nil
}

// shakePose only turns the camera, which looks the same in a world of any size.
func (e *effects) shakePose() (shake scene.Pose) {
	level := e.shake.level(e.now)
	if level == 0 {
		return shake
	}
	for i, hertz := range [3][2]float64{{11, 17.3}, {7.7, 14.1}, {9.4, 19.9}} {
		turn := 2 * math.Pi * e.now
		shake[3+i] = shakeDegrees * level * float32(0.6*math.Sin(turn*hertz[0])+0.4*math.Sin(turn*hertz[1]))
	}
	return shake
}

func (e *effects) flashColor() imagecolor.NRGBA {
	if level := e.flash.level(e.now); level > 0 {
		return e.flash.color.NRGBA(level)
	}
	return imagecolor.NRGBA{}
}
