// Package codec is the guest that decodes sound: clips with libsndfile and tracker
// songs with libopenmpt. Those are C libraries reading strangers' bytes, so nothing
// but Start may run in the client's own process.
package codec

import (
	"encoding/binary"
	"errors"
	"io"

	"github.com/zstar-go/zstar/plugins/sandbox"
	"github.com/zstar-go/zstar/runtime/audio/pipe"
	"github.com/zstar-go/zstar/runtime/decoder"
)

// Kind is the name under which sandbox.Main must be given Serve.
const Kind = "sound"

// Start starts a confined guest, for audio.NewDecoder.
func Start() (decoder.Guest, error) {
	process, err := sandbox.Start(Kind, sandbox.Limits{})
	if err != nil {
		return nil, err
	}
	return process, nil
}

// track is an open file.
type track interface {
	info() pipe.Info
	// read fills samples with whole frames, and returns fewer only at the end.
	read(samples []float32) (n int, err error)
	close()
}

// errUnknown says that a file is not of a library's formats at all.
var errUnknown = errors.New("not a sound file: WAV, AU, AIFF, Ogg, FLAC, MP3, MOD, S3M, XM and IT are known")

// Serve answers the client until it hangs up.
func Serve(client io.ReadWriter) error {
	var current track
	drop := func() {
		if current != nil {
			current.close()
			current = nil
		}
	}
	defer drop()
	for {
		var request pipe.Request
		if err := binary.Read(client, decoder.Order, &request); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		var answer []byte
		var refusal error
		if request.Open {
			drop()
			data := make([]byte, request.Size)
			if _, err := io.ReadFull(client, data); err != nil {
				return err
			}
			if current, refusal = open(data, request); refusal == nil {
				answer, refusal = binary.Append(nil, decoder.Order, current.info())
			}
		} else {
			answer, refusal = read(current, request.Size)
		}
		if err := decoder.WriteAnswer(client, answer, refusal); err != nil {
			return err
		}
	}
}

// open goes by the content. Old MODs and bare MP3s have no signature, so what the
// file is said to be is tried first.
func open(data []byte, request pipe.Request) (track, error) {
	if len(data) == 0 {
		return nil, errors.New("the file is empty")
	}
	first, second := openClip, openSong
	if request.Song {
		first, second = second, first
	}
	t, err := first(data, request)
	if err == nil {
		return t, nil
	}
	if t, other := second(data, request); other == nil || errors.Is(err, errUnknown) {
		return t, other
	}
	return nil, err
}

func read(t track, frames int64) ([]byte, error) {
	if t == nil {
		return nil, errors.New("no file is open")
	}
	samples := make([]float32, frames*int64(t.info().Channels))
	n, err := t.read(samples)
	if err != nil {
		return nil, err
	}
	return binary.Append(nil, decoder.Order, samples[:n])
}
