// Package uses finds what a file's code calls and refers to.
//
// It settles all that is local to the file: which names are variables or
// parameters, and what is evident of their types. Each use that remains is an
// [access.Path], for package resolve to follow through the project.
//
// A language is two tables of node kinds, one for values and one for types. A
// [rule] visits a node, notes the uses in it and returns its path. Most rules
// come from rules.go; hooks of a language's own are written with the methods of
// [walker]. A node without a rule has its children visited.
package uses

import (
	"strings"

	"neuralmind/nm-graph/internal/access"
	"neuralmind/nm-graph/internal/outline"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/nm-graph/internal/syntax"
	"neuralmind/schema/record"
)

// Short names for the tables.
type (
	node = syntax.Node
	path = access.Path
)

const (
	unknown = access.Unknown
	outside = access.Outside
	nothing = access.Nothing
)

type rule func(*walker, node) path

// rules is keyed by node kinds, several of which may share a key, with spaces between.
type rules map[string]rule

// language says what the nodes of one grammar use.
type language struct {
	// values are the rules for expressions and statements. The rule of a type
	// returns the path of an instance. Either table fills the other's gaps.
	values, types rules
	// generics gives the shape of library types by name, with spaces between those that share one.
	generics map[string]path
	// spreads are the kinds of argument that stand for any number of them.
	spreads []string
	// functionScoped is set where a block has no variables of its own, and assigning declares one.
	functionScoped bool
	// keepsParameters records the types of all parameters, not only of those that are functions.
	keepsParameters bool
}

// transparent is the shape of a generic type whose members are those of its first argument.
const transparent path = "/transparent"

var languages = map[string]func() language{}

// register adds a language, from its own file: var _ = register(goUses, "go").
func register(describe func() language, names ...string) bool {
	for _, name := range names {
		languages[name] = describe
	}
	return true
}

// Finder is a language's rules, bound to its grammar.
type Finder struct {
	language
	// valueRules and typeRules are by kind id.
	valueRules, typeRules []rule
	shapes                map[string]path
}

// NewFinder prepares the rules of the named language.
func NewFinder(name string, grammar *syntax.Grammar) *Finder {
	f := &Finder{language: languages[name]()}
	values, types := byWord(f.values), byWord(f.types)
	for _, kind := range grammar.Kinds() {
		f.valueRules, f.typeRules = append(f.valueRules, values[kind]), append(f.typeRules, types[kind])
	}
	f.shapes = byWord(f.generics)
	return f
}

func byWord[T any](table map[string]T) map[string]T {
	words := make(map[string]T, 2*len(table))
	for key, value := range table {
		for word := range strings.FieldsSeq(key) {
			words[word] = value
		}
	}
	return words
}

// Find reads the tree of a file with the given symbols.
func (f *Finder) Find(root node, text source.Text, symbols []*outline.Symbol) []record.Usage {
	w := newWalker(f, root, text, symbols)
	w.value(root)
	w.visitParts()
	return w.usages()
}
