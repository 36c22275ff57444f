// Package syntax parses source text with tree-sitter into a flat array of nodes.
//
// One C call parses a file and copies the tree out, so walking it costs no
// further crossing into C and leaves nothing to close.
package syntax

// #include <stdlib.h>
// #include "flatten.h"
import "C"

import (
	"errors"
	"slices"
	"sync"
	"time"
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
	language unsafe.Pointer
	kinds    []string
	fields   []string
}

// NewGrammar prepares a language for parsing.
func NewGrammar(language *sitter.Language) *Grammar {
	installAllocator()
	// The binding keeps the C pointer in its only field.
	g := &Grammar{language: *(*unsafe.Pointer)(unsafe.Pointer(language))}
	for symbol := range language.SymbolCount() {
		g.kinds = append(g.kinds, language.SymbolName(sitter.Symbol(symbol)))
	}
	g.kinds = append(g.kinds, KindError)
	for field := range int(C.ts_language_field_count(g.language)) + 1 {
		g.fields = append(g.fields, language.FieldName(field))
	}
	return g
}

// Kinds lists the names of the node kinds, by [Node.KindID]. A name may repeat.
func (g *Grammar) Kinds() []string { return g.kinds }

// Parse returns the root of text's tree. Text with errors still gives a tree.
func (g *Grammar) Parse(text string, timeout time.Duration) (Node, error) {
	if timeout < time.Microsecond { // tree-sitter would take 0 for no limit
		return Node{}, ErrTimeout
	}
	flat := C.flat_parse(g.language, (*C.char)(unsafe.Pointer(unsafe.StringData(text))),
		C.uint32_t(len(text)), C.uint64_t(timeout.Microseconds()))
	if flat.nodes == nil {
		return Node{}, ErrTimeout
	}
	defer C.free(unsafe.Pointer(flat.nodes))
	entries := slices.Clone(unsafe.Slice((*entry)(unsafe.Pointer(flat.nodes)), flat.count))
	return Node{&tree{grammar: g, text: text, entries: entries}, 1}, nil
}
