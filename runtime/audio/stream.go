package audio

import (
	"context"
	"errors"

	"github.com/zstar-go/zstar/runtime/audio/pipe"
)

// A stream is decoded this far ahead, about 2 s, since guests run at a low priority.
const chunkSize, chunksAhead = 4096, 22

// stream is one play of a streamed sound, which a goroutine keeps supplied.
type stream struct {
	chunks chan [][2]float64
	chunk  [][2]float64
	stop   context.CancelFunc
	// err is set before chunks is closed.
	err error
}

func startStream(sound *Sound, loop bool) *stream {
	ctx, stop := context.WithCancel(context.Background())
	s := &stream{chunks: make(chan [][2]float64, chunksAhead), stop: stop}
	go func() {
		defer close(s.chunks)
		s.err = s.supply(ctx, sound, loop)
	}()
	return s
}

// supply goes on until ctx ends or something fails.
func (s *stream) supply(ctx context.Context, sound *Sound, loop bool) error {
	guest, info, err := sound.decoder.open(ctx, sound.file, pipe.Request{Again: true, Loop: loop})
	if err != nil {
		return err
	}
	defer sound.decoder.release(guest)
	if int(info.Channels) != sound.channels || int(info.Rate) != sound.rate {
		return guest.Fail(errors.New("it describes the same file in two ways"))
	}
	ended := false
	source := resample(float64(sound.rate)/Rate, join(sound.channels, func() (samples []float32) {
		if !ended {
			samples, err = guest.read(ctx, chunkSize, sound.channels)
			ended = len(samples) < chunkSize*sound.channels
		}
		return samples
	}))
	for err == nil && ctx.Err() == nil {
		chunk := make([][2]float64, chunkSize)
		source.Stream(chunk)
		select {
		case s.chunks <- chunk:
		case <-ctx.Done():
		}
	}
	return err
}

// read fills out, or without wait as much of it as has been decoded.
func (s *stream) read(out [][2]float64, wait bool) (n int, err error) {
	for n < len(out) {
		if len(s.chunk) == 0 {
			var open bool
			select {
			case s.chunk, open = <-s.chunks:
			default:
				if !wait {
					return n, nil
				}
				s.chunk, open = <-s.chunks
			}
			if !open {
				return n, s.err
			}
		}
		copied := copy(out[n:], s.chunk)
		s.chunk, n = s.chunk[copied:], n+copied
	}
	return n, nil
}
