package decoder

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

// refusal is a guest's word on what is wrong with a file.
type refusal string

func (r refusal) Error() string { return string(r) }

const maxRefusal = 300

type header struct {
	Refused bool
	Size    uint32
}

// WriteAnswer sends data, or refuses the request if there is a failure.
func WriteAnswer(w io.Writer, data []byte, failure error) error {
	if failure != nil {
		data = fmt.Appendf(nil, "%v", failure)
		data = data[:min(len(data), maxRefusal)]
	}
	if err := binary.Write(w, Order, header{failure != nil, uint32(len(data))}); err != nil || len(data) == 0 {
		return err
	}
	_, err := w.Write(data)
	return err
}

// readAnswer returns an answer of most bytes or fewer, or a refusal.
func readAnswer(r io.Reader, most int) ([]byte, error) {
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
		return nil, refusal(data)
	}
	return data, nil
}
