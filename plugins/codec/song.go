package codec

/*
#cgo pkg-config: libopenmpt
#include <libopenmpt/libopenmpt.h>

static int probe(const void *data, size_t size) {
	return openmpt_probe_file_header(OPENMPT_PROBE_FILE_HEADER_FLAGS_DEFAULT, data, size, size,
		openmpt_log_func_silent, NULL, openmpt_error_func_ignore, NULL, NULL, NULL);
}

static openmpt_module *load(const void *data, size_t size) {
	return openmpt_module_create_from_memory2(data, size,
		openmpt_log_func_silent, NULL, openmpt_error_func_ignore, NULL, NULL, NULL, NULL);
}
*/
import "C"

import (
	"errors"
	"math"
	"unsafe"

	"github.com/zstar-go/zstar/runtime/audio"
	"github.com/zstar-go/zstar/runtime/audio/pipe"
)

// song is the first subsong of a tracker module, at libopenmpt's default settings.
type song struct {
	module *C.openmpt_module
	frames int64
}

func openSong(data []byte, request pipe.Request) (track, error) {
	start, size := unsafe.Pointer(&data[0]), C.size_t(len(data))
	if C.probe(start, size) != C.OPENMPT_PROBE_FILE_HEADER_RESULT_SUCCESS {
		return nil, errUnknown
	}
	module := C.load(start, size)
	if module == nil {
		return nil, errors.New("the song is damaged or cut short")
	}
	// What lacks its end loads as far as it goes, and the samples come last.
	if C.openmpt_module_get_num_samples(module) == 0 {
		C.openmpt_module_destroy(module)
		return nil, errors.New("the song has no samples: it may be cut short")
	}
	C.openmpt_module_select_subsong(module, 0)
	if request.Loop {
		// The song then goes back to its own restart position, with notes still ringing.
		C.openmpt_module_set_repeat_count(module, -1)
	}
	seconds := float64(C.openmpt_module_get_duration_seconds(module))
	return &song{module, int64(math.Round(min(seconds, math.MaxInt32) * audio.Rate))}, nil
}

func (s *song) info() pipe.Info {
	return pipe.Info{Song: true, Rate: audio.Rate, Channels: 2, Frames: s.frames}
}

func (s *song) read(samples []float32) (n int, err error) {
	for n < len(samples) {
		frames := C.openmpt_module_read_interleaved_float_stereo(s.module, audio.Rate, C.size_t(len(samples)-n)/2, (*C.float)(&samples[n]))
		if frames == 0 {
			break
		}
		n += 2 * int(frames)
	}
	return n, nil
}

func (s *song) close() { C.openmpt_module_destroy(s.module) }
