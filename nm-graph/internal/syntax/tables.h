// The binary layout of a generated tree-sitter grammar, version 14. The binding
// exports no header for it, so it is declared here, and a test checks that
// reading it gives the library's trees.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { TABLES_VERSION = 14, MAX_SCANNER_STATE = 1024, END_OF_TEXT = 0, NO_TOKEN = UINT16_MAX };

// What a grammar's lexers and scanner are given to read text with.
typedef struct cursor {
  int32_t character;
  uint16_t symbol;
  void (*advance)(struct cursor *, bool skip);
  void (*mark_end)(struct cursor *);
  uint32_t (*column)(struct cursor *);
  bool (*at_start)(const struct cursor *);
  bool (*at_end)(const struct cursor *);
  void (*log)(const struct cursor *, const char *, ...);
} cursor;

enum { SHIFT, REDUCE, ACCEPT };

// A list of actions starts with one that holds its length.
typedef union {
  struct { uint8_t count; bool reusable; } list;
  uint8_t type;
  struct { uint8_t type; uint16_t state; bool extra, repetition; } shift;
  struct { uint8_t type, count; uint16_t symbol; int16_t precedence; uint16_t production; } reduce;
} action;

typedef struct { uint16_t lexer, scanner; } lex_mode;
typedef struct { uint16_t first, count; } field_range;
typedef struct { uint16_t field; uint8_t child; bool inherited; } field_place;
typedef struct { bool visible, named, supertype; } symbol_traits;

typedef struct {
  uint32_t version, symbol_count, alias_count, token_count, scanner_token_count;
  uint32_t state_count, dense_state_count, production_count, field_count;
  uint16_t aliases_per_production;
  const uint16_t *dense_states, *sparse_states;
  const uint32_t *sparse_offsets;
  const action *actions;
  const char *const *symbol_names, *const *field_names;
  const field_range *field_ranges;
  const field_place *field_places;
  const symbol_traits *traits;
  const uint16_t *public_symbols, *alias_map, *aliases;
  const lex_mode *lex_modes;
  bool (*lex)(cursor *, uint16_t state);
  bool (*lex_keyword)(cursor *, uint16_t state);
  uint16_t word_symbol;
  struct {
    const bool *expected;
    const uint16_t *symbols;
    void *(*create)(void);
    void (*destroy)(void *);
    bool (*scan)(void *, cursor *, const bool *expected);
    unsigned (*save)(void *, char *);
    void (*restore)(void *, const char *, unsigned);
  } scanner;
} tables;

// A grammar, with a cell for each state and symbol that remembers what [search_tables] found, plus one.
typedef struct {
  const tables *tables;
  uint16_t *cells;
} grammar;

uint16_t search_tables(const grammar *, uint16_t state, uint16_t symbol);

// The list of actions for a token, or the next state for any other symbol.
static inline uint16_t look_up(const grammar *g, uint16_t state, uint16_t symbol) {
  uint16_t known = __atomic_load_n(&g->cells[state * g->tables->symbol_count + symbol], __ATOMIC_RELAXED);
  return known ? known - 1 : search_tables(g, state, symbol);
}

static inline const action *actions_for(const grammar *g, uint16_t state, uint16_t token) {
  return &g->tables->actions[look_up(g, state, token)];
}

// The symbol that a production shows in place of one of its children, or 0.
static inline uint16_t alias_of(const tables *t, uint16_t production, uint32_t child) {
  return production ? t->aliases[production * t->aliases_per_production + child] : 0;
}
