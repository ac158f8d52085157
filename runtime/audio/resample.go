package audio

import (
	"context"
	"math"

	"github.com/faiface/beep"
)

// resample brings a streamer that has ratio samples for each of the mix's to the
// mix's rate. A low rate gets more care, because the top of its range can be heard.
func resample(ratio float64, source beep.Streamer) beep.Streamer {
	switch {
	case ratio == 1:
		return source
	case ratio < 0.4:
		return beep.ResampleRatio(6, ratio, source)
	}
	return beep.ResampleRatio(3, ratio, source)
}

// convert brings a short sound's samples from the file's rate to the mix's. That
// costs far more than mixing, so it is done once and not for each play.
//
// What is resampled is the sound in a loop, so that its end leads into its start with
// no seam. The loop must then last a whole number of samples, and takes in enough
// laps that the rounding cannot be heard in its pitch.
func (s *Sound) convert(ctx context.Context) error {
	if s.rate == Rate || s.frames == 0 {
		return nil
	}
	const (
		shortest = Rate / 4
		// leadIn is the first samples, which are shaped by the silence before them.
		leadIn = 512
	)
	frames := float64(s.frames * (1 + shortest/s.length()))
	period := math.Round(frames * Rate / float64(s.rate))
	source, total := resample(frames/period, s.repeat(0)), leadIn+int(period)

	samples := make([]float32, 0, total*s.channels)
	for block := make([][2]float64, chunkSize); total > 0 && ctx.Err() == nil; total -= len(block) {
		block = block[:min(len(block), total)]
		source.Stream(block)
		for _, frame := range block {
			for _, v := range frame[:s.channels] {
				samples = append(samples, float32(v))
			}
		}
	}
	s.samples, s.restart = samples, leadIn
	return ctx.Err()
}
