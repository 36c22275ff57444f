package onnx

// The library makes a great many small allocations as it starts. Left alone, glibc
// grows a thread's heap for them one page at a time, each with a system call and a
// fault, which is a quarter of the start. So all threads share one heap that is
// reserved at once, in huge pages where the kernel has them. That must be settled
// before Go starts its threads.

/*
#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

#ifdef __GLIBC__
enum { reserved = 24 << 20, huge_page = 2 << 20 };

__attribute__((constructor)) static void reserve_heap(void) {
	mallopt(M_ARENA_MAX, 1);
	mallopt(M_MMAP_THRESHOLD, reserved + huge_page);
	mallopt(M_TRIM_THRESHOLD, 4 * reserved);
	char *block = malloc(reserved);
	if (block != NULL) {
		madvise(block + (-(uintptr_t)block & (huge_page - 1)), reserved - huge_page, MADV_HUGEPAGE);
		free(block);
	}
}
#endif
*/
import "C"
