// Package pipe is what the client and a decoding guest say to each other. The
// guest has one file open at a time, and gives each Request one answer.
package pipe

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

// Order is the byte order of everything on the pipe.
var Order = binary.LittleEndian

// Request opens a file or reads from it.
type Request struct {
	// Open is true if a file of Size bytes follows, and the answer is an Info.
	// Otherwise the answer is Size frames of float32 samples, or fewer at the end.
	Open bool
	// Song says what the file is expected to be, and Loop that it has no end.
	Song, Loop bool
	// Again is true if the file has been checked and measured before.
	Again bool
	Size  int64
}

// Info describes the open file.
type Info struct {
	Song           bool
	Rate, Channels int32
	Frames         int64
}

// Refusal is a guest's word on what is wrong with a file.
type Refusal string

func (r Refusal) Error() string { return string(r) }

const maxRefusal = 300

type header struct {
	Refused bool
	Size    uint32
}

// WriteAnswer sends data, or the refusal if there is one.
func WriteAnswer(w io.Writer, data []byte, refusal error) error {
	if refusal != nil {
		data = fmt.Appendf(nil, "%v", refusal)
		data = data[:min(len(data), maxRefusal)]
	}
	if err := binary.Write(w, Order, header{refusal != nil, uint32(len(data))}); err != nil || len(data) == 0 {
		return err
	}
	_, err := w.Write(data)
	return err
}

// ReadAnswer returns an answer of most bytes or fewer, or a Refusal.
func ReadAnswer(r io.Reader, most int) ([]byte, error) {
	var h header
	if err := binary.Read(r, Order, &h); err != nil {
		return nil, err
	}
	if h.Refused {
		most = maxRefusal
	}
	if int64(h.Size) > int64(most) {
		return nil, errors.New("its answer is too long")
	}
	data := make([]byte, h.Size)
	if _, err := io.ReadFull(r, data); err != nil {
		return nil, err
	}
	if h.Refused {
		return nil, Refusal(data)
	}
	return data, nil
}
