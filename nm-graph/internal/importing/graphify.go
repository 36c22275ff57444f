package importing

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/graphify"
	"neuralmind/nm-graph/internal/outline"
	"neuralmind/schema/record"
	"neuralmind/schema/redact"
)

const longestName = 200

var graphifyFormat = format{
	evidence: "graphify", description: "a graphify graph", remedy: `run "graphify update ." in the project`,
	decode: func(data []byte) (func(*overlay), error) {
		graph, err := graphify.Decode(data)
		return func(o *overlay) { applyGraphify(o, graph) }, err
	},
}

func applyGraphify(o *overlay, graph graphify.Graph) {
	nodes := mapNodes(o, graph.Nodes, coverNodes(o, graph.Nodes))
	inLibrary := map[string]bool{}
	for _, n := range graph.Nodes {
		inLibrary[n.ID] = n.Path == ""
	}
	supplied := map[record.Relation]bool{}
	for _, link := range graph.Links {
		from, to, relation := nodes[link.Source], nodes[link.Target], link.Relation()
		switch {
		case relation == "", inLibrary[link.Source], inLibrary[link.Target]:
		case from.file == nil || to.file == nil:
			o.dangling++
		case from.state == current && to.state == current:
			supplied[relation] = true
			line := int(link.Line)
			if line == 0 || line > from.LineCount {
				line = max(from.symbol.Lines.First(), 1)
			}
			o.connect(from, to, relation, line, link.Confidence())
		}
	}
	for _, f := range o.files {
		f.edges = slices.DeleteFunc(f.edges, func(edge record.Edge) bool {
			target := o.files[edge.TargetPath]
			return target != nil && target.state == current && (supplied[edge.Relation] || edge.Evidence == o.evidence)
		})
	}
}

// coverNodes returns the file of each node, or nil, and marks the files that have changed.
func coverNodes(o *overlay, nodes []graphify.Node) []*file {
	var paths []string
	for _, n := range nodes {
		paths = append(paths, n.Path)
	}
	o.chooseOrigin(paths, filepath.Dir(o.folder), o.folder)
	files := make([]*file, len(nodes))
	for i, n := range nodes {
		if n.Path == "" {
			continue
		}
		if files[i] = o.cover(n.Path); files[i] != nil && files[i].state == current && !files[i].holds(n) {
			files[i].state = outdated
		}
	}
	return files
}

// holds reports whether a node can still be where graphify saw it.
func (f *file) holds(n graphify.Node) bool {
	line := int(n.Line)
	if line > max(f.text.Count(), 1) {
		return false
	}
	if _, ok := f.named(n.Name(), line); ok || line == 0 || !n.Kind().IsCallable() {
		return true
	}
	moved := slices.ContainsFunc(f.symbols, func(s record.Symbol) bool { return s.Name == n.Name() })
	return strings.Contains(f.text.Lines(line, min(line, f.text.Count())), n.Name()) || !moved
}

// mapNodes returns the node that each id stands for, adding symbols where there is none.
func mapNodes(o *overlay, foreign []graphify.Node, files []*file) map[string]node {
	taken := map[string]bool{}
	for _, f := range o.files {
		taken[f.ID] = true
		for _, s := range f.symbols {
			taken[s.ID] = true
		}
	}
	nodes := map[string]node{}
	for i, n := range foreign {
		f := files[i]
		if f == nil || n.ID == "" {
			continue
		}
		name := outline.OneLine(redact.Mask(cmp.Or(n.Name(), n.ID)), longestName)
		found, ok := f.named(name, max(int(n.Line), 1))
		switch {
		case ok:
		case f.state != current || f.LineCount == 0 || strings.HasSuffix("/"+f.Path, "/"+n.Label):
			found = f.whole()
		default:
			found = f.add(n, name, taken)
		}
		nodes[n.ID] = found
	}
	return nodes
}

// add gives a node a symbol of one line, since graphify records no more.
func (f *file) add(n graphify.Node, name string, taken map[string]bool) node {
	line := max(int(n.Line), 1)
	symbol := record.Symbol{Path: f.Path, ID: n.ID, Kind: n.Kind(), Name: name, Qualified: name, Lines: record.Span{line, line}}
	for taken[symbol.ID] {
		symbol.ID = f.ID + "__" + symbol.ID
	}
	taken[symbol.ID] = true
	if outer := f.around(line).symbol; outer.Lines.Len() > 1 {
		symbol.Parent = outer.ID
	}
	next := slices.IndexFunc(f.symbols, func(s record.Symbol) bool { return s.Lines.First() > line })
	if next < 0 {
		next = len(f.symbols)
	}
	f.symbols, f.extended = slices.Insert(f.symbols, next, symbol), true
	return node{f, symbol}
}
