// Package scip reads the parts of a SCIP index that edges are made from. It
// decodes the wire format itself, because the generated bindings would slow the
// start of every nm-graph process.
package scip

import (
	"errors"

	"google.golang.org/protobuf/encoding/protowire"
)

// Index is what an indexer found in a project.
type Index struct {
	// Root is the URI of the folder that paths start from.
	Root      string
	Documents []Document
}

// Document is one source file.
type Document struct {
	Path        string
	Encoding    Encoding
	Occurrences []Occurrence
	// Supertypes holds what each symbol extends, implements or overrides.
	Supertypes map[Symbol][]Symbol
}

// Occurrence is a place where a symbol is named.
type Occurrence struct {
	Symbol     Symbol
	Definition bool
	// Line counts from 1. Start and End count from 0, in the document's encoding.
	// A range of several lines is left empty.
	Line, Start, End int
}

// Decode parses a whole index.
func Decode(data []byte) (Index, error) {
	var d decoder
	var index Index
	for f := range d.fields(data) {
		switch f.number {
		case 1: // metadata
			index.Root = string(d.field(f.bytes, 3).bytes)
		case 2:
			index.Documents = append(index.Documents, d.document(f.bytes))
		}
	}
	if d.err == nil && len(index.Documents) == 0 {
		d.err = errors.New("it has no documents")
	}
	return index, d.err
}

// decoder keeps the first error.
type decoder struct{ err error }

func (d *decoder) document(message []byte) Document {
	document := Document{Supertypes: map[Symbol][]Symbol{}}
	for f := range d.fields(message) {
		switch f.number {
		case 1:
			document.Path = string(f.bytes)
		case 2:
			document.Occurrences = append(document.Occurrences, d.occurrence(f.bytes))
		case 3:
			d.information(f.bytes, document.Supertypes)
		case 6:
			document.Encoding = Encoding(f.integer)
		}
	}
	return document
}

func (d *decoder) information(message []byte, supertypes map[Symbol][]Symbol) {
	const symbol, relationships, isImplementation = 1, 4, 3
	for f := range d.fields(message) {
		if f.number == relationships && d.field(f.bytes, isImplementation).integer != 0 {
			subtype := Symbol(d.field(message, symbol).bytes)
			supertypes[subtype] = append(supertypes[subtype], Symbol(d.field(f.bytes, symbol).bytes))
		}
	}
}

func (d *decoder) occurrence(message []byte) (o Occurrence) {
	var listed, typed []int
	for f := range d.fields(message) {
		switch f.number {
		case 1:
			listed = append(listed, d.integers(f)...)
		case 2:
			o.Symbol = Symbol(f.bytes)
		case 3: // roles
			o.Definition = f.integer&1 != 0
		case 8: // on one line
			typed = d.numbered(f.bytes, 3)
		case 9: // on several
			typed = d.numbered(f.bytes, 4)
		}
	}
	at := listed
	if typed != nil {
		at = typed
	}
	if len(at) >= 3 {
		o.Line = at[0] + 1
	}
	if len(at) == 3 || len(at) == 4 && at[0] == at[2] {
		o.Start, o.End = at[1], at[len(at)-1]
	}
	return o
}

type field struct {
	number  protowire.Number
	packed  bool
	bytes   []byte
	integer int
}

func (d *decoder) fields(message []byte) func(func(field) bool) {
	return func(yield func(field) bool) {
		for len(message) > 0 && d.err == nil {
			number, kind, size := protowire.ConsumeField(message)
			if d.err = protowire.ParseError(size); d.err != nil {
				return
			}
			_, _, tagSize := protowire.ConsumeTag(message)
			f := field{number: number, packed: kind == protowire.BytesType}
			if f.packed {
				f.bytes, _ = protowire.ConsumeBytes(message[tagSize:])
			} else if kind == protowire.VarintType {
				value, _ := protowire.ConsumeVarint(message[tagSize:])
				f.integer = int(int32(value))
			}
			if message = message[size:]; !yield(f) {
				return
			}
		}
	}
}

// field returns a message's field, which is zero if absent.
func (d *decoder) field(message []byte, number protowire.Number) field {
	for f := range d.fields(message) {
		if f.number == number {
			return f
		}
	}
	return field{}
}

// numbered returns the integers in a message's first fields.
func (d *decoder) numbered(message []byte, count int) []int {
	values := make([]int, count)
	for i := range values {
		values[i] = d.field(message, protowire.Number(i+1)).integer
	}
	return values
}

// integers reads a repeated field, packed or not.
func (d *decoder) integers(f field) (values []int) {
	if !f.packed {
		return []int{f.integer}
	}
	for data := f.bytes; len(data) > 0; {
		value, size := protowire.ConsumeVarint(data)
		if size < 0 {
			d.err = protowire.ParseError(size)
			return nil
		}
		values, data = append(values, int(int32(value))), data[size:]
	}
	return values
}
