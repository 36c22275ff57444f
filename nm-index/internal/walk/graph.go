package walk

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"neuralmind/nm-index/internal/segment"
	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/record"
)

// graph reads nodes and edges file by file, each file once.
type graph struct {
	snapshot *store.Snapshot
	files    map[string]*fileNodes
	links    map[string]*fileLinks
}

type fileNodes struct {
	head    segment.Head
	symbols []record.Symbol
	byID    map[string]int
}

type fileLinks struct {
	edges    []record.Edge
	possible []record.Possible
}

func newGraph(snapshot *store.Snapshot) *graph {
	return &graph{snapshot: snapshot, files: map[string]*fileNodes{}, links: map[string]*fileLinks{}}
}

// file returns nil for a path that is not indexed.
func (g *graph) file(path string) *fileNodes {
	f, seen := g.files[path]
	if seen {
		return f
	}
	if file, ok := g.snapshot.Indexed(path); ok {
		f = &fileNodes{head: g.snapshot.Head(file), symbols: file.Layer.Symbols(file.Number), byID: map[string]int{}}
		for i, symbol := range f.symbols {
			f.byID[symbol.ID] = i
		}
	}
	g.files[path] = f
	return f
}

func (g *graph) linksOf(path string) *fileLinks {
	if g.links[path] == nil {
		edges, possible := g.snapshot.EdgesFrom(path)
		g.links[path] = &fileLinks{edges, possible}
	}
	return g.links[path]
}

func (f *fileNodes) node() record.Node {
	return record.Node{
		ID: f.head.ID, Path: f.head.Path, Label: path.Base(f.head.Path), Kind: record.KindFile,
		Lines: record.Span{1, max(1, f.head.LineCount)}, Test: f.head.Role == record.RoleTest,
	}
}

func (f *fileNodes) nodeOf(s record.Symbol) record.Node {
	return record.Node{ID: s.ID, Path: s.Path, Label: s.Label(), Kind: s.Kind, Lines: s.Lines, Test: s.Test || f.head.Role == record.RoleTest}
}

func (g *graph) node(path, id string) (record.Node, bool) {
	f := g.file(path)
	if f == nil {
		return record.Node{}, false
	}
	if i, ok := f.byID[id]; ok {
		return f.nodeOf(f.symbols[i]), true
	}
	return f.node(), id == f.head.ID
}

// symbol returns an empty symbol for a file's node.
func (g *graph) symbol(node record.Node) record.Symbol {
	f := g.file(node.Path)
	if i, ok := f.byID[node.ID]; ok {
		return f.symbols[i]
	}
	return record.Symbol{}
}

// addSources adds to paths the files that have the key among their edges.
func (g *graph) addSources(paths map[string]bool, field segment.Field, key string) {
	for _, layer := range g.snapshot.Edges {
		for file := range layer.Lookup(field, key).All() {
			if layer.Live(file) {
				paths[layer.Path(file)] = true
			}
		}
	}
}

// neighbors returns what is one step from any of the nodes. A file stands for
// everything in it, so edges within it lead nowhere.
func (g *graph) neighbors(nodes []record.Node, direction record.Direction) []record.Neighbor {
	ids, wholeFiles, paths := map[string]bool{}, map[string]bool{}, map[string]bool{}
	found := collector{}
	for _, node := range nodes {
		ids[node.ID], wholeFiles[node.Path] = true, wholeFiles[node.Path] || node.Kind == record.KindFile
		switch {
		case direction == record.Outward:
			paths[node.Path] = true
		case node.Kind == record.KindFile:
			g.addSources(paths, segment.FieldToFile, node.Path)
		default:
			g.addSources(paths, segment.FieldToNode, segment.NodeKey(node.Path, node.ID))
		}
		g.addNesting(found, node, direction)
	}
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		for _, edge := range g.linksOf(path).edges {
			near, nearPath, far, farPath := edge.Target, edge.TargetPath, edge.Source, edge.Path
			if direction == record.Outward {
				near, nearPath, far, farPath = far, farPath, near, nearPath
			}
			if wholeFiles[nearPath] && farPath == nearPath || !wholeFiles[nearPath] && !ids[near] {
				continue
			}
			if node, ok := g.node(farPath, far); ok {
				found.add(record.Neighbor{
					Node: node, Relation: edge.Relation, Direction: direction, Via: near, Evidence: edge.Evidence, Confidence: edge.Confidence,
				}, edge.Line)
			}
		}
	}
	return found.sorted()
}

func (g *graph) addNesting(found collector, node record.Node, direction record.Direction) {
	f := g.file(node.Path)
	add := func(other record.Node) {
		found.add(record.Neighbor{Node: other, Relation: record.Contains, Direction: direction, Via: node.ID}, 0)
	}
	if direction == record.Inward {
		if parent, ok := g.node(node.Path, cmp.Or(g.symbol(node).Parent, f.head.ID)); ok && parent.ID != node.ID {
			add(parent)
		}
		return
	}
	for _, symbol := range f.symbols {
		if cmp.Or(symbol.Parent, f.head.ID) == node.ID {
			add(f.nodeOf(symbol))
		}
	}
}

// collector keeps one neighbor for each node and relation, with the lines of all its edges.
type collector map[[2]string]*record.Neighbor

func (c collector) add(neighbor record.Neighbor, line int) {
	key := [2]string{neighbor.ID, string(neighbor.Relation)}
	if c[key] == nil {
		c[key] = &neighbor
	}
	if line > 0 {
		c[key].At = append(c[key].At, line)
	}
}

// byWeight orders relations by how much they say about what a change would break.
var byWeight = []record.Relation{record.Calls, record.Inherits, record.Implements, record.References, record.Imports, record.Contains}

func (c collector) sorted() []record.Neighbor {
	var all []record.Neighbor
	for _, neighbor := range c {
		slices.Sort(neighbor.At)
		neighbor.At = slices.Compact(neighbor.At)
		all = append(all, *neighbor)
	}
	slices.SortFunc(all, func(a, b record.Neighbor) int {
		return cmp.Or(slices.Index(byWeight, a.Relation)-slices.Index(byWeight, b.Relation),
			inReadingOrder(a.Node, b.Node), cmp.Compare(a.Relation, b.Relation))
	})
	return all
}

// inReadingOrder puts tests last.
func inReadingOrder(a, b record.Node) int {
	if a.Test != b.Test {
		if a.Test {
			return 1
		}
		return -1
	}
	return cmp.Or(strings.Compare(a.Path, b.Path), a.Lines.First()-b.Lines.First(), strings.Compare(a.ID, b.ID))
}
