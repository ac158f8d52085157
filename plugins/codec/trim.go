package codec

import "bytes"

// trim cuts off what taggers leave around a clip and libsndfile trips over.
func trim(data []byte) []byte {
	if bytes.HasPrefix(data, oggPage) {
		return trimOgg(data)
	}
	// An MP3 may have padding that its ID3v2 tag does not count.
	rest := data
	if len(rest) > 10 && bytes.HasPrefix(rest, []byte("ID3")) {
		size := 0
		for _, b := range rest[6:10] {
			size = size<<7 | int(b&0x7f)
		}
		rest = rest[min(10+size, len(rest)):]
	}
	if rest = bytes.TrimLeft(rest, "\x00"); len(rest) > 1 && rest[0] == 0xff && rest[1]&0xe0 == 0xe0 {
		return rest
	}
	return data
}

var oggPage = []byte("OggS")

// trimOgg drops whatever follows the last page, if that page ends its stream.
func trimOgg(data []byte) []byte {
	const flagsAt, countAt, endOfStream = 5, 26, 4
	end, ended := 0, false
	for page := data; len(page) > countAt && bytes.HasPrefix(page, oggPage); page = data[end:] {
		size := countAt + 1 + int(page[countAt])
		for _, segment := range page[countAt+1 : min(size, len(page))] {
			size += int(segment)
		}
		if size > len(page) {
			break
		}
		end, ended = end+size, page[flagsAt]&endOfStream != 0
	}
	if ended {
		return data[:end]
	}
	return data
}
