// Turns the direct parser's phrases into flat nodes, leaving out the hidden ones.
#include <stdlib.h>

#include "arena.h"
#include "direct.h"

// A phrase whose children are still to be written, ending before the index "after".
typedef struct {
  const phrase *phrase;
  uint32_t after, parent;
  // The field of a hidden phrase passes to its children.
  uint8_t field;
} pending;

static uint8_t field_of(const tables *t, uint16_t production, uint32_t child, uint8_t otherwise) {
  if (!t->field_count) return 0;
  field_range range = t->field_ranges[production];
  for (const field_place *place = t->field_places + range.first; range.count--; place++) {
    if (place->child == child && !place->inherited) return place->field;
  }
  return otherwise;
}

static flat_node describe(const tables *t, const phrase *p, uint16_t symbol, uint32_t parent, uint32_t after, uint8_t field) {
  return (flat_node){
      .start = p->start,
      .end = p->end,
      .parent = parent,
      .after = after,
      .symbol = t->public_symbols[symbol],
      .field = field,
      .flags = t->traits[symbol].named ? FLAT_NAMED : 0,
  };
}

// Writes the visible children, last first, and adds those with more inside them to the pending list, whose end it returns.
static pending *write_children(const tables *t, flat_node *nodes, pending work, pending *end) {
  const phrase *child = work.phrase->last_child;
  uint16_t production = work.phrase->production;
  for (uint32_t left = work.phrase->count, named = work.phrase->named; left; left--, child = child->below) {
    pending inner = {child, work.after, work.parent, 0};
    uint16_t alias = 0;
    if (!child->extra) {
      alias = alias_of(t, production, --named);
      inner.field = field_of(t, production, named, work.field);
    }
    work.after -= child->visible;
    if (alias || t->traits[child->symbol].visible) {
      nodes[--work.after] = describe(t, child, alias ? alias : child->symbol, work.parent, inner.after, inner.field);
      inner.parent = work.after;
      inner.field = 0;
    }
    if (child->visible) *end++ = inner;
  }
  return end;
}

flat_tree flatten_phrase(const tables *t, const phrase *root) {
  flat_tree tree = {.count = root->visible + 2};
  if (!(tree.nodes = malloc(tree.count * sizeof(flat_node)))) return tree;
  flat_node *nodes = tree.nodes;
  nodes[0] = (flat_node){0};
  nodes[1] = describe(t, root, root->symbol, 0, tree.count, 0);
  // Pending phrases never overlap, and each holds a visible node.
  pending *list = arena_malloc(tree.count * sizeof(pending)), *end = list;
  for (*end++ = (pending){root, tree.count, 1, 0}; end > list;) {
    end--;
    end = write_children(t, nodes, *end, end);
  }
  for (uint32_t i = 2; i < tree.count; i++) {
    if (nodes[i].after < nodes[nodes[i].parent].after) nodes[nodes[i].after].previous = i;
  }
  return tree;
}
