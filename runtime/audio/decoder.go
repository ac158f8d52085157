package audio

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/zstar-go/zstar/runtime/audio/pipe"
	"github.com/zstar-go/zstar/runtime/decoder"
)

const (
	// A clip within both of these is decoded once and kept.
	shortSeconds, shortFrames = 20, 1 << 21
	// maxLoading is how many guests load at once, and how many are kept when idle.
	maxLoading = 3
	idleTime   = 15 * time.Second
	patience   = 20 * time.Second
)

// Decoder has guests decode files, and keeps a few of them for the next files. Its
// methods may be called from any goroutine.
type Decoder struct {
	start    func() (decoder.Guest, error)
	patience time.Duration
	loading  chan struct{}

	mu     sync.Mutex
	idle   []*session
	closed bool
}

// NewDecoder returns a decoder that calls start whenever it needs one more guest.
func NewDecoder(start func() (decoder.Guest, error)) *Decoder {
	return &Decoder{start: start, patience: patience, loading: make(chan struct{}, maxLoading)}
}

// Load decodes a short clip. A long one or a song is only checked, and keeps the
// file's data to be streamed from.
func (d *Decoder) Load(ctx context.Context, file File) (*Sound, error) {
	select {
	case d.loading <- struct{}{}:
		defer func() { <-d.loading }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	s, info, err := d.open(ctx, file, pipe.Request{})
	if err != nil {
		return nil, err
	}
	defer d.release(s)
	sound := &Sound{rate: int(info.Rate), channels: int(info.Channels), frames: info.Frames}
	if info.Song || info.Frames > min(shortFrames, shortSeconds*int64(info.Rate)) {
		sound.file, sound.decoder = file, d
		return sound, nil
	}
	if sound.samples, err = s.read(ctx, int(info.Frames), sound.channels); err != nil {
		return nil, err
	}
	sound.frames = int64(len(sound.samples) / sound.channels)
	if err := sound.convert(ctx); err != nil {
		return nil, err
	}
	return sound, nil
}

// open returns a guest that has a file open, which the caller must release.
func (d *Decoder) open(ctx context.Context, file File, request pipe.Request) (*session, pipe.Info, error) {
	for s := d.takeIdle(); ; s = nil {
		used := s != nil
		if !used {
			guest, err := d.start()
			if err != nil {
				return nil, pipe.Info{}, err
			}
			s = &session{Session: decoder.Session{Guest: guest, Patience: d.patience}}
		}
		info, err := s.open(ctx, file, request)
		if err == nil {
			return s, info, nil
		}
		d.release(s)
		// The death of a used guest may be the fault of an earlier file.
		if !used || !errors.Is(err, decoder.ErrDied) {
			return nil, info, err
		}
	}
}

func (d *Decoder) takeIdle() *session {
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.idle) == 0 {
		return nil
	}
	s := d.idle[len(d.idle)-1]
	d.idle = d.idle[:len(d.idle)-1]
	s.expiry.Stop()
	return s
}

func (d *Decoder) release(s *session) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if s.Broken || d.closed || len(d.idle) == maxLoading {
		s.Guest.Kill()
		return
	}
	d.idle = append(d.idle, s)
	s.expiry = time.AfterFunc(idleTime, func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		if i := slices.Index(d.idle, s); i >= 0 {
			d.idle = slices.Delete(d.idle, i, i+1)
			s.Guest.Kill()
		}
	})
}

// Close ends the idle guests, and each of the others when its job ends.
func (d *Decoder) Close() {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, s := range d.idle {
		s.expiry.Stop()
		s.Guest.Kill()
	}
	d.idle, d.closed = nil, true
}
