package gl

/*
#include <malloc.h>

static void keep_heap(void) {
#ifdef __GLIBC__
	mallopt(M_TRIM_THRESHOLD, 128 << 20);
	mallopt(M_MMAP_THRESHOLD, 8 << 20);
#endif
}
*/
import "C"

// keepHeap lets the C library keep some freed memory. A software rasteriser
// frees its triangles after each frame, and would fault the pages in again for the next.
func keepHeap() { C.keep_heap() }
