package wasm

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

func reserve(size int) ([]byte, error) {
	address, err := windows.VirtualAlloc(0, uintptr(size), windows.MEM_RESERVE, windows.PAGE_READWRITE)
	if err != nil {
		return nil, err
	}
	return unsafe.Slice((*byte)(unsafe.Add(nil, address)), size), nil
}

// commit makes reserved memory usable. It keeps what is there already.
func commit(memory []byte) (err error) {
	if len(memory) > 0 {
		_, err = windows.VirtualAlloc(uintptr(unsafe.Pointer(&memory[0])), uintptr(len(memory)), windows.MEM_COMMIT, windows.PAGE_READWRITE)
	}
	return err
}
