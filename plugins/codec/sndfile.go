package codec

/*
#cgo pkg-config: sndfile
#include <sndfile.h>
#include <stdlib.h>
#include <string.h>

typedef struct { const char *data; sf_count_t size, at; _Bool endless; } memory;

static sf_count_t memory_size(void *m) { return ((memory *)m)->size; }
static sf_count_t memory_tell(void *m) { return ((memory *)m)->at; }

static sf_count_t memory_seek(sf_count_t offset, int whence, void *user) {
	memory *m = user;
	sf_count_t from = whence == SEEK_CUR ? m->at : whence == SEEK_END ? m->size : 0;
	if ((whence == SEEK_END && m->endless) || offset < -from || offset > SF_COUNT_MAX - from) return -1;
	return m->at = from + offset;
}

static sf_count_t memory_read(void *to, sf_count_t count, void *user) {
	memory *m = user;
	if (count > m->size - m->at) count = m->size - m->at;
	if (count <= 0) return 0;
	memcpy(to, m->data + m->at, count);
	m->at += count;
	return count;
}

static SNDFILE *open_memory(memory *m, SF_INFO *info) {
	static SF_VIRTUAL_IO io = {memory_size, memory_seek, memory_read, NULL, memory_tell};
	return sf_open_virtual(&io, SFM_READ, info, m);
}
*/
import "C"

import (
	"fmt"
	"runtime"
	"strings"
	"unsafe"
)

// The containers that need some care.
const (
	formatOgg  = C.SF_FORMAT_OGG
	formatFLAC = C.SF_FORMAT_FLAC
)

// sndfile is libsndfile's view of a file in memory.
type sndfile struct {
	container, rate, channels int
	// frames is -1 if the file does not say.
	frames int64

	handle *C.SNDFILE
	pins   runtime.Pinner
}

func openSndfile(data []byte) (*sndfile, error) {
	f, err := openMemory(data, false)
	if err != nil || f.container != C.SF_FORMAT_MPEG {
		return f, err
	}
	// If an MP3 does not state its length, the library would guess it from the file's
	// size and the first frame's bit rate, and read no further than that.
	f.close()
	return openMemory(data, true)
}

// openMemory opens a file. If it is endless, the library cannot seek to its end.
func openMemory(data []byte, endless bool) (*sndfile, error) {
	f := &sndfile{}
	source := &C.memory{data: (*C.char)(unsafe.Pointer(&data[0])), size: C.sf_count_t(len(data)), endless: C._Bool(endless)}
	f.pins.Pin(&data[0])
	f.pins.Pin(source)
	var info C.SF_INFO
	if f.handle = C.open_memory(source, &info); f.handle == nil {
		f.pins.Unpin()
		if C.sf_error(nil) == C.SF_ERR_UNRECOGNISED_FORMAT {
			return nil, errUnknown
		}
		return nil, f.damage()
	}
	f.container, f.rate, f.channels = int(info.format&C.SF_FORMAT_TYPEMASK), int(info.samplerate), int(info.channels)
	if f.frames = int64(info.frames); info.frames == C.SF_COUNT_MAX {
		f.frames = -1
	}
	return f, nil
}

func (f *sndfile) damage() error {
	return fmt.Errorf("the clip is damaged or cut short (%s)", strings.TrimSuffix(C.GoString(C.sf_strerror(f.handle)), "."))
}

// read fills samples, which has room for a frame or more, and returns the frames.
func (f *sndfile) read(samples []float32) (int, error) {
	frames := C.sf_readf_float(f.handle, (*C.float)(&samples[0]), C.sf_count_t(len(samples)/f.channels))
	// An MP3 ends where its frames do, and often with part of one or some kind of tag.
	if C.sf_error(f.handle) != C.SF_ERR_NO_ERROR && f.container != C.SF_FORMAT_MPEG {
		return 0, f.damage()
	}
	return int(frames), nil
}

func (f *sndfile) seek(frame int64) bool {
	return int64(C.sf_seek(f.handle, C.sf_count_t(frame), C.SF_SEEK_SET)) == frame
}

// log returns the library's notes on the file's header.
func (f *sndfile) log() string {
	var text [16 << 10]C.char
	C.sf_command(f.handle, C.SFC_GET_LOG_INFO, unsafe.Pointer(&text[0]), C.int(len(text)-1))
	return C.GoString(&text[0])
}

func (f *sndfile) close() {
	C.sf_close(f.handle)
	f.pins.Unpin()
}
