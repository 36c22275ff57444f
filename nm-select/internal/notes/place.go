package notes

import (
	"slices"
	"strings"

	"neuralmind/schema/record"
)

// GovernsHit reports whether a note is about a hit's file or, if it names symbols there, about the hit's symbol.
func GovernsHit(n record.Note, hit record.Hit) bool {
	name := strings.TrimSuffix(hit.Label, "()")
	return governs(n, hit.Path, func(symbol string) bool { return within(name, symbol, ".") || within(symbol, name, ".") })
}

// GovernsEvent reports whether a note is about what was read or edited. Where the lines
// of the event or of a symbol are unknown, the whole file counts.
func GovernsEvent(n record.Note, event record.Event, outline []record.Symbol) bool {
	return governs(n, event.Path, func(name string) bool {
		known := false
		for _, symbol := range outline {
			if symbol.Path != event.Path || symbol.Qualified != name {
				continue
			}
			overlaps := func(lines record.Span) bool {
				return lines.First() <= symbol.Lines.Last() && symbol.Lines.First() <= lines.Last()
			}
			if known = true; slices.ContainsFunc(event.Lines, overlaps) {
				return true
			}
		}
		return !known || len(event.Lines) == 0
	})
}

func governs(n record.Note, path string, concerns func(symbol string) bool) bool {
	if symbols := n.Symbols[path]; len(symbols) > 0 {
		return slices.ContainsFunc(symbols, concerns)
	}
	return slices.ContainsFunc(n.Files, func(place string) bool { return within(path, place, "/") })
}

func within(inner, outer, separator string) bool {
	return strings.HasPrefix(inner+separator, outer+separator)
}
