#include "tables.h"

// A sparse state is a count of groups, each of a value, a count, and the symbols that have the value.
static uint16_t search_sparse(const uint16_t *at, uint16_t symbol) {
  for (uint16_t groups = *at++; groups; groups--, at += 2 + at[1]) {
    for (uint16_t i = 0; i < at[1]; i++) {
      if (at[2 + i] == symbol) return at[0];
    }
  }
  return 0;
}

uint16_t search_tables(const grammar *g, uint16_t state, uint16_t symbol) {
  const tables *t = g->tables;
  uint32_t cell = state * t->symbol_count + symbol;
  uint16_t value = state < t->dense_state_count
                       ? t->dense_states[cell]
                       : search_sparse(t->sparse_states + t->sparse_offsets[state - t->dense_state_count], symbol);
  __atomic_store_n(&g->cells[cell], value + 1, __ATOMIC_RELAXED);
  return value;
}
