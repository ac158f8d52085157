package asset

import (
	"errors"
	"io"
	"sync"
	"time"
)

// leastProgress is how many bytes must arrive in each time-out, so that a
// trickle counts as a stall.
const leastProgress = 1 << 10

var errStalled = errors.New("timed out: the download stalled")

// Progress returns how many downloads are running or waiting, and the bytes
// received and expected since there last were none. A download of unknown
// length adds to total only what it has received.
func (f *Fetcher) Progress() (active int, done, total int64) {
	f.progress.mu.Lock()
	defer f.progress.mu.Unlock()
	return f.progress.active, f.progress.done, f.progress.total
}

type progress struct {
	mu          sync.Mutex
	active      int
	done, total int64
}

// meter is one download's share of the progress.
type meter struct {
	all     *progress
	awaited int64 // counted in total, but not yet received
}

func (p *progress) begin() *meter {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.active++
	return &meter{all: p}
}

func (m *meter) expect(n int64) {
	m.all.mu.Lock()
	defer m.all.mu.Unlock()
	m.awaited = max(n, 0)
	m.all.total += m.awaited
}

func (m *meter) receive(n int64) {
	m.all.mu.Lock()
	defer m.all.mu.Unlock()
	expected := min(n, m.awaited)
	m.awaited -= expected
	m.all.done += n
	m.all.total += n - expected
}

func (m *meter) end() {
	m.all.mu.Lock()
	defer m.all.mu.Unlock()
	m.all.total -= m.awaited
	if m.all.active--; m.all.active == 0 {
		m.all.done, m.all.total = 0, 0
	}
}

// watchedBody meters a response, and puts off its stall timer while it moves.
type watchedBody struct {
	body    io.Reader
	meter   *meter
	stall   *time.Timer
	timeout time.Duration
	recent  int
	// reserve takes memory for what has been read, and paused is true if it stopped the timer.
	reserve func(n int) error
	paused  bool
}

func (w *watchedBody) Read(p []byte) (int, error) {
	// A chunked body fills p before it returns, which must not look like a stall.
	n, err := w.body.Read(p[:min(len(p), 16<<10)])
	w.meter.receive(int64(n))
	if err := w.reserve(n); err != nil {
		return 0, err
	}
	if w.recent += n; w.recent >= leastProgress || w.paused {
		w.recent, w.paused = 0, false
		w.stall.Reset(w.timeout)
	}
	return n, err
}
