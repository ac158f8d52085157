package sdk

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestNoiseIsSmoothAndFillsItsRange(t *testing.T) {
	const samples, step = 200_000, 1e-3
	random := rand.New(rand.NewPCG(1, 2))
	var low, high, mean, steepest float64
	for range samples {
		x, y, z := random.NormFloat64()*50, random.NormFloat64()*50, random.NormFloat64()*50
		n := Noise(x, y, z)
		low, high, mean = min(low, n), max(high, n), mean+n/samples
		steepest = max(steepest, math.Abs(Noise(x+step, y-step, z+step)-n)/step)
		if f := FractalNoise(x, y, z, 4); math.Abs(f) > 1 || FractalNoise(x, y, z, 1) != n {
			t.Fatalf("the fractal noise at %v, %v, %v is %v", x, y, z, f)
		}
	}
	if low < -1 || low > -0.9 || high > 1 || high < 0.9 || math.Abs(mean) > 0.01 || steepest > 15 {
		t.Errorf("it goes from %v to %v, with a mean of %v and a slope of up to %v", low, high, mean, steepest)
	}
	for i := range 20 {
		if Noise(float64(i), 0, 0) == 0 {
			t.Errorf("it is 0 at the whole number %d", i)
		}
	}
	if n := Noise(math.NaN(), math.Inf(1), 0); n != 0 {
		t.Errorf("it is %v at no point at all", n)
	}
}
