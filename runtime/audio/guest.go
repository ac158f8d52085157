package audio

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/zstar-go/zstar/runtime/audio/pipe"
	"github.com/zstar-go/zstar/runtime/decoder"
)

// What a file may claim.
const (
	minRate, maxRate = 1000, 768000
	maxHours         = 24
	// loudest bounds a sample. Floating-point files may pass full scale, which is 1.
	loudest = 16
)

// session is the client's end of a guest's pipe, for one goroutine at a time.
type session struct {
	decoder.Session
	expiry *time.Timer
}

// open has the guest open a file, and checks what it says of it.
func (s *session) open(ctx context.Context, file File, request pipe.Request) (info pipe.Info, err error) {
	request.Open, request.Song, request.Size = true, file.Song, int64(len(file.Data))
	answer, err := s.Ask(ctx, request, file.Data, binary.Size(info))
	if err != nil {
		return info, err
	}
	_, err = binary.Decode(answer, decoder.Order, &info)
	switch {
	case err != nil || info.Channels < 1 || info.Channels > 2 || info.Frames < 0:
		return info, s.Fail(errors.New("its answer makes no sense"))
	case info.Rate < minRate || info.Rate > maxRate:
		return info, fmt.Errorf("the sample rate is outside the limits of %d to %d Hz", minRate, maxRate)
	case info.Frames > int64(info.Rate)*maxHours*3600:
		return info, fmt.Errorf("the sound is longer than the limit of %d hours", maxHours)
	}
	return info, nil
}

// read returns the next frames of the open file, or fewer at its end.
func (s *session) read(ctx context.Context, frames, channels int) ([]float32, error) {
	answer, err := s.Ask(ctx, pipe.Request{Size: int64(frames)}, nil, 4*frames*channels)
	if err != nil {
		return nil, err
	}
	if len(answer)%(4*channels) != 0 {
		return nil, s.Fail(errors.New("its answer ends inside a frame"))
	}
	samples := make([]float32, len(answer)/4)
	for i := range samples {
		// One NaN would silence the whole mix.
		if v := math.Float32frombits(decoder.Order.Uint32(answer[4*i:])); !math.IsNaN(float64(v)) {
			samples[i] = max(-loudest, min(v, loudest))
		}
	}
	return samples, nil
}
