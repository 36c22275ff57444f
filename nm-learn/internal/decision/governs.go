package decision

import (
	"slices"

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
