package hud

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
)

// scale is the values that a slider can be dragged to.
type scale struct {
	low, high float64
	// step is 0 if the server does not mind.
	step float64
}

func (s scale) check() error {
	const most, least = 1e15, 1e-9
	switch {
	case s.low < -most || s.high > most:
		return fmt.Errorf("the range must lie between %g and %g", -most, most)
	case s.high-s.low < least:
		return fmt.Errorf("the high end, %g, must be above the low end, %g", s.high, s.low)
	case s.step != 0 && (s.step < least || s.step > s.high-s.low):
		return errors.New("the step must be 0, or from 1e-09 to the length of the range")
	}
	return nil
}

// grain is the step, or else a power of ten that gives 100 steps at least.
func (s scale) grain() float64 {
	return cmp.Or(s.step, math.Pow10(int(math.Floor(math.Log10(s.high-s.low)+1e-9))-2))
}

// origin is where the steps are counted from.
func (s scale) origin() float64 {
	if s.step == 0 {
		return 0
	}
	return s.low
}

// fraction returns how far along the slider a value is.
func (s scale) fraction(value float64) float32 {
	return float32(mgl64.Clamp((value-s.low)/(s.high-s.low), 0, 1))
}

// at returns the value that is nearest to a fraction of the way along.
func (s scale) at(fraction float64) float64 {
	switch {
	case fraction <= 0:
		return s.low
	case fraction >= 1:
		return s.high
	}
	steps := math.Round((s.low + fraction*(s.high-s.low) - s.origin()) / s.grain())
	// By way of its digits, so that three steps of 0.1 are 0.3.
	value, _ := strconv.ParseFloat(s.format(s.origin()+steps*s.grain()), 64)
	return mgl64.Clamp(value, s.low, s.high)
}

// format writes a value with as many decimals as the steps need.
func (s scale) format(value float64) string {
	digits := strconv.FormatFloat(value, 'f', min(12, max(decimals(s.grain()), decimals(s.origin()))), 64)
	if strings.Trim(digits, "-0.") == "" {
		return strings.TrimPrefix(digits, "-")
	}
	return digits
}

// decimals goes by float32, since a server's numbers may have been through one.
func decimals(v float64) int {
	_, fraction, _ := strings.Cut(strconv.FormatFloat(v, 'f', -1, 32), ".")
	return len(fraction)
}
