#include "arena.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Small pieces are cut from blocks and recycled by size, which keeps error
// recovery from piling up garbage. Large ones go to the C library.
enum { ALIGN = 8, SMALL = 512, BLOCK_SIZE = 256 << 10, SPARE_BLOCKS = 16 };

// Every piece follows a word that holds its size.
typedef size_t header;

typedef struct link {
  struct link *next;
} link;

typedef struct large {
  struct large *next, **back;
  header size;
} large;

static _Thread_local struct {
  bool open;
  char *next, *limit;
  link *blocks;
  large *larges;
  link *recycled[SMALL / ALIGN + 1];
} arena;

// Blocks kept for the thread's next parse, which then touches no fresh memory.
static _Thread_local struct {
  void *blocks[SPARE_BLOCKS];
  int count;
} spare;

static void *must_allocate(size_t size) {
  void *memory = malloc(size);
  if (!memory) {
    fputs("nm-graph: out of memory while parsing\n", stderr);
    exit(1);
  }
  return memory;
}

static size_t size_of(void *piece) { return ((header *)piece)[-1]; }

static void *allocate_large(size_t size) {
  large *piece = must_allocate(sizeof(large) + size);
  *piece = (large){arena.larges, &arena.larges, size};
  if (piece->next) piece->next->back = &piece->next;
  arena.larges = piece;
  return piece + 1;
}

static void free_large(large *piece) {
  *piece->back = piece->next;
  if (piece->next) piece->next->back = piece->back;
  free(piece);
}

static void add_block(void) {
  link *block = spare.count ? spare.blocks[--spare.count] : must_allocate(BLOCK_SIZE);
  block->next = arena.blocks;
  arena.blocks = block;
  arena.next = (char *)(block + 1);
  arena.limit = (char *)block + BLOCK_SIZE;
}

void *arena_cut(size_t size) {
  if ((size_t)(arena.limit - arena.next) < size) add_block();
  arena.next += size;
  return arena.next - size;
}

void *arena_malloc(size_t size) {
  if (!arena.open) return malloc(size);
  if (size > SMALL) return allocate_large(size);
  size = size ? (size + ALIGN - 1) / ALIGN * ALIGN : ALIGN;
  link *reused = arena.recycled[size / ALIGN];
  if (reused) {
    arena.recycled[size / ALIGN] = reused->next;
    return reused;
  }
  header *piece = arena_cut(sizeof(header) + size);
  *piece = size;
  return piece + 1;
}

void *arena_calloc(size_t count, size_t size) {
  if (!arena.open) return calloc(count, size);
  return memset(arena_malloc(count * size), 0, count * size);
}

void *arena_realloc(void *old, size_t size) {
  if (!arena.open) return realloc(old, size);
  if (!old) return arena_malloc(size);
  if (size <= size_of(old)) return old;
  void *grown = memcpy(arena_malloc(size), old, size_of(old));
  arena_free(old);
  return grown;
}

void arena_free(void *old) {
  if (!arena.open || !old) {
    free(old);
  } else if (size_of(old) > SMALL) {
    free_large((large *)old - 1);
  } else {
    link **list = &arena.recycled[size_of(old) / ALIGN];
    ((link *)old)->next = *list;
    *list = old;
  }
}

void arena_open(void) { arena.open = true; }

void arena_close(void) {
  while (arena.larges) free_large(arena.larges);
  for (link *block = arena.blocks, *next; block; block = next) {
    next = block->next;
    if (spare.count < SPARE_BLOCKS) {
      spare.blocks[spare.count++] = block;
    } else {
      free(block);
    }
  }
  memset(&arena, 0, sizeof arena);
}
