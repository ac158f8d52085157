package wire

import (
	"bytes"
	"errors"
	"io"
	"testing"
)

// The sizes are those around which the size itself takes one more byte.
func TestWriterKeepsMessagesOfEverySize(t *testing.T) {
	var stream bytes.Buffer
	w := NewWriter(&stream)
	sent := []Message{Must(Binary)}
	for _, edge := range []int{1 << 7, 1 << 14, flushSize} {
		for size := edge - 24; size < edge+8; size++ {
			sent = append(sent, Must("blob", bytes.Repeat([]byte{byte(size)}, size)), Must("blob", make([]byte, size), 0.5, 0.25))
		}
	}
	for _, m := range sent {
		if err := w.Write(m); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Flush(); err != nil {
		t.Fatal(err)
	}
	r := NewReader(&stream)
	for i, want := range sent {
		if got, err := r.Read(); err != nil || got.Len() != want.Len() || !bytes.Equal(got.Bytes(0), want.Bytes(0)) {
			t.Fatalf("message %d came back changed (%v)", i, err)
		}
	}
}

func TestWriterKeepsItsError(t *testing.T) {
	r, pipe := io.Pipe()
	r.Close()
	w := NewWriter(pipe)
	for i, err := range []error{w.Write(Must("blob", make([]byte, maxBuffered))), w.Write(Must("next")), w.Flush()} {
		if !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("call %d: %v", i+1, err)
		}
	}
}
