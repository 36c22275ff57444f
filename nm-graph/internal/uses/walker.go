package uses

import (
	"slices"

	"neuralmind/nm-graph/internal/outline"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/schema/record"
)

// deepest is how far into nested code the walk goes.
const deepest = 2000

// walker visits one file, in the order in which its code takes effect.
type walker struct {
	*Finder
	// text is what is being visited, and above counts the lines of the file before it.
	text  source.Text
	above int
	// symbols starts with one for the file.
	symbols []symbol
	defined map[node][]*symbol
	// defines marks the kinds of the nodes in defined.
	defines []bool
	// named counts the symbols of each name.
	named   map[string]int
	damaged bool
	sites   []site
	// settled counts the sites from before the latest use of a variable, which they only filled.
	settled int

	place
	variables
	depth int
}

// place is where the walk is.
type place struct {
	// owner is the innermost symbol, to which uses belong.
	owner *symbol
	// current holds the symbols of the innermost defining node, until a function opens.
	current []*symbol
	// routine is the innermost function, named or not, or nil.
	routine *routine
	// passed is the call that the expression being visited is an argument of.
	passed argument
}

// symbol gathers what is learned about a symbol of the outline.
type symbol struct {
	record.Usage
	*outline.Symbol
	parent *symbol
	// ordinal counts the earlier symbols of the same name.
	ordinal        int
	typeParameters int
	// fields indexes a type's, once one is assigned.
	fields map[string]*symbol
	// declared is set once Type is written down, and no longer inferred.
	declared bool
}

func newWalker(f *Finder, root node, text source.Text, found []*outline.Symbol) *walker {
	w := &walker{
		Finder: f, text: text, damaged: root.HasError(), symbols: make([]symbol, len(found)+1),
		defined: make(map[node][]*symbol, len(found)), defines: make([]bool, len(f.valueRules)),
		sites: make([]site, 0, len(text.All)/64), variables: variables{latest: map[string]int{}},
	}
	w.symbols[0].Symbol = new(outline.Symbol)
	w.owner = &w.symbols[0]
	wrapped := map[*outline.Symbol]*symbol{nil: w.owner}
	w.named = make(map[string]int, len(found))
	for i, one := range found {
		s := &w.symbols[i+1]
		s.Symbol, s.parent, s.ordinal = one, wrapped[one.Within], w.named[one.Name]
		s.Usage.Symbol = i + 1
		wrapped[one] = s
		if one.Kind != record.KindTest {
			w.named[one.Name]++
		}
		if one.Node.Exists() {
			w.defined[one.Node], w.defines[one.Node.KindID()] = append(w.defined[one.Node], s), true
		}
	}
	return w
}

// value visits an expression or a statement, which may be absent.
func (w *walker) value(n node) path {
	if !n.Exists() {
		return unknown
	}
	if visit := w.valueRules[n.KindID()]; visit != nil {
		return w.within(n, visit)
	}
	if visit := w.typeRules[n.KindID()]; visit != nil {
		return w.within(n, visit)
	}
	return w.within(n, (*walker).children)
}

// typeOf visits a type, which may be absent, and returns the path of an instance.
func (w *walker) typeOf(n node) path {
	if !n.Exists() {
		return unknown
	}
	if visit := w.typeRules[n.KindID()]; visit != nil {
		return w.within(n, visit)
	}
	if visit := w.valueRules[n.KindID()]; visit != nil {
		return w.instance(w.within(n, visit))
	}
	w.typesIn(n)
	return unknown
}

// children visits the named children of a node.
func (w *walker) children(n node) path {
	for child := range n.Children() {
		w.value(child)
	}
	return unknown
}

// childrenBut visits the named children that are in none of the fields.
func (w *walker) childrenBut(n node, fields ...string) {
	for child := range n.Children() {
		if !slices.Contains(fields, child.FieldName()) {
			w.value(child)
		}
	}
}

// valuesIn visits the children of a list of expressions.
func (w *walker) valuesIn(list node) []path { return w.each(list, (*walker).value) }

// typesIn visits the children of a list of types.
func (w *walker) typesIn(list node) []path { return w.each(list, (*walker).typeOf) }

func (w *walker) each(list node, visit rule) (paths []path) {
	w.depth++
	for child := range list.Children() {
		if !isComment(child) && w.depth < deepest {
			paths = append(paths, visit(w, child))
		}
	}
	w.depth--
	return paths
}

func isComment(n node) bool {
	return n.Is("comment", "line_comment", "block_comment", "multiline_comment")
}

// within applies a rule to a node, inside whichever symbols the node defines. A
// hook needs it only to enter such a node without going through [walker.value].
func (w *walker) within(n node, visit rule) (p path) {
	if w.depth >= deepest || !n.Exists() {
		return unknown
	}
	w.depth++
	if !w.defines[n.KindID()] || w.defined[n] == nil {
		p = visit(w, n)
	} else {
		outer := w.place
		w.enter(w.defined[n])
		p = visit(w, n)
		w.place = outer
	}
	w.depth--
	return p
}

func (w *walker) enter(symbols []*symbol) {
	s := symbols[0]
	if s.Kind == record.KindTest { // it owns its uses, and binds no name
		w.owner, w.current = s, nil
		return
	}
	w.current = symbols
	if s.Kind == record.KindField && w.routine != nil && w.owner != s.parent {
		return // what a constructor does to fill a field is its own doing
	}
	if w.routine != nil && w.owner == w.routine.owner && s.Receiver == "" && s.Kind != record.KindExtension {
		s.Local = true
		if !w.inLiteral {
			w.bind(s.Name, s.exactly())
		}
	}
	w.owner = s
}
