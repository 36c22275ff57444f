package decision

import (
	"slices"
	"strings"

	"neuralmind/schema/record"
)

// SymbolsIn names the symbols that the decision governs in a file, or none if it governs all of it.
func SymbolsIn(d record.Decision, path string) (symbols []string) {
	if slices.ContainsFunc(d.Anchors, func(a record.Anchor) bool { return a.Path == path && a.Symbol == "" }) {
		return nil
	}
	for _, a := range d.Anchors {
		if a.Path == path {
			symbols = append(symbols, a.Symbol)
		}
	}
	return symbols
}

// governs tells a decision about the code from one that is merely worded like its name.
func governs(d record.Decision, code record.Anchor) bool {
	return slices.ContainsFunc(d.Anchors, func(a record.Anchor) bool {
		return holds(a.Path, code.Path, "/") && Overlap(a.Symbol, code.Symbol)
	})
}

// Overlap reports whether one of a file's symbols is, or is inside, the other. The empty one is the whole file.
func Overlap(symbol, other string) bool {
	return holds(symbol, other, ".") || holds(other, symbol, ".")
}

func holds(outer, inner, separator string) bool {
	return outer == "" || strings.HasPrefix(inner+separator, outer+separator)
}
