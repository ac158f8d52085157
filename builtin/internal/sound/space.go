package sound

import (
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/audio"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/ui/camera"
)

const (
	defaultReach = 10
	// shade is how much of a sound straight to one side the other ear loses.
	shade = 0.8
)

// spot is where a sound comes from. The zero value is nowhere in particular.
type spot struct {
	placed bool
	point  mgl32.Vec3
	// object moves the point for as long as it exists.
	object scene.Ref
}

// aim brings the voices' gains up to date.
func (p *Player) aim() {
	// Finding the eye can take a walk through the whole scene.
	eye := sync.OnceValue(p.view.Eye)
	for _, v := range p.voices {
		v.SetGain(p.gain(v, eye))
	}
}

func (p *Player) gain(v *voice, eye func() camera.View) audio.Gain {
	at, volume := v.spot, v.sound.volume*v.volume
	if at.object.Set {
		if matrix, _, ok := p.client.Scene.Transform(at.object.ID); ok {
			at.placed, at.point = true, matrix.Col(3).Vec3()
		} else if !at.placed {
			return audio.Gain{} // the object may still be in a batch
		}
	}
	if !at.placed {
		return audio.Gain{volume, volume}
	}
	ears := eye()
	offset := ears.Eye.Mat3().Transpose().Mul3x1(at.point.Sub(ears.Position()))
	x, y, z := float64(offset[0]), float64(offset[1]), float64(offset[2])
	distance := math.Sqrt(x*x + y*y + z*z)
	if math.IsNaN(distance) || math.IsInf(distance, 0) {
		return audio.Gain{}
	}
	volume *= min(1, v.sound.reach/distance)
	// What passes through the head slides from ear to ear, and does not jump.
	side := shade * x / max(distance, v.sound.reach/10)
	return audio.Gain{volume * min(1, 1-side), volume * min(1, 1+side)}
}
