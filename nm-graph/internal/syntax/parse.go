// Package syntax parses source text with tree-sitter into a flat array of nodes.
//
// One C call parses a file and copies the tree out, so walking it costs no
// further crossing into C and leaves nothing to close. Most files go
// through the direct parser (direct.h), and the rest through tree-sitter's own.
package syntax

// #include <stdlib.h>
// #include "flatten.h"
import "C"

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"
	"unsafe"

	sitter "github.com/smacker/go-tree-sitter"
)

// ErrTimeout means that the parser gave up on a file.
var ErrTimeout = errors.New("parsing took too long")

// KindError is the kind of a node that holds text the grammar could not place.
const KindError = "ERROR"

var installAllocator = sync.OnceFunc(func() { C.flat_init() })

// Grammar is a tree-sitter language, with the names of its node kinds and fields.
type Grammar struct {
	tables C.grammar
	kinds  []string
	fields []string
}

// NewGrammar prepares a language for parsing.
func NewGrammar(language *sitter.Language) *Grammar {
	installAllocator()
	// The binding keeps the C pointer in its only field.
	pointer := *(*unsafe.Pointer)(unsafe.Pointer(language))
	g := &Grammar{tables: C.flat_grammar(pointer)}
	for symbol := range language.SymbolCount() {
		g.kinds = append(g.kinds, language.SymbolName(sitter.Symbol(symbol)))
	}
	g.kinds = append(g.kinds, KindError)
	for field := range int(C.ts_language_field_count(pointer)) + 1 {
		g.fields = append(g.fields, language.FieldName(field))
	}
	return g
}

// Kinds lists the names of the node kinds, by [Node.KindID]. A name may repeat.
func (g *Grammar) Kinds() []string { return g.kinds }

// Parse returns the root of text's tree. Text with errors still gives a tree.
func (g *Grammar) Parse(text string, timeout time.Duration) (Node, error) {
	deadline := time.Now().Add(timeout)
	root := g.parseDirectly(text, timeout)
	if !root.Exists() {
		root = g.parseWithLibrary(text, time.Until(deadline))
	}
	if !root.Exists() {
		return root, ErrTimeout
	}
	return root, nil
}

// ParseBare runs tree-sitter's own parser and drops the tree, as a yardstick for benchmarks.
func (g *Grammar) ParseBare(text string) {
	C.flat_parse_bare(g.tables, cText(text), C.uint32_t(len(text)))
}

func (g *Grammar) parseDirectly(text string, timeout time.Duration) Node {
	if timeout < time.Microsecond || !utf8.ValidString(text) || strings.HasPrefix(text, "\ufeff") {
		return Node{}
	}
	return g.adopt(text, C.flat_parse_directly(g.tables, cText(text), C.uint32_t(len(text)), C.uint64_t(timeout.Microseconds())))
}

func (g *Grammar) parseWithLibrary(text string, timeout time.Duration) Node {
	if timeout < time.Microsecond { // tree-sitter would take 0 for no limit
		return Node{}
	}
	return g.adopt(text, C.flat_parse_with_library(g.tables, cText(text), C.uint32_t(len(text)), C.uint64_t(timeout.Microseconds())))
}

func cText(text string) *C.char { return (*C.char)(unsafe.Pointer(unsafe.StringData(text))) }

// adopt moves a tree to Go's heap, and returns its root if it has one.
func (g *Grammar) adopt(text string, flat C.flat_tree) Node {
	if flat.nodes == nil {
		return Node{}
	}
	defer C.free(unsafe.Pointer(flat.nodes))
	entries := slices.Clone(unsafe.Slice((*entry)(unsafe.Pointer(flat.nodes)), flat.count))
	return Node{&tree{grammar: g, text: text, entries: entries}, 1}
}
