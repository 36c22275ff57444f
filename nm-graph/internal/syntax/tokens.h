// Runs a grammar's lexers and scanner over valid UTF-8.
#pragma once

#include "tables.h"

// What a scanner remembers between tokens.
typedef struct {
  uint32_t size;
  char bytes[];
} memory;

typedef struct {
  // Reading began at "from", in this state and with the memory "before".
  uint32_t from, start, end;
  uint16_t symbol, state;
  bool keyword;
  const memory *before, *after;
} token;

typedef struct {
  cursor cursor;  // first, so that the callbacks find the rest
  const uint8_t *text;
  uint32_t length, at, width, start, end;
  const grammar *grammar;
  void *scanner;
  // The latest token, which another reading of the same place may share.
  token latest;
} lexer;

extern const memory no_memory;

bool same_memory(const memory *, const memory *);
void lexer_open(lexer *, const grammar *, const char *text, uint32_t length);
void lexer_close(lexer *);

// The token at an offset, valid until the next call, or NULL if the text there is no token.
const token *next_token(lexer *, uint32_t from, uint16_t state, const memory *);
