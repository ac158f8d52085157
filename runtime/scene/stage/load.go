package stage

// Load is an asset on its way.
type Load struct {
	// Done is true once it has arrived or failed.
	Done bool
	// Void, if not nil, is called if the change that needs it will never be applied.
	Void func()

	queue *Queue
	// bytes are what it counts for in the queue, and free lets go of them. free is nil
	// unless the asset has arrived and is still wanted.
	bytes int64
	free  func()
	// ended is true once its change has been applied or can have no effect.
	ended bool
	// replaces is an earlier load whose change this one's overwrites before anything
	// can use it. It is no longer needed once this one has arrived.
	replaces *Load
}

// NewLoad returns a load for a change that is about to be staged or run.
func (q *Queue) NewLoad() *Load { return &Load{queue: q} }

// Admit counts the memory of an asset that has arrived, until its change is applied.
// It refuses one that takes all that waits past a limit. free is called, perhaps at
// once, when the asset is not needed any more.
func (l *Load) Admit(bytes, limit int64, free func()) bool {
	q, replaced := l.queue, int64(0)
	if l.replaces != nil {
		replaced = l.replaces.bytes
	}
	switch {
	case l.ended:
		free()
	case q.loaded-replaced+bytes > limit:
		return false
	default:
		l.bytes, l.free, q.loaded = bytes, free, q.loaded+bytes
		l.endReplaced()
	}
	return true
}

// replace notes that nothing comes between an earlier load's change and this one's.
func (l *Load) replace(earlier *Load) {
	if l == nil || l.ended || earlier == nil {
		return
	}
	l.replaces = earlier
	if l.free != nil {
		l.endReplaced()
	}
}

func (l *Load) endReplaced() {
	for earlier := l.replaces; earlier != nil; {
		next := earlier.replaces
		earlier.end()
		earlier = next
	}
	l.replaces = nil
}

func (l *Load) end() {
	if l == nil {
		return
	}
	if l.free != nil {
		l.free()
	}
	l.queue.loaded -= l.bytes
	l.bytes, l.free, l.ended, l.replaces = 0, nil, true, nil
}

func (l *Load) void() {
	if l.end(); l != nil && l.Void != nil {
		l.Void()
	}
}
