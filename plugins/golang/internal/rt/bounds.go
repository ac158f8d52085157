package rt

import "fmt"

// Bounds describes an index or slice expression, for checking it as Go does and in Go's words.
type Bounds struct {
	// Unsigned says which of the indexes were unsigned before they became ints.
	Unsigned [3]bool
	// Full says that a slice expression has three indexes.
	Full bool
	// OfSlice says that the limit is a slice's capacity, not a length.
	OfSlice bool
}

// CheckIndex panics unless 0 <= i < length.
func (b Bounds) CheckIndex(i, length int) {
	if uint(i) >= uint(length) {
		b.fail("index out of range [%v]", " with length %v", 0, i, length)
	}
}

// CheckSlice panics unless 0 <= low <= high <= end <= limit. With two indexes, end is the limit.
func (b Bounds) CheckSlice(low, high, end, limit int) {
	const prefix = "slice bounds out of range "
	with := " with length %v"
	if b.OfSlice {
		with = " with capacity %v"
	}
	switch {
	case uint(end) > uint(limit):
		b.fail(prefix+"[::%v]", with, 2, end, limit)
	case uint(high) > uint(end) && !b.Full:
		b.fail(prefix+"[:%v]", with, 1, high, limit)
	case uint(high) > uint(end):
		Fail(fmt.Sprintf(prefix+"[:%s]", b.pair(1, high, end)))
	case uint(low) > uint(high) && !b.Full:
		Fail(fmt.Sprintf(prefix+"[%s]", b.pair(0, low, high)))
	case uint(low) > uint(high):
		Fail(fmt.Sprintf(prefix+"[%s:]", b.pair(0, low, high)))
	}
}

// fail reports index number n. Go leaves the limit out if the index is negative.
func (b Bounds) fail(format, with string, n, index, limit int) {
	if index < 0 && !b.Unsigned[n] {
		Fail(fmt.Sprintf(format, index))
	}
	Fail(fmt.Sprintf(format+with, uint(index), limit))
}

func (b Bounds) pair(n, index, next int) string {
	if index < 0 && !b.Unsigned[n] {
		return fmt.Sprintf("%d:", index)
	}
	return fmt.Sprintf("%d:%d", uint(index), next)
}

// CheckArray panics unless a slice of some length can be converted to an array of n elements.
func CheckArray(length, n int) {
	if length < n {
		Fail(fmt.Sprintf("cannot convert slice with length %d to array or pointer to array with length %d", length, n))
	}
}
