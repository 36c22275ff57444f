package walk

import (
	"maps"
	"slices"

	"neuralmind/nm-index/internal/segment"
	"neuralmind/schema/record"
)

// The evidence for a possible call.
const (
	evidenceName     = "name"     // a call by this name, on something of unknown type
	evidenceDispatch = "dispatch" // a call to a method that this one overrides or implements
)

// maxOverrides bounds the climb from a method to those it overrides.
const maxOverrides = 16

// families holds the languages that call each other's code directly.
var families = map[string]string{
	"typescript": "javascript", "tsx": "javascript", "cpp": "c", "kotlin": "java", "scala": "java",
}

func family(language string) string {
	if shared, ok := families[language]; ok {
		return shared
	}
	return language
}

// possibleCallers returns the calls that might reach a function, or one of its overloads.
func (g *graph) possibleCallers(targets []record.Node) []record.Neighbor {
	target := targets[0]
	if !target.Kind.IsCallable() {
		return nil
	}
	found := collector{}
	add := func(caller record.Node, via, evidence string, line int) {
		found.add(record.Neighbor{
			Node: caller, Relation: record.Calls, Direction: record.Inward, Hop: 1, Via: via, Evidence: evidence, Possible: true,
		}, line)
	}
	for _, caller := range g.neighbors(g.overridden(targets), record.Inward) {
		for _, line := range caller.At {
			if caller.Relation == record.Calls && caller.ID != target.ID {
				add(caller.Node, caller.Via, evidenceDispatch, line)
			}
		}
	}
	symbol, language := g.symbol(target), family(g.file(target.Path).head.Language)
	isMember := symbol.Kind == record.KindMethod || symbol.Qualified != symbol.Name
	paths := map[string]bool{}
	g.addSources(paths, segment.FieldToName, symbol.Name)
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		for _, call := range g.linksOf(path).possible {
			if call.Name != symbol.Name || call.Member && !isMember {
				continue
			}
			if caller, ok := g.node(path, call.Source); ok && family(g.file(path).head.Language) == language {
				add(caller, target.ID, evidenceName, call.Line)
			}
		}
	}
	return found.sorted()
}

// overridden returns the methods that the given ones override or implement, at any distance.
func (g *graph) overridden(methods []record.Node) []record.Node {
	var bases []record.Node
	for range maxOverrides {
		known := len(bases)
		for _, base := range g.neighbors(methods, record.Outward) {
			if base.Relation == record.Implements && base.Kind.IsCallable() && !slices.Contains(bases, base.Node) {
				bases = append(bases, base.Node)
			}
		}
		if methods = bases[known:]; len(methods) == 0 {
			break
		}
	}
	return bases
}
