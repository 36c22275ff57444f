// Package graph holds a whole project's graph in memory, compactly, for the
// analyses that need all of it at once.
package graph

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/nodeid"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Graph is a project's files, symbols and edges. Its order does not depend on
// the order that the files came in.
type Graph struct {
	// Files are sorted by path. Nodes has each file's own node, followed by its symbols.
	Files []File
	Nodes []Node
	Edges []Edge
}

// File is a file, with the number of its nodes: its own and its symbols'.
type File struct {
	Path string
	Kind record.FileKind
	Role record.Role
	Size int
}

// Node is a file or a symbol.
type Node struct {
	ID, Label string
	Line      int
	// File is a place in Files, and Parent one in Nodes, or -1 for a file.
	File, Parent int
}

// Edge joins two places in Nodes.
type Edge struct {
	Source, Target int32
	Confidence     float32
}

// IsOwnCode reports whether the file is part of the program itself, unlike tests and documents.
func (f File) IsOwnCode() bool {
	return f.Role == "" && (f.Kind == record.FileCode || f.Kind == "")
}

// Place locates a node.
func (g *Graph) Place(node int) record.Place {
	n := g.Nodes[node]
	return record.Place{NodeID: n.ID, NodeName: n.Label, Path: g.Files[n.File].Path, Line: n.Line}
}

// Builder gathers a graph from records. The zero value is ready to use.
type Builder struct {
	files map[string]*content
	// numbers stand in for node ids in edges, which may come before their nodes.
	numbers map[string]int32
	edges   []Edge
}

type content struct {
	file    record.File
	symbols []symbol
}

type symbol struct {
	id, parent, label string
	line              int
}

// Add takes in a file, symbol or edge record, and reports whether the line was one.
func (b *Builder) Add(line stream.Line) (bool, error) {
	if b.files == nil {
		b.files, b.numbers = map[string]*content{}, map[string]int32{}
	}
	switch line.Type {
	case record.TypeFile:
		file, err := stream.Decode[record.File](line)
		b.files[file.Path] = &content{file: file}
		return true, err
	case record.TypeSymbol:
		return true, b.addSymbol(line)
	case record.TypeEdge:
		edge, err := stream.Decode[record.Edge](line)
		b.edges = append(b.edges, Edge{b.number(edge.Source), b.number(edge.Target), float32(edge.Confidence)})
		return true, err
	}
	return false, nil
}

func (b *Builder) addSymbol(line stream.Line) error {
	s, err := stream.Decode[record.Symbol](line)
	if err != nil {
		return err
	}
	file := b.files[s.Path]
	if file == nil {
		return Orphan(line, s)
	}
	file.symbols = append(file.symbols, symbol{s.ID, s.Parent, s.Label(), s.Lines.First()})
	return nil
}

func (b *Builder) number(id string) int32 {
	number, ok := b.numbers[id]
	if !ok {
		number = int32(len(b.numbers))
		b.numbers[strings.Clone(id)] = number // the id would keep its whole line alive
	}
	return number
}

// Graph returns what was added, less the edges to or from unknown nodes.
func (b *Builder) Graph() *Graph {
	files := make([]*content, 0, len(b.files))
	for _, file := range b.files {
		files = append(files, file)
	}
	slices.SortFunc(files, func(a, b *content) int { return strings.Compare(a.file.Path, b.file.Path) })
	g, places := new(Graph), map[string]int{}
	for _, file := range files {
		g.addFile(file, places)
	}
	nodeOf := slices.Repeat([]int32{-1}, len(b.numbers))
	for id, number := range b.numbers {
		if place, ok := places[id]; ok {
			nodeOf[number] = int32(place)
		}
	}
	for _, edge := range b.edges {
		if edge.Source, edge.Target = nodeOf[edge.Source], nodeOf[edge.Target]; edge.Source >= 0 && edge.Target >= 0 {
			g.Edges = append(g.Edges, edge)
		}
	}
	slices.SortFunc(g.Edges, func(a, b Edge) int {
		return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Target, b.Target), cmp.Compare(a.Confidence, b.Confidence))
	})
	return g
}

func (g *Graph) addFile(c *content, places map[string]int) {
	file, own, id := len(g.Files), len(g.Nodes), FileID(c.file)
	g.Files = append(g.Files, File{Path: c.file.Path, Kind: c.file.Kind, Role: c.file.Role, Size: 1 + len(c.symbols)})
	g.Nodes, places[id] = append(g.Nodes, Node{ID: id, Label: path.Base(c.file.Path), Line: 1, File: file, Parent: -1}), own
	for _, s := range c.symbols {
		parent := max(places[s.parent], own)
		places[s.id] = len(g.Nodes)
		g.Nodes = append(g.Nodes, Node{ID: s.id, Label: s.label, Line: s.line, File: file, Parent: parent})
	}
}

// FileID returns a file's node id, which a record typed by hand may lack.
func FileID(file record.File) string {
	if file.ID != "" {
		return file.ID
	}
	return nodeid.File(file.Path)
}

// Orphan is the error for a symbol whose file was never named.
func Orphan(line stream.Line, symbol record.Symbol) error {
	return line.Errorf("the symbol %q comes before any file record for %q; filter by path to drop a file", symbol.Name, symbol.Path)
}
