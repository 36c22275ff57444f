#pragma once

#include <stddef.h>
#include <stdint.h>

#include "tables.h"

// One syntax node. Nodes are stored in pre-order, so a node's descendants are
// those from its own index up to "after". Keep in step with "entry" in node.go.
typedef struct {
  uint32_t start, end;
  uint32_t parent, previous, after;
  uint16_t symbol;
  uint8_t field, flags;
} flat_node;

enum { FLAT_NAMED = 1, FLAT_MISSING = 2, FLAT_HAS_ERROR = 4 };

// The nodes come from malloc. They are NULL when the parser gave up.
typedef struct {
  flat_node *nodes;
  uint32_t count;
} flat_tree;

void flat_init(void);
grammar flat_grammar(const void *language);
flat_tree flat_parse_directly(grammar, const char *text, uint32_t length, uint64_t timeout_micros);
flat_tree flat_parse_with_library(grammar, const char *text, uint32_t length, uint64_t timeout_micros);

// Runs the library's parser and keeps nothing.
void flat_parse_bare(grammar, const char *text, uint32_t length);
uint32_t ts_language_field_count(const void *language);
