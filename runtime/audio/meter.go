package audio

import (
	"math"
	"math/cmplx"
)

const (
	// meterSize is the samples that a voice remembers, about 46 ms.
	meterSize = 2048
	// Bands lie between these, in Hz.
	lowestBand, highestBand = 40, 16000
)

// Recent adds the voice's latest samples, as one channel and before its gain, to a list from NewMeter.
// From the first call on, the voice is decoded even if nobody hears it.
func (v *Voice) Recent(sum Meter) {
	v.mixer.mu.Lock()
	defer v.mixer.mu.Unlock()
	if v.recent == nil {
		v.recent = NewMeter()
	}
	for i, sample := range v.recent {
		sum[i] += sample
	}
}

// Meter is the last moment of a sound.
type Meter []float64

// NewMeter returns a silent one.
func NewMeter() Meter { return make(Meter, meterSize) }

func (m Meter) push(samples [][2]float64) {
	samples = samples[max(0, len(samples)-len(m)):]
	kept := copy(m, m[len(samples):])
	for i, s := range samples {
		m[kept+i] = (s[0] + s[1]) / 2
	}
}

// Level returns the root mean square.
func (m Meter) Level() float64 {
	sum := 0.0
	for _, v := range m {
		sum += v * v
	}
	return math.Sqrt(sum / meterSize)
}

// Bands returns the amplitude in each of n bands that span equal musical intervals, from low to high.
func (m Meter) Bands(n int) []float32 {
	spectrum := make([]complex128, meterSize)
	for i, v := range m {
		spectrum[i] = complex(v*(1-math.Cos(2*math.Pi*float64(i)/meterSize)), 0) // Hann's window, with a mean of 1
	}
	spectrum = fft(spectrum, 1, meterSize)
	edge := func(i int) float64 {
		return lowestBand*math.Pow(highestBand/lowestBand, float64(i)/float64(n))*meterSize/Rate + 0.5
	}
	bands := make([]float32, n)
	for i := range bands {
		power := 0.0
		for from, to := edge(i), edge(i+1); from < to; from = math.Floor(from + 1) {
			power += math.Pow(cmplx.Abs(spectrum[int(from)]), 2) * (min(to, math.Floor(from+1)) - from)
		}
		const windowPower = 1.5
		bands[i] = float32(2 * math.Sqrt(power/windowPower) / meterSize)
	}
	return bands
}

// fft transforms n values that lie a stride apart. n is a power of 2.
func fft(in []complex128, stride, n int) []complex128 {
	if n == 1 {
		return []complex128{in[0]}
	}
	out := append(fft(in, 2*stride, n/2), fft(in[stride:], 2*stride, n/2)...)
	turn, step := complex(1, 0), cmplx.Rect(1, -2*math.Pi/float64(n))
	for k := range n / 2 {
		even, odd := out[k], out[k+n/2]*turn
		out[k], out[k+n/2], turn = even+odd, even-odd, turn*step
	}
	return out
}
