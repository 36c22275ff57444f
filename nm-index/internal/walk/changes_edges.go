package walk

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"

	"neuralmind/nm-index/internal/segment"
	"neuralmind/schema/record"
)

// wordings give each relation's verb, its participle, and what one such edge weighs.
var wordings = map[record.Relation]struct {
	does, done string
	weight     float64
}{
	record.Inherits:   {"extends", "extended", 1.2},
	record.Implements: {"implements", "implemented", 1.2},
	record.Calls:      {"calls", "called", 1},
	record.References: {"uses", "used", 0.7},
	record.Imports:    {"imports", "imported", 0.5},
}

// offerDependents offers the files that use the changed one, and apart from them those that use what changed in it.
func (t ties) offerDependents(change record.Change, file *fileNodes) (all tally) {
	sources := map[string]bool{}
	t.addSources(sources, segment.FieldToFile, change.Path)
	delete(sources, change.Path)
	touched, all, affected := touchedSymbols(change, file), tally{}, tally{}
	for _, source := range slices.Sorted(maps.Keys(sources)) {
		for _, edge := range heaviestInto(change.Path, t.linksOf(source).edges) {
			wording, target := wordings[edge.Relation], file.label(edge.Target)
			switch {
			case touched[edge.Target]:
				affected.add(source, wording.weight, fmt.Sprintf("%s %s, which changed", wording.does, target))
				all.add(source, wording.weight, "")
			case edge.Target == file.head.ID:
				all.add(source, wording.weight, wording.does+" "+target)
			default:
				all.add(source, wording.weight, fmt.Sprintf("%s %s in %s", wording.does, target, path.Base(change.Path)))
			}
		}
	}
	for source := range affected {
		all[source].reason = affected[source].reason
	}
	t.offerAll("dependent", 0, all)
	t.offerAll("affected", 0.45, affected) // one caller among many is still a caller
	return all
}

// heaviestInto keeps one edge for each node of a file, so that a call speaks for the import that it needs.
func heaviestInto(path string, edges []record.Edge) []record.Edge {
	edges = slices.DeleteFunc(slices.Clone(edges), func(edge record.Edge) bool { return edge.TargetPath != path })
	slices.SortStableFunc(edges, func(a, b record.Edge) int {
		return cmp.Or(cmp.Compare(a.Target, b.Target), cmp.Compare(wordings[b.Relation].weight, wordings[a.Relation].weight))
	})
	return slices.CompactFunc(edges, func(a, b record.Edge) bool { return a.Target == b.Target })
}

// offerDependencies offers the files that the changed one uses. Uses on changed lines weigh most.
func (t ties) offerDependencies(change record.Change, file *fileNodes) {
	const onChangedLine = 3
	found, heaviest := tally{}, map[string]float64{}
	for _, edge := range t.linksOf(change.Path).edges {
		wording, target := wordings[edge.Relation], t.file(edge.TargetPath)
		weight, user := wording.weight, file.node().Label
		if change.Touches(record.Span{edge.Line, edge.Line}) {
			weight, user = weight*onChangedLine, "changed lines of "+user
		}
		if target == nil || target == file || weight <= heaviest[edge.Target] {
			continue
		}
		reason := fmt.Sprintf("%s by %s", wording.done, user)
		if edge.Target != target.head.ID {
			reason = fmt.Sprintf("defines %s, %s", target.label(edge.Target), reason)
		}
		found.add(edge.TargetPath, weight-heaviest[edge.Target], reason)
		heaviest[edge.Target] = weight
	}
	t.offerAll("dependency", 0, found)
}

// label names a symbol of the file, or the file itself.
func (f *fileNodes) label(id string) string {
	if i, ok := f.byID[id]; ok {
		return f.symbols[i].Label()
	}
	return f.node().Label
}

// touchedSymbols returns the ids of the symbols whose own lines changed. An edit
// inside a method is not one to its class, which many more files name.
func touchedSymbols(change record.Change, file *fileNodes) map[string]bool {
	bodies := map[string][]record.Span{}
	for _, symbol := range file.symbols {
		if symbol.Kind.IsCallable() || symbol.Kind.IsType() {
			first := symbol.Lines.First()
			if symbol.DocLine > 0 {
				first = symbol.DocLine
			}
			bodies[symbol.Parent] = append(bodies[symbol.Parent], record.Span{first, symbol.Lines.Last()})
		}
	}
	touched := map[string]bool{}
	for _, symbol := range file.symbols {
		if symbol.Kind.IsCallable() {
			touched[symbol.ID] = change.Touches(symbol.Lines)
		} else {
			touched[symbol.ID] = slices.ContainsFunc(outside(symbol.Lines, bodies[symbol.ID]), change.Touches)
		}
	}
	return touched
}

// outside returns the parts of span that the holes, which are in order, leave.
func outside(span record.Span, holes []record.Span) []record.Span {
	var parts []record.Span
	next := span.First()
	for _, hole := range append(slices.Clone(holes), record.Span{span.Last() + 1, span.Last() + 1}) {
		if last := min(hole.First()-1, span.Last()); last >= next {
			parts = append(parts, record.Span{next, last})
		}
		next = max(next, hole.Last()+1)
	}
	return parts
}
