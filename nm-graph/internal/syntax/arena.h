#include <stddef.h>

// A bump allocator for the calling thread. Between arena_open and arena_close,
// tree-sitter allocates from it; at other times, from the C library.
void arena_open(void);
void arena_close(void);

void *arena_malloc(size_t size);
void *arena_calloc(size_t count, size_t size);
void *arena_realloc(void *old, size_t size);
void arena_free(void *old);

// Memory that cannot be freed or resized. The size is a multiple of 8, and far less than 256 KiB.
void *arena_cut(size_t size);
