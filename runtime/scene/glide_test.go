package scene

import (
	"slices"
	"testing"
)

// speeds returns an object's, frame by frame, if the move of each tick arrives at some frame, or for -1 never.
func speeds(t *testing.T, frames int, arrives func(tick int) int) (all []float32) {
	s := New(DefaultLimits())
	s.Smoothing = float32(frames) / 60
	last := float32(0)
	for frame := range 40 * frames {
		for tick := range 40 {
			if arrives(tick) == frame {
				s.ChangeAs(1, func() {
					if err := s.Place(1, 1, []float32{float32(tick * frames)}); err != nil {
						t.Fatal(err)
					}
				})
			}
		}
		s.Advance(float64(frame+1) / 60)
		x := s.ShownPose(1, s.Objects.Get(1))[0]
		all, last = append(all, x-last), x
	}
	return all
}

func TestALateOrLostTickIsHardlySeen(t *testing.T) {
	for _, frames := range []int{1, 2, 3, 6} {
		for name, arrives := range map[string]func(int) int{
			"late": func(tick int) int { return max(tick*frames, min(tick/30, 1)*(30*frames+3)) },
			"lost": func(tick int) int {
				if tick == 30 && frames < 4 {
					return -1
				}
				return tick * frames
			},
		} {
			all := speeds(t, frames, arrives)
			if from := all[frames:]; slices.Min(from) < 0.8 || slices.Max(from) > 1.2 {
				t.Errorf("%s, with a tick of %d frames: %.2f", name, frames, all)
			}
		}
	}
}
