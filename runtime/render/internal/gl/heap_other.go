//go:build !linux

package gl

func keepHeap() {}
