package shell

import (
	"cmp"
	"errors"
	"math"
	"strconv"
)

var errLive = errors.New("only a recording or a world file can be paused or sped up, not a live server")

func (s *Shell) pause(string) error {
	speed, paused := s.client.Speed()
	return s.play(speed, !paused)
}

func (s *Shell) speed(factor string) error {
	speed, err := strconv.ParseFloat(factor, 64)
	if err != nil || !(speed > 0) {
		return errUsage
	}
	return s.play(speed, false)
}

func (s *Shell) seek(time string) error {
	seconds, err := strconv.ParseFloat(time, 64)
	if err != nil || math.IsNaN(seconds) {
		return errUsage
	}
	if time[0] == '+' || time[0] == '-' {
		seconds += s.position()
	}
	return s.seekTo(seconds)
}

func (s *Shell) step(frames string) error {
	n, err := strconv.Atoi(cmp.Or(frames, "1"))
	if err != nil {
		return errUsage
	}
	if speed, _ := s.client.Speed(); s.client.Primary().Paced {
		s.client.SetSpeed(speed, true)
	}
	return s.seekTo(s.position() + float64(n)/60)
}

// position is where the last seek is going, or else where the world is.
func (s *Shell) position() float64 {
	if target, seeking := s.client.Seeking(); seeking {
		return target
	}
	return s.client.Position()
}

// seekTo waits in a headless run, whose next line must find the world there.
func (s *Shell) seekTo(seconds float64) error {
	c := s.client
	err := c.Seek(seconds)
	c.WaitFor(func() bool {
		_, seeking := c.Seeking()
		return !seeking || !c.Headless || c.Primary().Leaving()
	})
	return err
}

func (s *Shell) play(speed float64, paused bool) error {
	if !s.client.Primary().Paced {
		return errLive
	}
	s.client.SetSpeed(speed, paused)
	if speed, paused = s.client.Speed(); paused {
		s.say("paused")
	} else {
		s.say("playing at %g times the speed", speed)
	}
	return nil
}
