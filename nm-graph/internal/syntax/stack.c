#include "stack.h"

#include <string.h>
#include <time.h>

#include "arena.h"

enum {
  PHRASES_PER_BLOCK = 250,
  // Real code needs about one. The limit stops a scanner that yields empty tokens for ever.
  PHRASES_PER_BYTE = 4,
  // With 64 MiB of them, a file is left to the library, which frees what it no longer needs.
  MAX_PHRASES = 1 << 20,
  // How deep two trees are compared before the choice is left to the library.
  MAX_DEPTH = 500,
  WHOLE_STACK = INT32_MAX,
};

static uint64_t now_micros(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * UINT64_C(1000000) + now.tv_nsec / 1000;
}

builder new_builder(const grammar *g, uint32_t text_length, uint64_t timeout_micros) {
  uint64_t phrases = (uint64_t)text_length * PHRASES_PER_BYTE;
  return (builder){
      .grammar = g,
      .blocks_left = 16 + (phrases < MAX_PHRASES ? phrases : MAX_PHRASES) / PHRASES_PER_BLOCK,
      .deadline = now_micros() + timeout_micros,
  };
}

void add_phrases(builder *b) {
  b->given_up |= b->blocks_left-- == 0 || now_micros() > b->deadline;
  b->next = arena_cut(PHRASES_PER_BLOCK * sizeof(phrase));
  b->limit = b->next + PHRASES_PER_BLOCK;
}

static phrase *copy_onto(builder *b, const phrase *original, phrase *below) {
  phrase *copy = new_phrase(b);
  *copy = *original;
  copy->below = below;
  copy->ways = NULL;
  return copy;
}

// Copies the extras between "top" and "end" onto another stack, and returns its top.
static inline phrase *move_extras(builder *b, const phrase *top, const phrase *end, phrase *onto) {
  phrase *moved = onto;
  for (phrase **link = &moved; top != end; top = top->below, link = &(*link)->below) {
    *link = copy_onto(b, top, onto);
    (*link)->state = onto->state;
    (*link)->stack_precedence = onto->stack_precedence;
  }
  return moved;
}

static inline phrase *skip_extras(phrase *top) {
  while (top->extra) top = top->below;
  return top;
}

// Makes a phrase of "last" and those below it: as many as the production names, and the extras among them.
static inline phrase *gather(builder *b, phrase *last, uint16_t symbol, uint16_t production, uint8_t named, bool to_bottom) {
  const tables *t = b->grammar->tables;
  phrase *child = last;
  uint32_t start = last->end, count = 0, visible = 0;
  int32_t precedence = 0;
  for (uint32_t left = named; to_bottom ? child->below != NULL : left > 0; child = child->below, count++) {
    bool aliased = !child->extra && alias_of(t, production, --left);
    visible += child->visible + (aliased || t->traits[child->symbol].visible);
    precedence += child->precedence;
    start = child->start;
  }
  phrase *parent = new_phrase(b);
  *parent = (phrase){
      .below = child, .last_child = last, .start = start, .end = last->end, .count = count, .visible = visible,
      .precedence = precedence, .symbol = symbol, .production = production, .named = named,
  };
  return parent;
}

// Orders trees by the first symbol or number of children in which they differ.
static int compare_shapes(builder *b, const phrase *x, const phrase *y, int depth) {
  if (x->symbol != y->symbol) return x->symbol - y->symbol;
  if (x->count != y->count) return x->count < y->count ? -1 : 1;
  b->given_up |= depth > MAX_DEPTH;
  int first = 0;
  uint32_t left = x->count;
  for (x = x->last_child, y = y->last_child; left-- && x != y && !b->given_up; x = x->below, y = y->below) {
    int order = compare_shapes(b, x, y, depth + 1);
    if (order) first = order;
  }
  return first;
}

static bool better(builder *b, const phrase *x, const phrase *than) {
  return x->precedence != than->precedence ? x->precedence > than->precedence : compare_shapes(b, x, than, 0) < 0;
}

static ways ways_to(phrase *place) { return place->ways ? *place->ways : (ways){place->below != NULL, {place}}; }

// A walk down a stack, with the phrases that it has passed, latest first.
typedef struct trail {
  const phrase *passed;
  const struct trail *before;
} trail;

typedef struct {
  phrase *at;
  const trail *trail;
  int named;
} walk;

static walk follow(walk from, const phrase *way) {
  trail *step = arena_cut(sizeof(trail));
  *step = (trail){way, from.trail};
  return (walk){way->below, step, from.named + !way->extra};
}

static phrase *retrace(builder *b, walk done) {
  for (; done.trail; done.trail = done.trail->before) done.at = copy_onto(b, done.trail->passed, done.at);
  return done.at;
}

