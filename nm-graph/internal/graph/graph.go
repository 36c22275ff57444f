// Package graph holds a whole project's graph in memory, compactly, for the
// analyses that need all of it at once.
package graph

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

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
	// Nameless leaves out the nodes' ids and labels, which take most of the memory.
	Nameless bool

	files map[string]*content
	// numbers stand in for node ids, by their hashes. Edges may come before their nodes.
	numbers map[uint64]int32
	edges   []Edge
}

type content struct {
	file    record.File
	number  int32
	symbols []symbol
}

type symbol struct {
	number, parent, line int32
	names                *names
}

type names struct {
	id, label string
}

// Add takes in a file, symbol or edge record, and reports whether the line was one.
func (b *Builder) Add(line stream.Line) (bool, error) {
	if b.files == nil {
		b.files, b.numbers = map[string]*content{}, map[uint64]int32{}
	}
	switch line.Type {
	case record.TypeFile:
		file, err := stream.Decode[record.File](line)
		b.files[file.Path] = &content{file: file, number: b.number(FileID(file))}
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
	kept := symbol{number: b.number(s.ID), parent: b.number(s.Parent), line: int32(s.Lines.First())}
	if !b.Nameless {
		kept.names = &names{s.ID, s.Label()}
	}
	file.symbols = append(file.symbols, kept)
	return nil
}

func (b *Builder) number(id string) int32 {
	hash := xxh3.HashString(id)
	number, ok := b.numbers[hash]
	if !ok {
		number = int32(len(b.numbers))
		b.numbers[hash] = number
	}
	return number
}

// Graph returns what was added, less the edges to or from unknown nodes. It empties the builder.
func (b *Builder) Graph() *Graph {
	files := make([]*content, 0, len(b.files))
	for _, file := range b.files {
		files = append(files, file)
	}
	slices.SortFunc(files, func(a, b *content) int { return strings.Compare(a.file.Path, b.file.Path) })
	nodeOf := slices.Repeat([]int32{-1}, len(b.numbers))
	g, edges := &Graph{Nodes: make([]Node, 0, len(nodeOf)), Edges: b.edges[:0]}, b.edges
	*b = Builder{}
	for _, file := range files {
		g.addFile(file, nodeOf)
	}
	for _, edge := range edges {
		if edge.Source, edge.Target = nodeOf[edge.Source], nodeOf[edge.Target]; edge.Source >= 0 && edge.Target >= 0 {
			g.Edges = append(g.Edges, edge)
		}
	}
	slices.SortFunc(g.Edges, func(a, b Edge) int {
		return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Target, b.Target), cmp.Compare(a.Confidence, b.Confidence))
	})
	return g
}

func (g *Graph) addFile(c *content, nodeOf []int32) {
	file, own := len(g.Files), len(g.Nodes)
	g.Files = append(g.Files, File{Path: c.file.Path, Kind: c.file.Kind, Role: c.file.Role, Size: 1 + len(c.symbols)})
	g.Nodes = append(g.Nodes, Node{ID: FileID(c.file), Label: path.Base(c.file.Path), Line: 1, File: file, Parent: -1})
	nodeOf[c.number] = int32(own)
	for _, s := range c.symbols {
		node := Node{Line: int(s.line), File: file, Parent: max(int(nodeOf[s.parent]), own)}
		if s.names != nil {
			node.ID, node.Label = s.names.id, s.names.label
		}
		nodeOf[s.number], g.Nodes = int32(len(g.Nodes)), append(g.Nodes, node)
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
