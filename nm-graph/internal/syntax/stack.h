// The direct parser's stacks, which share what they have in common and may merge.
#pragma once

#include "tables.h"

enum { START_STATE = 1, MAX_WAYS = 8, MAX_PATHS = 64 };

// A phrase is a node of the tree and a place on a stack. Its children are the
// "count" phrases from its last child downwards.
typedef struct phrase {
  struct phrase *below, *last_child;
  // Where stacks have merged, the phrases that lead to this place. Otherwise this one alone does.
  struct ways *ways;
  uint32_t start, end, count;
  // How many visible nodes it holds.
  uint32_t visible;
  // Sums of dynamic precedences: within the phrase, and the best on the stack up to here.
  int32_t precedence, stack_precedence;
  uint16_t symbol, production, state;
  // How many children the production names. The others are extras, such as comments.
  uint8_t named;
  bool extra;
} phrase;

typedef struct ways {
  int count;
  phrase *by[MAX_WAYS];
} ways;

// Makes phrases, and gives up when they take too much room or time.
typedef struct {
  const grammar *grammar;
  phrase *next, *limit;
  uint64_t blocks_left, deadline;
  bool given_up;
} builder;

builder new_builder(const grammar *, uint32_t text_length, uint64_t timeout_micros);
void add_phrases(builder *);

static inline phrase *new_phrase(builder *b) {
  if (b->next == b->limit) add_phrases(b);
  return b->next++;
}

// Applies a reduction, and lists the tops of the stacks that result: one for each place that it can reach down to.
int reduce_stack(builder *, phrase *top, const action *, bool ends_extra, phrase *tops[MAX_PATHS]);

// The best tree on a stack whose top is the end of the text, unless "best", which may be NULL, is as good.
phrase *best_root(builder *, phrase *top, phrase *best);

// Makes the ways to "other" lead to "place" as well.
void merge_stacks(phrase *place, phrase *other);
