// Package speaker plays a mix on the system's sound card.
package speaker

import (
	"encoding/binary"
	"time"

	"github.com/hajimehoshi/oto"

	"github.com/zstar-go/zstar/runtime/audio"
)

// bufferSize is 46 ms: short enough for a game, and long enough for a busy machine. The mix is made in pieces of a quarter of that.
const bufferSize, pieceSize, sampleBytes = 2048, 512, 4

// Play opens the sound card, and calls fill for each piece of the mix. It returns only when
// there is no card, or the card has failed, and may then be called again.
func Play(fill func(samples [][2]float64)) error {
	hush()
	card, err := oto.NewContext(audio.Rate, 2, 2, bufferSize*sampleBytes)
	if err != nil {
		return err
	}
	player, samples := card.NewPlayer(), make([][2]float64, pieceSize)
	for due, data := time.Now(), []byte(nil); err == nil; {
		due, data = pace(due, len(samples)), data[:0]
		fill(samples)
		for _, sample := range samples {
			for _, v := range sample {
				data = binary.LittleEndian.AppendUint16(data, uint16(int16(max(-1, min(1, v))*(1<<15-1))))
			}
		}
		_, err = player.Write(data)
	}
	// The library closes a context that has failed, in a goroutine that cannot be waited for, and allows only one at a time.
	time.Sleep(time.Second / 2)
	return err
}

// pace keeps a device that never blocks, such as one that was unplugged, from racing
// through the mix. It allows a little more than the true rate, so that it never
// holds back a card that works. It returns when the samples will have been played.
func pace(due time.Time, samples int) time.Time {
	const lead, fastest = 250 * time.Millisecond, audio.Rate * 101 / 100
	if now := time.Now(); due.Before(now) {
		due = now
	}
	time.Sleep(time.Until(due) - lead)
	return due.Add(time.Duration(samples) * time.Second / fastest)
}
