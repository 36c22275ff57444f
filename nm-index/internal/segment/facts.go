package segment

import (
	"strings"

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

// A file's facts are its card's text, then each symbol. A symbol's name is written
// once, and cut out of its id, qualified name and signature. What comes before it
// in the first two is written as what it adds to the same of the symbol before.
func appendFacts(dst []byte, content Content) []byte {
	dst = appendStrings(dst, content.Card.Text)
	var idStart, qualifiedStart string
	line := 0
	for _, s := range content.Symbols {
		dst = appendStrings(dst, s.Name)
		dst, idStart = appendAround(dst, idStart, s.ID, strings.ToLower(s.Name))
		dst, qualifiedStart = appendAround(dst, qualifiedStart, s.Qualified, s.Name)
		dst = appendStrings(appendAfter(dst, s.ID, s.Parent), string(s.Kind))
		dst, _ = appendAround(dst, "", s.Signature, s.Name)
		dst = appendStep(appendStrings(dst, s.Doc), s.Lines.First()-line)
		above := 0 // one more than the comment's lines
		if s.DocLine > 0 {
			above = s.Lines.First() - s.DocLine + 1
		}
		dst, line = appendInt(appendInt(dst, above), s.Lines.Len()), s.Lines.Last()
	}
	return dst
}

func readSymbols(c cursor, path string, rows []SymbolRow) []record.Symbol {
	c.bytes() // the card
	symbols := make([]record.Symbol, len(rows))
	var idStart, qualifiedStart string
	line := 0
	for i, row := range rows {
		s := &symbols[i]
		s.Path, s.Name = path, c.string()
		s.ID, idStart = c.around(idStart, strings.ToLower(s.Name))
		s.Qualified, qualifiedStart = c.around(qualifiedStart, s.Name)
		s.Parent, s.Kind = c.after(s.ID), record.SymbolKind(c.string())
		s.Signature, _ = c.around("", s.Name)
		s.Doc = c.string()
		first := line + c.step()
		if above := c.int(); above > 0 {
			s.DocLine = first - above + 1
		}
		line = first + c.int() - 1
		s.Lines = record.Span{first, line}
		s.Test, s.Declaration = row.Flags&SymbolTest != 0, row.Flags&SymbolDeclaration != 0
	}
	return symbols
}
