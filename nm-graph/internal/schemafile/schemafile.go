// Package schemafile outlines the files that describe data and interfaces:
// OpenAPI, AsyncAPI, SQL and protobuf.
package schemafile

import (
	"strconv"

	"neuralmind/nm-graph/internal/nodeid"
	"neuralmind/nm-graph/internal/outline"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/schema/record"
)

const (
	longestName      = 200
	longestSignature = 300
	longestDoc       = 400
)

var parsers = map[string]func(*builder) error{
	"openapi": readAPI, "asyncapi": readAPI, "sql": readSQL, "protobuf": readProtobuf,
}

// Reads reports whether [Outline] knows a language.
func Reads(language string) bool { return parsers[language] != nil }

// Outline returns a file's definitions, with their ids.
func Outline(file record.File, text source.Text) (*outline.Outline, error) {
	b := &builder{fileID: file.ID, text: text, claims: map[string]int{}}
	return &b.Outline, parsers[file.Language](b)
}

type builder struct {
	outline.Outline
	fileID string
	text   source.Text
	claims map[string]int
}

// add appends a symbol, unless its name is blank. Its id is made of tag and name, as in the Python NeuralMind.
func (b *builder) add(tag string, s record.Symbol, within *outline.Symbol) *outline.Symbol {
	s.Name, s.Qualified = outline.OneLine(s.Name, longestName), outline.OneLine(s.Qualified, 2*longestName)
	if s.Name == "" {
		return nil
	}
	s.Signature, s.Doc = outline.OneLine(s.Signature, longestSignature), outline.OneLine(s.Doc, longestDoc)
	if s.Qualified == "" {
		s.Qualified = s.Name
	}
	if within != nil {
		s.Parent, s.Qualified = within.ID, within.Qualified+"."+s.Name
	}
	s.ID = b.fileID + "__" + nodeid.Slug(tag+" "+s.Name)
	if b.claims[s.ID]++; b.claims[s.ID] > 1 {
		namesake := s.ID + "#" + s.Qualified
		b.claims[namesake]++
		s.ID += "_" + nodeid.Digest(s.Qualified+"#"+strconv.Itoa(b.claims[namesake]))
	}
	symbol := &outline.Symbol{Symbol: s, Within: within}
	b.Symbols = append(b.Symbols, symbol)
	return symbol
}
