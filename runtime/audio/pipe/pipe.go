// Package pipe is what the client and a decoding guest say to each other, in the
// way of package decoder. The guest has one file open at a time.
package pipe

// Request opens a file or reads from it.
type Request struct {
	// Open is true if a file of Size bytes follows, and the answer is an Info.
	// Otherwise the answer is Size frames of float32 samples, or fewer at the end.
	Open bool
	// Song says what the file is expected to be, and Loop that it has no end.
	Song, Loop bool
	// Again is true if the file has been checked and measured before.
	Again bool
	Size  int64
}

// Info describes the open file.
type Info struct {
	Song           bool
	Rate, Channels int32
	Frames         int64
}
