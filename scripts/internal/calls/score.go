package calls

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Graph is the symbols and call edges that are scored.
type Graph struct {
	Symbols []record.Symbol
	Edges   []record.Edge
}

// ReadGraph reads the output of "nm-graph link".
func ReadGraph(records []byte) (graph Graph, err error) {
	for reader := stream.NewReader(bytes.NewReader(records)); err == nil; {
		var line stream.Line
		switch line, err = reader.Next(); line.Type {
		case record.TypeSymbol:
			err = stream.Collect(line, &graph.Symbols)
		case record.TypeEdge:
			err = stream.Collect(line, &graph.Edges)
		}
	}
	if !errors.Is(err, io.EOF) {
		return Graph{}, err
	}
	graph.Edges = slices.DeleteFunc(graph.Edges, func(edge record.Edge) bool { return edge.Relation != record.Calls })
	return graph, nil
}

// Example is one place where a caller calls a target.
type Example struct {
	Path   string
	Line   int
	Target string
	// Evidence is the edge's, and empty for a miss.
	Evidence string
}

// Result counts distinct pairs of a caller and what it calls.
type Result struct {
	Right         int
	False, Missed []Example
	// Indirect counts true pairs that are not scored, and Unscored the graph's.
	Indirect, Unscored int
}

// Precision is the share of the graph's pairs that are true.
func (r Result) Precision() float64 { return float64(r.Right) / float64(max(r.Right+len(r.False), 1)) }

// Recall is the share of the true pairs that the graph has.
func (r Result) Recall() float64 { return float64(r.Right) / float64(max(r.Right+len(r.Missed), 1)) }

type pair struct {
	path   string
	caller int
	target string
}

// Score compares a graph with the truth.
func Score(graph Graph, truth Truth) (result Result) {
	ours, unchecked := graph.pairs(truth)
	wanted, tolerated, indirect := graph.expected(truth, ours)
	result.Unscored, result.Indirect = unchecked, indirect
	for p, example := range ours {
		switch _, ok := wanted[p]; {
		case ok:
			result.Right++
			delete(wanted, p)
		case tolerated[p]:
			result.Unscored++
		default:
			result.False = append(result.False, example)
		}
	}
	slices.SortFunc(result.False, compareExamples)
	result.Missed = slices.SortedFunc(maps.Values(wanted), compareExamples)
	return result
}

func compareExamples(a, b Example) int {
	return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Target, b.Target))
}

// pairs returns the graph's pairs within the checked files, and counts the others.
func (g Graph) pairs(truth Truth) (map[pair]Example, int) {
	symbols := map[string]record.Symbol{}
	for _, symbol := range g.Symbols {
		symbols[symbol.ID] = symbol
	}
	pairs, unchecked := map[pair]Example{}, map[[2]string]bool{}
	for _, edge := range g.Edges {
		if !truth.checked(edge.Path) || !truth.checked(edge.TargetPath) {
			unchecked[[2]string{edge.Source, edge.Target}] = true
			continue
		}
		p := pair{edge.Path, truth.caller(edge.Path, symbols[edge.Source].Lines.First()), label(symbols[edge.Target])}
		pairs[p] = Example{edge.Path, edge.Line, p.target, edge.Evidence}
	}
	return pairs, len(unchecked)
}

// expected returns the pairs that the graph should have, and those it may have.
// A call with several targets asks for any one of them.
func (g Graph) expected(truth Truth, ours map[pair]Example) (wanted map[pair]Example, tolerated map[pair]bool, indirect int) {
	named := map[[2]string][]record.Symbol{}
	for _, symbol := range g.Symbols {
		key := [2]string{symbol.Path, symbol.Name}
		named[key] = append(named[key], symbol)
	}
	wanted, tolerated = map[pair]Example{}, map[pair]bool{}
	indirectPairs := map[pair]bool{}
	for _, call := range truth.Calls {
		var chosen pair
		for i, target := range call.Targets {
			p := pair{call.Path, truth.caller(call.Path, call.Line), locate(target, named[[2]string{target.Path, target.Name}])}
			tolerated[p] = true
			if _, found := ours[p]; found || i == 0 {
				chosen = p
			}
		}
		if call.Indirect {
			indirectPairs[chosen] = true
		} else {
			wanted[chosen] = Example{Path: call.Path, Line: call.Line, Target: chosen.target}
		}
	}
	return wanted, tolerated, len(indirectPairs)
}

// locate labels a definition as the innermost of its namesakes that holds its line.
func locate(definition Definition, namesakes []record.Symbol) string {
	for _, symbol := range slices.Backward(namesakes) {
		if symbol.Lines.Contains(record.Span{definition.Line, definition.Line}) {
			return label(symbol)
		}
	}
	return fmt.Sprintf("%s:%d %s (no symbol)", definition.Path, definition.Line, definition.Name)
}

// label is shared by the overloads of a function.
func label(symbol record.Symbol) string { return symbol.Path + " " + symbol.Qualified }
