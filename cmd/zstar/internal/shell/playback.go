package shell

import (
	"errors"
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
