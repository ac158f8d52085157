package wire

import "io"

// Encoder turns a stream of messages into bytes. Its zero value starts in the
// text encoding.
type Encoder struct {
	binary *binaryEncoder
}

// Append appends m's encoding to out. Whatever it encodes must reach the
// reader, since later messages may refer back to it.
func (e *Encoder) Append(out []byte, m Message) []byte {
	if e.binary != nil {
		return e.binary.append(out, m)
	}
	if m.Name() == Binary {
		e.binary = &binaryEncoder{tags: map[string]uint64{}}
	}
	return append(appendText(out, m), '\n')
}

// A Writer sends unasked once it has collected flushSize, so that the reader can work
// meanwhile. After a large message it waits for more, up to maxBuffered, so that the short
// ones which follow reach the reader with it.
const flushSize, maxBuffered = 32 << 10, 256 << 10

// Writer encodes messages to a stream, through a buffer.
type Writer struct {
	out     io.Writer
	encoder Encoder
	buffer  []byte
	err     error
}

// NewWriter returns a Writer to w, which starts in the text encoding.
func NewWriter(w io.Writer) *Writer { return &Writer{out: w} }

// Write adds messages to the stream, and sends no part of them without the rest. After an
// error, every later call returns it too.
func (w *Writer) Write(messages ...Message) error {
	before := len(w.buffer)
	for _, m := range messages {
		w.buffer = w.encoder.Append(w.buffer, m)
	}
	if n := len(w.buffer); n >= maxBuffered || n >= flushSize && n-before < flushSize {
		return w.Flush()
	}
	return w.err
}

// Flush sends what is in the buffer.
func (w *Writer) Flush() error {
	if w.err == nil && len(w.buffer) > 0 {
		_, w.err = w.out.Write(w.buffer)
	}
	if w.buffer = w.buffer[:0]; cap(w.buffer) > keptSize {
		w.buffer = nil
	}
	return w.err
}