// Lists the paths down past a number of named phrases, shortest first, each copied into a stack that has not merged.
static int unfold(builder *b, phrase *top, int named, phrase *paths[MAX_PATHS]) {
  walk walks[MAX_PATHS] = {{top}};
  int found = 0;
  for (int active = 1; active && !b->given_up;) {
    for (int i = 0, round = active; i < round; i++) {
      ways down = ways_to(walks[i].at);
      if (walks[i].named == named || !down.count) {
        paths[found++] = retrace(b, walks[i]);
        memmove(walks + i, walks + i + 1, (--active - i) * sizeof(walk));
        i--, round--;
      } else if (found + active + down.count - 1 > MAX_PATHS) {
        b->given_up = true;
      } else {
        for (int way = 1; way < down.count; way++) walks[active++] = follow(walks[i], down.by[way]);
        walks[i] = follow(walks[i], down.by[0]);
      }
    }
  }
  return found;
}

static inline bool has_merged(const phrase *top, int named) {
  for (; named; named -= !top->extra, top = top->below) {
    if (top->ways) return true;
  }
  return false;
}

// Extras that trail the children stay outside the new phrase.
static inline phrase *gather_for(builder *b, phrase *top, const action *a) {
  return gather(b, a->reduce.count ? skip_extras(top) : top, a->reduce.symbol, a->reduce.production, a->reduce.count, false);
}

static inline phrase *push_parent(builder *b, phrase *top, phrase *parent, const action *a, bool ends_extra) {
  parent->state = look_up(b->grammar, parent->below->state, parent->symbol);
  parent->extra = ends_extra && parent->state == parent->below->state;
  if (parent->count) parent->precedence += a->reduce.precedence;
  parent->stack_precedence = parent->below->stack_precedence + parent->precedence;
  return move_extras(b, top, parent->last_child, parent);
}

static int reduce_merged(builder *b, phrase *top, const action *a, bool ends_extra, phrase *tops[MAX_PATHS]) {
  phrase *paths[MAX_PATHS], *parents[MAX_PATHS];
  int count = 0;
  for (int i = 0, found = unfold(b, top, a->reduce.count, paths); i < found; i++) {
    phrase *parent = gather_for(b, paths[i], a);
    int rival = 0;
    while (rival < count && parents[rival]->below != parent->below) rival++;
    if (rival == count) {
      count++;
    } else if (!better(b, parent, parents[rival])) {
      continue;
    }
    parents[rival] = parent;
    tops[rival] = paths[i];
  }
  for (int i = 0; i < count; i++) tops[i] = push_parent(b, tops[i], parents[i], a, ends_extra);
  return count;
}

int reduce_stack(builder *b, phrase *top, const action *a, bool ends_extra, phrase *tops[MAX_PATHS]) {
  if (has_merged(top, a->reduce.count)) return reduce_merged(b, top, a, ends_extra, tops);
  tops[0] = push_parent(b, top, gather_for(b, top, a), a, ends_extra);
  return 1;
}

// The root takes in the extras around it, and the end of the text.
phrase *best_root(builder *b, phrase *top, phrase *best) {
  phrase *paths[MAX_PATHS];
  for (int i = 0, found = unfold(b, top, WHOLE_STACK, paths); i < found; i++) {
    const phrase *whole = skip_extras(paths[i]);
    phrase *root = gather(b, move_extras(b, paths[i], whole, whole->last_child), whole->symbol, whole->production, whole->named, true);
    if (!best || better(b, root, best)) best = root;
  }
  return best;
}

static bool alike(const phrase *x, const phrase *y) {
  return x->symbol == y->symbol && x->count == y->count && x->extra == y->extra &&
         x->start == y->start && x->end == y->end && x->below->end == y->below->end && x->below->state == y->below->state;
}

static void set_way(phrase *place, ways known, int at, phrase *way) {
  if (!place->ways) place->ways = arena_cut(sizeof(ways));
  known.by[at] = way;
  known.count += at == known.count;
  *place->ways = known;
}

// Of two ways that look alike from above, the first stays unless the second ranks higher.
static void add_way(phrase *place, phrase *way) {
  ways known = ways_to(place);
  int at = 0;
  while (at < known.count && !alike(known.by[at], way)) at++;
  if (at == MAX_WAYS || way->below == place) return;
  if (at == known.count) {
    set_way(place, known, at, way);
  } else if (known.by[at]->below != way->below) {
    merge_stacks(known.by[at]->below, way->below);
  } else {
    if (way->precedence <= known.by[at]->precedence) return;
    set_way(place, known, at, way);
    place->stack_precedence = INT32_MIN;
  }
  int32_t precedence = way->below->stack_precedence + way->precedence;
  if (precedence > place->stack_precedence) place->stack_precedence = precedence;
}

void merge_stacks(phrase *place, phrase *other) {
  ways more = ways_to(other);
  for (int i = 0; i < more.count; i++) add_way(place, more.by[i]);
}
