package wiring

import (
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/record"
)

// maxMoreLines is how many further lines of one caller are named.
const maxMoreLines = 4

type node struct {
	ID         string            `json:"id"`
	Label      string            `json:"label"`
	Kind       record.SymbolKind `json:"kind"`
	SourceFile string            `json:"source_file"`
	Lines      record.Span       `json:"lines"`
	Test       bool              `json:"test"`
}

type neighbor struct {
	node
	// Line is in SourceFile: where the neighbor uses the symbol, or else where it is defined.
	Line      int             `json:"line"`
	Relation  record.Relation `json:"relation"`
	Hop       int             `json:"hop"`
	DependsOn string          `json:"depends_on,omitempty"`
	// EdgeLines are the lines of all the edges, in the file of the one that uses the other.
	EdgeLines  []int   `json:"edge_lines,omitempty"`
	Evidence   string  `json:"evidence,omitempty"`
	Confidence float64 `json:"confidence,omitempty"`
	direction  record.Direction
}

func newNode(n record.Node) node {
	return node{ID: n.ID, Label: n.Label, Kind: n.Kind, SourceFile: n.Path, Lines: n.Lines, Test: n.Test}
}

func newNodes(found []record.Node) []node {
	nodes := make([]node, len(found))
	for i, n := range found {
		nodes[i] = newNode(n)
	}
	return nodes
}

func newNeighbor(n record.Neighbor) neighbor {
	row := neighbor{
		node: newNode(n.Node), Line: n.Lines.First(), Relation: n.Relation, Hop: n.Hop,
		EdgeLines: n.At, Evidence: n.Evidence, Confidence: n.Confidence, direction: n.Direction,
	}
	if n.Direction == record.Inward && len(n.At) > 0 {
		row.Line, row.DependsOn = n.At[0], n.Via
	}
	return row
}

func (n node) at(line int) string {
	text := fmt.Sprintf("%s:%d", n.SourceFile, line)
	if n.Kind != record.KindFile {
		text += " " + n.Label
	}
	if n.Test {
		text += " [test]"
	}
	return text
}

func (n node) String() string { return n.at(n.Lines.First()) }

func (n neighbor) String() string {
	if n.direction != record.Inward || len(n.EdgeLines) < 2 {
		return n.at(n.Line)
	}
	more := strings.ReplaceAll(strings.Trim(fmt.Sprint(command.First(n.EdgeLines[1:], maxMoreLines)), "[]"), " ", ", ")
	if len(n.EdgeLines) > maxMoreLines+1 {
		more += ", …"
	}
	return fmt.Sprintf("%s (also %s)", n.at(n.Line), more)
}

// WriteCut says how many rows of a list were left out, if any were.
func WriteCut(w *strings.Builder, shown, total int) {
	if total > shown {
		fmt.Fprintf(w, "  (%s more; --limit 0 shows all)\n", command.Count(total-shown))
	}
}

// writeUnresolved lists what the user might have meant, and reports whether it had to.
func (v *walked) writeUnresolved(w *strings.Builder) bool {
	for _, candidate := range v.Candidates {
		fmt.Fprintf(w, "%s (%s)\n", candidate, candidate.Kind)
	}
	if len(v.NearMisses) > 0 {
		w.WriteString("Near misses:\n")
	}
	for _, miss := range v.NearMisses {
		fmt.Fprintf(w, "  %s\n", miss)
	}
	return v.Node == nil
}

func (v *walked) writePossible(w *strings.Builder) {
	if v.PossibleCount == 0 {
		return
	}
	fmt.Fprintf(w, "\nPossible callers, not proven (%s):\n", command.Count(v.PossibleCount))
	for _, caller := range v.Possible {
		fmt.Fprintf(w, "  by %-8s  %s\n", caller.Evidence, caller)
	}
	WriteCut(w, len(v.Possible), v.PossibleCount)
}

// scope keeps a filtered count from being read as the whole.
func (v *walked) scope() string {
	if v.Filtered {
		return " within the filter"
	}
	return ""
}

// writeDependents lists what depends on the symbol, hop by hop.
func (v *walked) writeDependents(w *strings.Builder) {
	fmt.Fprintf(w, "%s has %s%s\n", v.Node, command.Plural(len(v.proven), "dependent"), v.scope())
	labels := map[string]string{}
	shown := command.First(v.proven, v.limit)
	for _, dependent := range shown {
		labels[dependent.ID] = dependent.Label
		fmt.Fprintf(w, "  h%d  %-10s  %s", dependent.Hop, dependent.Relation, dependent)
		if via := labels[dependent.DependsOn]; dependent.Hop > 1 && via != "" {
			fmt.Fprintf(w, " via %s", via)
		}
		w.WriteString("\n")
	}
	WriteCut(w, len(shown), len(v.proven))
	v.writePossible(w)
}
