#include "tokens.h"

#include <string.h>

#include "arena.h"

#define UNMARKED UINT32_MAX

const memory no_memory;

bool same_memory(const memory *a, const memory *b) {
  return a == b || (a->size == b->size && memcmp(a->bytes, b->bytes, a->size) == 0);
}

static void decode_wide(lexer *l) {
  const uint8_t *bytes = l->text + l->at;
  l->width = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
  l->cursor.character = bytes[0] & (0x7F >> l->width);
  for (uint32_t i = 1; i < l->width; i++) l->cursor.character = l->cursor.character << 6 | (bytes[i] & 0x3F);
}

static inline void move_to(lexer *l, uint32_t at) {
  l->at = at;
  l->width = at < l->length;
  l->cursor.character = l->width ? l->text[at] : 0;
  if (l->cursor.character >= 0x80) decode_wide(l);
}

static void advance(cursor *c, bool skip) {
  lexer *l = (lexer *)c;
  if (!l->width) return;
  if (skip) l->start = l->at + l->width;
  move_to(l, l->at + l->width);
}

static uint32_t column(cursor *c) {
  lexer *l = (lexer *)c;
  uint32_t characters = 0;
  for (uint32_t at = l->at; at > 0 && l->text[at - 1] != '\n'; at--) characters += (l->text[at - 1] & 0xC0) != 0x80;
  return characters;
}

static void mark_end(cursor *c) { ((lexer *)c)->end = ((lexer *)c)->at; }
static bool at_end(const cursor *c) { return !((const lexer *)c)->width; }
static bool at_start(const cursor *c) { return !at_end(c) && ((const lexer *)c)->at == 0; }
static void ignore(const cursor *c, const char *format, ...) {}

void lexer_open(lexer *l, const grammar *g, const char *text, uint32_t length) {
  *l = (lexer){
      .cursor = {0, 0, advance, mark_end, column, at_start, at_end, ignore},
      .text = (const uint8_t *)text,
      .length = length,
      .grammar = g,
      .scanner = g->tables->scanner.create ? g->tables->scanner.create() : NULL,
  };
}

void lexer_close(lexer *l) {
  if (l->scanner) l->grammar->tables->scanner.destroy(l->scanner);
}

static cursor *begin(lexer *l, uint32_t at) {
  move_to(l, at);
  l->start = at;
  l->end = UNMARKED;
  l->cursor.symbol = 0;
  return &l->cursor;
}

static void finish(lexer *l, token *found, uint16_t symbol) {
  found->end = l->end == UNMARKED ? l->at : l->end;
  found->start = l->start < found->end ? l->start : found->end;
  found->symbol = symbol;
}

static const memory *save(lexer *l, const memory *before) {
  char bytes[MAX_SCANNER_STATE];
  uint32_t size = l->grammar->tables->scanner.save(l->scanner, bytes);
  if (size == before->size && memcmp(bytes, before->bytes, size) == 0) return before;
  memory *after = arena_malloc(sizeof(memory) + size);
  after->size = size;
  memcpy(after->bytes, bytes, size);
  return after;
}

static bool scan(lexer *l, token *found, lex_mode mode) {
  const tables *t = l->grammar->tables;
  if (!mode.scanner) return false;
  t->scanner.restore(l->scanner, found->before->bytes, found->before->size);
  if (!t->scanner.scan(l->scanner, begin(l, found->from), t->scanner.expected + mode.scanner * t->scanner_token_count)) return false;
  finish(l, found, t->scanner.symbols[l->cursor.symbol]);
  found->after = save(l, found->before);
  return true;
}

static bool lex(lexer *l, token *found, lex_mode mode) {
  const tables *t = l->grammar->tables;
  if (!t->lex(begin(l, found->from), mode.lexer)) return false;
  finish(l, found, l->cursor.symbol);
  if (found->symbol != t->word_symbol || found->symbol == END_OF_TEXT) return true;
  found->keyword = t->lex_keyword(begin(l, found->start), 0);
  if (found->keyword && l->end == found->end && look_up(l->grammar, found->state, l->cursor.symbol)) found->symbol = l->cursor.symbol;
  return true;
}

// State 0 expects every token. An empty one that changes nothing does not count there.
static bool read_anything(lexer *l, token *found) {
  lex_mode mode = l->grammar->tables->lex_modes[0];
  return (scan(l, found, mode) && (found->end > found->from || found->after != found->before)) || lex(l, found, mode);
}

static bool suits(const grammar *g, const token *read, uint16_t state) {
  lex_mode then = g->tables->lex_modes[read->state], now = g->tables->lex_modes[state];
  const action *actions = actions_for(g, state, read->symbol);
  bool same_reading = read->symbol != g->tables->word_symbol || (!read->keyword && read->state == state);
  if (actions->list.count && then.lexer == now.lexer && then.scanner == now.scanner && same_reading) return true;
  return (read->end > read->start || read->symbol == END_OF_TEXT) && !now.scanner && actions->list.reusable;
}

const token *next_token(lexer *l, uint32_t from, uint16_t state, const memory *before) {
  token *latest = &l->latest;
  if (latest->before && latest->from == from && same_memory(latest->before, before) && suits(l->grammar, latest, state)) return latest;
  *latest = (token){.from = from, .state = state, .before = before, .after = before};
  lex_mode mode = l->grammar->tables->lex_modes[state];
  if (scan(l, latest, mode) || lex(l, latest, mode) || read_anything(l, latest)) return latest;
  latest->before = NULL;
  return NULL;
}
