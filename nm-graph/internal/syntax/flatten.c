#include "flatten.h"

#include <stdbool.h>
#include <stdlib.h>

#include "arena.h"
#include "direct.h"

// The part of tree-sitter's C API that is used here. The Go binding compiles
// the library but does not export its header; a test checks that they agree.
typedef struct {
  uint32_t context[4];
  const void *id, *tree;
} TSNode;

typedef struct {
  const void *tree, *id;
  uint32_t context[3];
} TSTreeCursor;

void ts_set_allocator(void *(*)(size_t), void *(*)(size_t, size_t), void *(*)(void *, size_t), void (*)(void *));
void *ts_parser_new(void);
void ts_parser_delete(void *parser);
bool ts_parser_set_language(void *parser, const void *language);
void ts_parser_set_timeout_micros(void *parser, uint64_t micros);
void *ts_parser_parse_string(void *parser, const void *old_tree, const char *text, uint32_t length);
TSNode ts_tree_root_node(const void *tree);
uint32_t ts_node_descendant_count(TSNode);
uint32_t ts_node_start_byte(TSNode);
uint32_t ts_node_end_byte(TSNode);
uint16_t ts_node_symbol(TSNode);
bool ts_node_is_named(TSNode);
bool ts_node_is_missing(TSNode);
bool ts_node_has_error(TSNode);
TSTreeCursor ts_tree_cursor_new(TSNode);
TSNode ts_tree_cursor_current_node(const TSTreeCursor *);
uint16_t ts_tree_cursor_current_field_id(const TSTreeCursor *);
bool ts_tree_cursor_goto_first_child(TSTreeCursor *);
bool ts_tree_cursor_goto_next_sibling(TSTreeCursor *);
bool ts_tree_cursor_goto_parent(TSTreeCursor *);

void flat_init(void) { ts_set_allocator(arena_malloc, arena_calloc, arena_realloc, arena_free); }

static flat_node describe(const TSTreeCursor *cursor, uint32_t parent, uint32_t previous) {
  TSNode node = ts_tree_cursor_current_node(cursor);
  uint8_t flags = ts_node_is_named(node) ? FLAT_NAMED : 0;
  if (ts_node_has_error(node)) flags |= FLAT_HAS_ERROR | (ts_node_is_missing(node) ? FLAT_MISSING : 0);
  return (flat_node){
      .start = ts_node_start_byte(node),
      .end = ts_node_end_byte(node),
      .parent = parent,
      .previous = previous,
      .symbol = ts_node_symbol(node),
      .field = ts_tree_cursor_current_field_id(cursor),
      .flags = flags,
  };
}

// Walks without recursion, so that no depth of nesting exhausts the stack.
// Index 0 stands for "no node", and the root is at 1.
static flat_tree flatten(TSNode root) {
  uint32_t capacity = ts_node_descendant_count(root) + 1;
  flat_tree tree = {malloc(capacity * sizeof(flat_node)), 1};
  if (!tree.nodes) return tree;
  tree.nodes[0] = (flat_node){0};
  TSTreeCursor cursor = ts_tree_cursor_new(root);
  uint32_t parent = 0, previous = 0;
  while (tree.count < capacity) {
    uint32_t at = tree.count++;
    tree.nodes[at] = describe(&cursor, parent, previous);
    if (ts_tree_cursor_goto_first_child(&cursor)) {
      parent = at;
      previous = 0;
      continue;
    }
    tree.nodes[at].after = tree.count;
    while (!ts_tree_cursor_goto_next_sibling(&cursor)) {
      if (!ts_tree_cursor_goto_parent(&cursor)) return tree;
      at = tree.nodes[at].parent;
      tree.nodes[at].after = tree.count;
    }
    parent = tree.nodes[at].parent;
    previous = at;
  }
  for (; parent; parent = tree.nodes[parent].parent) tree.nodes[parent].after = tree.count;
  return tree;
}

grammar flat_grammar(const void *language) {
  const tables *t = language;
  return (grammar){t, calloc(t->state_count * t->symbol_count, sizeof(uint16_t))};
}

flat_tree flat_parse_directly(grammar g, const char *text, uint32_t length, uint64_t timeout_micros) {
  arena_open();
  const phrase *root = g.cells ? direct_parse(&g, text, length, timeout_micros) : NULL;
  flat_tree tree = root ? flatten_phrase(g.tables, root) : (flat_tree){0};
  arena_close();
  return tree;
}

// The tree lives in the arena, which must be open. A timeout of 0 is none.
static void *parse_with_library(grammar g, const char *text, uint32_t length, uint64_t timeout_micros) {
  void *parser = ts_parser_new();
  ts_parser_set_language(parser, g.tables);
  ts_parser_set_timeout_micros(parser, timeout_micros);
  void *parsed = ts_parser_parse_string(parser, NULL, text, length);
  ts_parser_delete(parser);  // a grammar's scanner may hold memory outside the arena
  return parsed;
}

flat_tree flat_parse_with_library(grammar g, const char *text, uint32_t length, uint64_t timeout_micros) {
  arena_open();
  void *parsed = parse_with_library(g, text, length, timeout_micros);
  flat_tree tree = parsed ? flatten(ts_tree_root_node(parsed)) : (flat_tree){0};
  arena_close();
  return tree;
}

void flat_parse_bare(grammar g, const char *text, uint32_t length) {
  arena_open();
  parse_with_library(g, text, length, 0);
  arena_close();
}
