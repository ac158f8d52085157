package transport

import (
	"bytes"

	"github.com/zstar-go/zstar/sdk/wire"
)

// maxHeld is the length up to which the start of a line waits for its end.
const maxHeld = 4 << 10

// lineTracker follows an outgoing stream, to tell its two encodings apart.
type lineTracker struct {
	binary  bool
	partial []byte // the start of a short line
	inLong  bool   // the start of the current line has been passed on
}

// split returns the text that p completes, up to the end of a line; the part of a
// long line that follows it; and the part of p that is in the binary encoding.
func (t *lineTracker) split(p []byte) (lines, unfinished, binary []byte) {
	if t.binary {
		return nil, nil, p
	}
	if len(t.partial) > 0 {
		p, t.partial = append(t.partial, p...), nil
	}
	end := 0
	for line := range bytes.Lines(p) {
		if line[len(line)-1] != '\n' {
			break
		}
		end += len(line)
		t.binary = !t.inLong && string(bytes.TrimSpace(line)) == wire.Binary
		if t.inLong = false; t.binary {
			return p[:end], nil, p[end:]
		}
	}
	if t.inLong = t.inLong || len(p)-end > maxHeld; t.inLong {
		return p[:end], p[end:], nil
	}
	t.partial = bytes.Clone(p[end:])
	return p[:end], nil, nil
}
