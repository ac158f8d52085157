package wasm

import "github.com/tetratelabs/wazero/experimental"

// linearMemory is a module's memory. Its addresses are reserved whole, outside Go's heap, so that
// growing copies nothing and only what the module touches is resident.
type linearMemory struct{ reserved []byte }

func newMemory(_, largest uint64) experimental.LinearMemory {
	reserved, _ := reserve(max(int(largest), pageSize)) // without it every Reallocate fails
	return linearMemory{reserved}
}

// Reallocate returns nil if the memory cannot have that size.
func (m linearMemory) Reallocate(size uint64) []byte {
	if size > uint64(len(m.reserved)) || commit(m.reserved[:size]) != nil {
		return nil
	}
	return m.reserved[:size:size]
}

// Free leaves that to the end of the process, which follows.
func (linearMemory) Free() {}
