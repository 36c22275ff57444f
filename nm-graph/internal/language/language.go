// Package language finds the definitions and imports in source code.
//
// A [Language] is a grammar and a table of what its node kinds mean. One pass
// over the tree (reader.go) applies the table, with hooks for the constructs
// that a table cannot describe. Where the tree has errors, salvage.go parses
// the damaged lines again, a definition at a time.
package language

import (
	"strings"
	"sync"
	"time"

	sitter "github.com/smacker/go-tree-sitter"

	"neuralmind/nm-graph/internal/outline"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/nm-graph/internal/syntax"
	"neuralmind/nm-graph/internal/uses"
	"neuralmind/schema/record"
)

// Short names for the tables.
const (
	function  = record.KindFunction
	method    = record.KindMethod
	macro     = record.KindMacro
	class     = record.KindClass
	structure = record.KindStruct
	contract  = record.KindInterface
	enum      = record.KindEnum
	alias     = record.KindType
	module    = record.KindModule
	extension = record.KindExtension
	field     = record.KindField
	constant  = record.KindConstant
	variable  = record.KindVariable
)

type (
	kinds map[string]record.SymbolKind
	hooks map[string]func(*reader, syntax.Node)
)

// Language says how to read one programming language. Strings are node kinds.
type Language struct {
	grammar func() *sitter.Language
	// definitions are the nodes that define the name in their "name" field.
	// Within a type, a function becomes a method and a variable a field.
	definitions kinds
	hooks       hooks
	// wrappers are parents that belong to a definition, such as "export".
	wrappers []string
	// attributes, in or before a definition, are in its lines and not its signature.
	attributes []string
	// closures are the unnamed scopes whose variables are local.
	closures []string
	// bodies end a signature, where the grammar has no "body" field.
	bodies []string

	// prepare blanks what the grammar would trip on, keeping every offset.
	prepare func(text string) string
	// isCallback picks the closures whose definitions are left out unless a symbol is around them.
	isCallback func(closure syntax.Node) bool
	// memberOf opens a type, for parsing one of its members alone. "}" closes it.
	memberOf string
	// preamble is what code must follow, for parsing a part of a file alone.
	preamble string
	// indented is set where a block may end without a closing line.
	indented bool
	// alwaysDefined is set where a function without a body is empty, not a prototype.
	alwaysDefined bool

	parser *syntax.Grammar
	uses   *uses.Finder
	rules  []rule // by kind id
}

// rule is all that a language's tables say about one node kind.
type rule struct {
	defines                                      record.SymbolKind
	hook                                         func(*reader, syntax.Node)
	wrapper, attribute, closure, comment, quoted bool
}

// languages are built on first use, to keep start-up short.
var languages = map[string]func() *Language{
	"bash":       lazily("bash", bashLanguage),
	"c":          lazily("c", cLanguage),
	"cpp":        lazily("cpp", cppLanguage),
	"csharp":     lazily("csharp", csharpLanguage),
	"elixir":     lazily("elixir", elixirLanguage),
	"go":         lazily("go", goLanguage),
	"java":       lazily("java", javaLanguage),
	"javascript": lazily("javascript", javascriptLanguage),
	"kotlin":     lazily("kotlin", kotlinLanguage),
	"lua":        lazily("lua", luaLanguage),
	"php":        lazily("php", phpLanguage),
	"python":     lazily("python", pythonLanguage),
	"ruby":       lazily("ruby", rubyLanguage),
	"rust":       lazily("rust", rustLanguage),
	"scala":      lazily("scala", scalaLanguage),
	"swift":      lazily("swift", swiftLanguage),
	"tsx":        lazily("tsx", tsxLanguage),
	"typescript": lazily("typescript", typescriptLanguage),
}

// Named returns a language, or nil if there is no parser for it.
func Named(name string) *Language {
	if load := languages[name]; load != nil {
		return load()
	}
	return nil
}

func lazily(name string, describe func() *Language) func() *Language {
	return sync.OnceValue(func() *Language {
		l := describe()
		l.parser = syntax.NewGrammar(l.grammar())
		l.uses = uses.NewFinder(name, l.parser)
		for _, kind := range l.parser.Kinds() {
			l.rules = append(l.rules, l.ruleFor(kind))
		}
		return l
	})
}

func (l *Language) ruleFor(kind string) rule {
	return rule{
		defines:   l.definitions[kind],
		hook:      l.hooks[kind],
		wrapper:   oneOf(kind, l.wrappers...),
		attribute: oneOf(kind, l.attributes...),
		closure:   oneOf(kind, l.closures...),
		comment:   oneOf(kind, "comment", "line_comment", "block_comment", "multiline_comment"),
		quoted:    strings.Contains(kind, "string") || oneOf(kind, "heredoc_body", "nowdoc_body", "preproc_arg", "text"),
	}
}

// ParseBare is [syntax.Grammar.ParseBare].
func (l *Language) ParseBare(text string) { l.parser.ParseBare(text) }

// Parse returns the tree of a text as it is written, with nothing blanked.
func (l *Language) Parse(text string) (syntax.Node, error) {
	return l.parser.Parse(text, timeFor(text))
}

// ParsePrepared returns the tree of a text once what the grammar cannot read is blanked.
func (l *Language) ParsePrepared(text string) (syntax.Node, error) {
	if l.prepare != nil {
		text = l.prepare(text)
	}
	return l.Parse(text)
}

func timeFor(text string) time.Duration { return baseTimeout + time.Duration(len(text))*timeoutPerByte }

// Outline reads a file of at least one line. It fails only if parsing takes too long.
func (l *Language) Outline(text source.Text) (*outline.Outline, error) {
	prepared := text
	if l.prepare != nil {
		prepared.All = l.prepare(text.All)
	}
	deadline := time.Now().Add(timeFor(text.All))
	r, err := l.read(prepared, text.All, 0, deadline)
	if err != nil {
		return nil, err
	}
	if r.root.HasError() {
		r.salvage()
	}
	found := r.finish()
	found.Uses = l.uses.Find(r.root, prepared, found.Symbols)
	return found, nil
}
