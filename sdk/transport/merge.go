package transport

import (
	"cmp"
	"encoding/binary"
	"net"
	"slices"
	"sync"
	"time"
)

const (
	// maxWaiting is how many ticks are kept for a reader that is busy.
	maxWaiting = 32
	// Reliable bytes wait so long for the tick that was sent just before them. A datagram that is
	// later is lost, but a large tick is sent again.
	datagramGrace, streamGrace = 10 * time.Millisecond, 2 * time.Second
)

// frame is reliable data, the number of the tick that comes next, or the stream's end.
type frame struct {
	data  []byte
	tick  uint64
	large bool
	err   error
}

type tick struct {
	number uint64
	size   int
	pieces []piece
}

// piece is messages that belong after so many reliable bytes.
type piece struct {
	offset uint64
	data   []byte
}

// merger puts ticks in their places among the reliable bytes. One whose place has passed is dropped.
type merger struct {
	frames        chan frame
	arrived, done chan struct{}

	mu sync.Mutex
	// waiting is in the order of the numbers, which are above last. They have limit bytes at most.
	waiting []tick
	limit   int
	last    uint64

	// The rest is the reader's. position counts the reliable bytes that it has had, and pieces
	// are what is left of the tick that it has begun.
	position uint64
	pieces   []piece
	current  frame
}

func newMerger(limit int) *merger {
	return &merger{frames: make(chan frame, 4), arrived: make(chan struct{}, 1), done: make(chan struct{}), limit: limit}
}

// parseTick reads a number, and then an offset and sized bytes for each piece.
func parseTick(data []byte) (t tick, ok bool) {
	const maxPieces = 1 << 16
	uvarint := func() uint64 {
		value, n := binary.Uvarint(data)
		data, ok = data[max(0, n):], ok && n > 0
		return value
	}
	t.size, ok = len(data), true
	for t.number = uvarint(); ok && len(data) > 0; {
		offset, size := uvarint(), uvarint()
		ordered := len(t.pieces) == 0 || offset >= t.pieces[len(t.pieces)-1].offset
		if ok = ok && ordered && size <= uint64(len(data)) && len(t.pieces) < maxPieces; ok {
			t.pieces, data = append(t.pieces, piece{offset, data[:size]}), data[size:]
		}
	}
	return t, ok && len(t.pieces) > 0
}

func (m *merger) addTick(data []byte) {
	t, ok := parseTick(data)
	m.mu.Lock()
	defer m.mu.Unlock()
	at, twice := slices.BinarySearchFunc(m.waiting, t.number, func(t tick, number uint64) int { return cmp.Compare(t.number, number) })
	if !ok || twice || t.number <= m.last {
		return
	}
	m.waiting = slices.Insert(m.waiting, at, t)
	size := 0
	for i := len(m.waiting) - 1; i >= 0; i-- {
		if size += m.waiting[i].size; size > m.limit || len(m.waiting)-i > maxWaiting {
			m.waiting = slices.Delete(m.waiting, 0, i+1)
			break
		}
	}
	select {
	case m.arrived <- struct{}{}:
	default:
	}
}

// begin takes up the next tick, if that belongs here. It returns the highest number that has arrived.
func (m *merger) begin() (newest uint64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for len(m.pieces) == 0 && len(m.waiting) > 0 && m.waiting[0].pieces[0].offset <= m.position {
		t := m.waiting[0]
		if m.last, m.waiting = t.number, slices.Delete(m.waiting, 0, 1); t.pieces[0].offset == m.position {
			m.pieces = t.pieces
		}
	}
	if len(m.waiting) > 0 {
		return m.waiting[len(m.waiting)-1].number
	}
	return m.last
}

// Read implements net.Conn.
func (m *merger) Read(p []byte) (int, error) {
	var grace <-chan time.Time
	for len(p) > 0 {
		newest, f, frames := m.begin(), &m.current, m.frames
		room := uint64(len(p))
		if len(m.pieces) > 0 {
			room = min(room, m.pieces[0].offset-m.position)
		}
		switch {
		case room == 0:
			next := &m.pieces[0]
			n := copy(p, next.data)
			if next.data = next.data[n:]; len(next.data) == 0 {
				m.pieces = m.pieces[1:]
			}
			return n, nil
		case len(f.data) > 0:
			n := copy(p[:room], f.data)
			f.data, m.position = f.data[n:], m.position+uint64(n)
			return n, nil
		case f.err != nil:
			return 0, f.err
		case f.tick > newest:
			if frames = nil; grace == nil && f.large {
				grace = time.After(streamGrace)
			} else if grace == nil {
				grace = time.After(datagramGrace)
			}
		}
		select {
		case next, open := <-frames:
			if m.current, grace = next, nil; !open {
				m.current.err = net.ErrClosed
			}
		case <-m.arrived:
		case <-grace:
			f.tick, grace = 0, nil
		case <-m.done:
			return 0, net.ErrClosed
		}
	}
	return 0, nil
}
