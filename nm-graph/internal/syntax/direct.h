// The direct parser runs a grammar's own tables and lexers, without all that the
// library keeps for editing and for recovering from errors. It gives the same
// tree as the library, or none if the text has an error.
//
// Where the tables allow several actions it follows each, as a "reading". Which
// of two equally ranked readings wins depends on the order in which they are
// advanced and merged, so that order and the limits are the library's.
#pragma once

#include "flatten.h"
#include "stack.h"

// The root, or NULL. It lives in the arena, which must be open.
const phrase *direct_parse(const grammar *, const char *text, uint32_t length, uint64_t timeout_micros);

flat_tree flatten_phrase(const tables *, const phrase *root);
