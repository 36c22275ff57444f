#include "direct.h"

#include <string.h>

#include "tokens.h"

// How many readings are kept after a token, and how many may exist on the way to it.
enum { KEPT_READINGS = 6, MAX_READINGS = 11, NONE = -1 };

// One way to read the text so far.
typedef struct {
  phrase *top;
  const memory *memory;
  bool ended;
} reading;

typedef struct {
  builder builder;
  lexer lexer;
  reading readings[MAX_READINGS];
  int count;
  phrase *root;
} parser;

static inline void drop(parser *p, int at) {
  if (--p->count > at) memmove(p->readings + at, p->readings + at + 1, (p->count - at) * sizeof(reading));
}

// Readings that are in the same state at the same place go on as one.
static inline bool merge(const reading *kept, const reading *other) {
  if (kept->ended || kept->top->state != other->top->state || kept->top->end != other->top->end) return false;
  if (!same_memory(kept->memory, other->memory)) return false;
  merge_stacks(kept->top, other->top);
  return true;
}

static inline void shift(parser *p, reading *r, const token *t, uint16_t state, bool extra) {
  phrase *leaf = new_phrase(&p->builder);
  *leaf = (phrase){
      .below = r->top, .start = t->start, .end = t->end, .stack_precedence = r->top->stack_precedence,
      .symbol = t->symbol, .state = state, .extra = extra,
  };
  r->top = leaf;
  r->memory = t->after;
}

// Leaves a reading as it is and adds those that a reduction makes of it. It returns the first, if any.
static inline int reduce(parser *p, const reading *from, const action *a, bool ends_extra) {
  phrase *tops[MAX_PATHS];
  int first = p->count;
  for (int i = 0, count = reduce_stack(&p->builder, from->top, a, ends_extra, tops); i < count && p->count < MAX_READINGS; i++) {
    reading fresh = {tops[i], from->memory}, *other = p->readings;
    while (other < p->readings + p->count && (other == from || !merge(other, &fresh))) other++;
    if (other == p->readings + p->count) p->readings[p->count++] = fresh;
  }
  return p->count > first ? first : NONE;
}

typedef enum { STUCK, REDUCED, SHIFTED, ACCEPTED } outcome;

// Does all that the tables say about a token, or about the end of an extra if there is none.
static inline outcome act(parser *p, reading *r, const token *ahead) {
  const action *list = actions_for(p->builder.grammar, r->top->state, ahead ? ahead->symbol : END_OF_TEXT);
  int successor = NONE;
  for (const action *a = list + 1; a <= list + list->list.count; a++) {
    if (a->type == REDUCE) {
      int added = reduce(p, r, a, !ahead);
      if (added != NONE) successor = added;
    } else if (a->type == SHIFT && ahead && !a->shift.repetition) {
      shift(p, r, ahead, a->shift.extra ? r->top->state : a->shift.state, a->shift.extra);
      return SHIFTED;
    } else if (a->type == ACCEPT && ahead) {
      shift(p, r, ahead, START_STATE, true);
      p->root = best_root(&p->builder, r->top, p->root);
      return ACCEPTED;
    }
  }
  if (successor == NONE) return STUCK;
  r->top = p->readings[successor].top;
  drop(p, successor);
  return REDUCED;
}

// Takes a reading past one token, and reports whether it goes on.
static bool advance(parser *p, reading *r) {
  const tables *t = p->builder.grammar->tables;
  while (t->lex_modes[r->top->state].lexer == NO_TOKEN) {
    if (act(p, r, NULL) != REDUCED || p->builder.given_up) return false;
  }
  const token *read = next_token(&p->lexer, r->top->end, r->top->state, r->memory);
  if (!read) return false;
  for (token ahead = *read; !p->builder.given_up;) {
    outcome done = act(p, r, &ahead);
    if (done == STUCK && ahead.keyword && ahead.symbol != t->word_symbol) {
      ahead.symbol = t->word_symbol;  // a keyword out of place is a plain word
    } else if (done != REDUCED) {
      return done == SHIFTED;
    }
  }
  return false;
}

// Moves the reading at an index ahead of those that rank lower, and reports whether it merged with one.
static bool settle(parser *p, int at) {
  reading *r = p->readings + at;
  for (reading *earlier = p->readings; earlier < r; earlier++) {
    if (merge(earlier, r)) return true;
    if (r->top->stack_precedence > earlier->top->stack_precedence) {
      reading lower = *earlier;
      *earlier = *r;
      *r = lower;
    }
  }
  return false;
}

static void prune(parser *p) {
  for (int at = 0; at < p->count; at++) {
    if (p->readings[at].ended || settle(p, at)) drop(p, at--);
  }
  if (p->count > KEPT_READINGS) p->count = KEPT_READINGS;
}

// Brings each reading level with the furthest, and the first beyond it. It returns the new furthest offset.
static uint32_t advance_all(parser *p, uint32_t furthest) {
  for (reading *r = p->readings; r < p->readings + p->count; r++) {
    do {
      r->ended = !advance(p, r);
    } while (!r->ended && r->top->end < furthest + (r == p->readings));
    if (r->top->end > furthest) furthest = r->top->end;
  }
  return furthest;
}

const phrase *direct_parse(const grammar *g, const char *text, uint32_t length, uint64_t timeout_micros) {
  if (g->tables->version != TABLES_VERSION) return NULL;
  parser p = {.builder = new_builder(g, length, timeout_micros), .count = 1};
  p.readings[0] = (reading){new_phrase(&p.builder), &no_memory};
  *p.readings[0].top = (phrase){.state = START_STATE};
  lexer_open(&p.lexer, g, text, length);
  for (uint32_t furthest = 0; p.count; prune(&p)) furthest = advance_all(&p, furthest);
  lexer_close(&p.lexer);
  return p.builder.given_up ? NULL : p.root;
}
