package ir

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"neuralmind/schema/record"
)

// isFile reports whether the node stands for the whole of the file with that name.
// The Python NeuralMind gives the kind "file" only in a few languages.
func (n *node) isFile(name string) bool {
	if n.Extra != (extra{}) {
		return n.Extra.File != nil
	}
	return n.Kind == kindFile || n.Line <= 1 && (n.Label == path.Base(name) || n.Label == name)
}

func (n *node) file(name string) record.File {
	file := record.File{Language: n.Language, Kind: record.FileCode}
	if n.Extra.File != nil {
		file = n.Extra.File.File
	} else if n.Kind == kindDocument {
		file.Kind = record.FileDocument
	}
	file.Path, file.ID, file.Stat, file.Extractor = name, n.ID, "", ""
	return file
}

// symbols returns a file's symbols. Those of another producer are put in source
// order, and each is taken to reach as far as the last symbol inside it.
func (r *reader) symbols(c *content) []record.Symbol {
	if slices.ContainsFunc(c.symbols, func(n *node) bool { return n.Extra.Symbol == nil }) {
		slices.SortStableFunc(c.symbols, func(a, b *node) int { return cmp.Compare(a.Line, b.Line) })
	}
	symbols := make([]record.Symbol, len(c.symbols))
	earlier := map[string]*record.Symbol{}
	for i, n := range c.symbols {
		if n.Extra.Symbol != nil {
			symbols[i] = n.Extra.Symbol.Symbol
		} else {
			symbols[i] = n.inferSymbol(earlier[r.parents[n.ID]], r.docs[n.ID])
			for outer := earlier[symbols[i].Parent]; outer != nil; outer = earlier[outer.Parent] {
				outer.Lines[1] = max(outer.Lines.Last(), symbols[i].Lines.Last())
			}
		}
		if earlier[symbols[i].Parent] == nil {
			symbols[i].Parent = ""
		}
		symbols[i].Path, symbols[i].ID, earlier[n.ID] = c.file.Path, n.ID, &symbols[i]
	}
	return symbols
}

func (n *node) inferSymbol(parent *record.Symbol, doc string) record.Symbol {
	line := max(n.Line, 1)
	symbol := record.Symbol{Kind: n.inferKind(parent), Name: cmp.Or(n.Label, n.ID), Lines: record.Span{line, line}, Doc: doc}
	if symbol.Kind.IsCallable() {
		symbol.Name = strings.TrimPrefix(strings.TrimSuffix(symbol.Name, "()"), ".")
	}
	if symbol.Qualified = symbol.Name; parent != nil {
		symbol.Parent, symbol.Qualified = parent.ID, parent.Qualified+"."+symbol.Name
	}
	return symbol
}

// inferKind also reads the id, because the Python NeuralMind gives classes the kind "symbol".
func (n *node) inferKind(parent *record.Symbol) record.SymbolKind {
	member := parent != nil && parent.Kind == record.KindClass
	switch {
	case n.Kind == kindDocument:
		return record.KindSection
	case n.Kind == "module":
		return record.KindModule
	case n.Kind == "class", strings.HasSuffix(n.ID, "_cls"):
		return record.KindClass
	case n.Kind == "method", n.Kind == "function" && member:
		return record.KindMethod
	case n.Kind == "function":
		return record.KindFunction
	case member:
		return record.KindField
	}
	return record.KindVariable
}
