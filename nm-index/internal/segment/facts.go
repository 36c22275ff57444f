package segment

import (
	"math"

	"neuralmind/schema/record"
)

// Head is what the index remembers of a file apart from its content.
type Head struct {
	record.File
	// Skipped and Remedy are set for a file that was left out.
	Skipped, Remedy string
}

// Content is a file with everything that was extracted from it.
type Content struct {
	Head
	Card    record.Card
	Symbols []record.Symbol
	Chunks  []record.Chunk
}

func appendHead(dst []byte, h Head) []byte {
	dst = appendStrings(dst, h.Path, h.ID, h.Stat, h.Hash, h.Extractor, h.Skipped, h.Remedy,
		h.Language, string(h.Kind), string(h.Role), h.Package)
	return appendInt(dst, int(h.Size))
}

func readHead(c cursor) Head {
	var h Head
	for _, field := range []*string{&h.Path, &h.ID, &h.Stat, &h.Hash, &h.Extractor, &h.Skipped, &h.Remedy,
		&h.Language, (*string)(&h.Kind), (*string)(&h.Role), &h.Package} {
		*field = c.string()
	}
	h.Size = int64(c.int())
	return h
}

// A file's facts are its card's text, then each symbol. Ids and qualified names
// are written as what they add to those of the symbol before.
func appendFacts(dst []byte, content Content) []byte {
	dst = appendStrings(dst, content.Card.Text)
	var previous record.Symbol
	for _, s := range content.Symbols {
		dst = appendAfter(appendAfter(dst, previous.ID, s.ID), s.ID, s.Parent)
		dst = appendAfter(dst, previous.Qualified, s.Qualified)
		dst = appendStrings(dst, string(s.Kind), s.Name, s.Signature, s.Doc)
		dst = appendInt(appendInt(appendInt(dst, s.Lines.First()), s.Lines.Len()), s.DocLine)
		previous = s
	}
	return dst
}

func readSymbols(c cursor, path string, rows []SymbolRow) []record.Symbol {
	c.bytes() // the card
	symbols := make([]record.Symbol, len(rows))
	var s record.Symbol
	for i, row := range rows {
		s.Path, s.ID = path, c.after(s.ID)
		s.Parent, s.Qualified = c.after(s.ID), c.after(s.Qualified)
		s.Kind, s.Name, s.Signature, s.Doc = record.SymbolKind(c.string()), c.string(), c.string(), c.string()
		first := c.int()
		s.Lines, s.DocLine = record.Span{first, first + c.int() - 1}, c.int()
		s.Test, s.Declaration = row.Flags&SymbolTest != 0, row.Flags&SymbolDeclaration != 0
		symbols[i] = s
	}
	return symbols
}

// confidenceScale is how finely an edge's confidence is kept.
const confidenceScale = 1000

// EdgeList is the edges of one file, encoded as they will be stored: each string
// as what it adds to the same string of the edge before.
type EdgeList struct {
	data     []byte
	previous record.Edge
}

// Add appends an edge.
func (l *EdgeList) Add(e record.Edge) {
	l.data = appendAfter(l.data, l.previous.Source, e.Source)
	l.data = appendAfter(l.data, l.previous.Target, e.Target)
	l.data = appendAfter(l.data, l.previous.TargetPath, e.TargetPath)
	l.data = appendAfter(l.data, string(l.previous.Relation), string(e.Relation))
	l.data = appendAfter(l.data, l.previous.Evidence, e.Evidence)
	l.data = appendInt(appendInt(l.data, e.Line), int(math.Round(e.Confidence*confidenceScale)))
	l.previous = e
}

func readEdges(c cursor, path string) []record.Edge {
	var edges []record.Edge
	for e := (record.Edge{Path: path}); len(c) > 0; edges = append(edges, e) {
		e.Source, e.Target, e.TargetPath = c.after(e.Source), c.after(e.Target), c.after(e.TargetPath)
		e.Relation, e.Evidence = record.Relation(c.after(string(e.Relation))), c.after(e.Evidence)
		e.Line, e.Confidence = c.int(), float64(c.int())/confidenceScale
	}
	return edges
}

// A possible call is stored as an edge with no target path, whose target is the name.
const (
	possibleCall       record.Relation = "possible"
	possibleMemberCall record.Relation = "possible member"
)

// PossibleEdge returns a possible call in the form in which it is stored.
func PossibleEdge(p record.Possible) record.Edge {
	edge := record.Edge{Path: p.Path, Line: p.Line, Relation: possibleCall, Source: p.Source, Target: p.Name}
	if p.Member {
		edge.Relation = possibleMemberCall
	}
	return edge
}

func asPossible(e record.Edge) (record.Possible, bool) {
	member := e.Relation == possibleMemberCall
	return record.Possible{Path: e.Path, Line: e.Line, Source: e.Source, Name: e.Target, Member: member}, member || e.Relation == possibleCall
}
