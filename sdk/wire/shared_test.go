package wire

import (
	"bytes"
	"fmt"
	"testing"
)

func TestShortenedFramesAreWhatAnEncoderWrites(t *testing.T) {
	var encoder Encoder
	var frames, want, got []byte
	encoder.Append(nil, Must(Binary))
	for i := range 3 * maxHeaders {
		args := make([]any, i%(maxHeaders+100)%(maxHeaderArgs+3))
		for n := range args {
			args[n] = []any{i, 0.5, "text", []int{i}}[n%4]
		}
		m := Must(fmt.Sprint("m", i%(maxHeaders+100)+i/(2*maxHeaders)), args...)
		frames, want = AppendFrame(frames, m), encoder.Append(want, m)
	}
	var headers Headers
	for len(frames) > 0 {
		var replaced, args int
		got, replaced, args = headers.Shorten(got, frames)
		got, frames = append(got, frames[replaced:replaced+args]...), frames[replaced+args:]
	}
	if !bytes.Equal(got, want) {
		t.Errorf("got %d bytes that differ from the encoder's %d", len(got), len(want))
	}
}
