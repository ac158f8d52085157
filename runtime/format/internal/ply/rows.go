package ply

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/zstar-go/zstar/runtime/format/internal/load"
)

// scanner reads the numbers that follow the header.
type scanner struct {
	job   *load.Job
	order binary.ByteOrder
	// rest is what is left of a file of size bytes. In text, line is what is left of the current row.
	rest, line []byte
	size       int
	// at and offset are where the current row starts.
	at     load.Place
	offset int
}

// String returns the place of the current row.
func (s *scanner) String() string {
	if s.order == nil {
		return s.at.String()
	}
	return fmt.Sprintf("%s: byte %d", s.at.Name, s.offset)
}

// row has the values of each property of one vertex, face or the like.
type row [][]float64

func (r row) number(property int) float64 { return r[property][0] }

// rows calls visit with each of an element's rows, which is valid until the next.
func (s *scanner) rows(e *element, visit func(row) error) error {
	values := make(row, len(e.properties))
	for i := 0; i < e.count && len(values) > 0; i++ {
		err := s.read(e, values)
		if errors.Is(err, errShort) {
			err = fmt.Errorf("the file ends after %d of the %d rows of %s", i, e.count, load.Quote(e.name))
		} else if err == nil {
			err = cmp.Or(visit(values), s.job.Work(1+len(values)/16))
		}
		if err != nil {
			return fmt.Errorf("%v: %w", s, err)
		}
	}
	return nil
}

var errShort = errors.New("cut short")

func (s *scanner) read(e *element, values row) error {
	s.offset = s.size - len(s.rest)
	for s.line = nil; s.order == nil && len(bytes.TrimSpace(s.line)) == 0; s.at.Line++ {
		if len(s.rest) == 0 {
			return errShort
		}
		s.line, s.rest = load.CutLine(s.rest)
	}
	for i, p := range e.properties {
		count, err := 1, error(nil)
		if p.length.bytes > 0 {
			count, err = s.listLength(p.length)
		}
		for values[i] = values[i][:0]; err == nil && len(values[i]) < count; {
			var v float64
			v, err = s.number(p.number)
			values[i] = append(values[i], v)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *scanner) listLength(t numberType) (int, error) {
	// Some tools declare a list, and write none.
	if word, _ := load.CutWord(s.line); s.order == nil && len(word) == 0 {
		return 0, nil
	}
	n, err := s.number(t)
	switch {
	case err != nil:
		return 0, err
	case !(n >= 0) || n != math.Trunc(n):
		return 0, errors.New("the length of a list is not a whole number")
	case n > 3*float64(s.job.Limits.MeshElements):
		return 0, load.Limit("%d numbers in a list", 3*s.job.Limits.MeshElements)
	}
	return int(n), nil
}

func (s *scanner) number(t numberType) (float64, error) {
	if s.order == nil {
		var word []byte
		if word, s.line = load.CutWord(s.line); len(word) == 0 {
			return 0, errors.New("too few numbers")
		}
		return load.Coordinate(word)
	}
	if len(s.rest) < t.bytes {
		return 0, errShort
	}
	var bits uint64
	switch t.bytes {
	case 1:
		bits = uint64(s.rest[0])
	case 2:
		bits = uint64(s.order.Uint16(s.rest))
	case 4:
		bits = uint64(s.order.Uint32(s.rest))
	default:
		bits = s.order.Uint64(s.rest)
	}
	switch s.rest = s.rest[t.bytes:]; {
	case t.float && t.bytes == 4:
		return float64(math.Float32frombits(uint32(bits))), nil
	case t.float:
		return math.Float64frombits(bits), nil
	case t.signed:
		unused := 64 - 8*t.bytes
		return float64(int64(bits<<unused) >> unused), nil
	}
	return float64(bits), nil
}
