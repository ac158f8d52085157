package rt

// Defers is the deferred calls of one function call, and its panic if it has one.
type Defers struct {
	// Calls are in the order in which they were deferred.
	Calls []func()
	// Panic is set while the calls run for a panic that none has recovered.
	Panic *Panic

	first [1]func() // saves an allocation for most functions
}

// Defer is the defer statement.
func (d *Defers) Defer(call func()) {
	if d.Calls == nil {
		d.Calls = d.first[:0]
	}
	d.Calls = append(d.Calls, call)
}

// Recover is the built-in function recover, in a function that d has called directly. In any other, d is nil.
func (d *Defers) Recover() any {
	if d == nil || d.Panic == nil {
		return nil
	}
	value := d.Panic.value
	d.Panic = nil
	return value
}
