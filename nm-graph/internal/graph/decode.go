package graph

import (
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// DecodeEdge is [stream.Decode] without its cost.
func DecodeEdge(line stream.Line) (record.Edge, error) { return decode(line, setEdge) }

// DecodeSymbol is [stream.Decode] without its cost.
func DecodeSymbol(line stream.Line) (record.Symbol, error) { return decode(line, setSymbol) }

// decode avoids reflection for the records that make up nearly all of a graph.
// It leaves a line with anything that set refuses, errors included, to [stream.Decode].
func decode[R any](line stream.Line, set func(r *R, key string, value gjson.Result) bool) (r R, err error) {
	text := string(line.Raw)
	usual := gjson.Valid(text)
	gjson.Parse(text).ForEach(func(key, value gjson.Result) bool {
		usual = usual && (key.Str == "type" || set(&r, key.Str, value))
		return usual
	})
	if !usual {
		return stream.Decode[R](line)
	}
	return r, nil
}

func setEdge(edge *record.Edge, key string, value gjson.Result) bool {
	switch key {
	case "line":
		return setInt(&edge.Line, value.Raw)
	case "confidence":
		edge.Confidence = value.Num
		return value.Type == gjson.Number
	case "path":
		edge.Path = value.Str
	case "relation":
		edge.Relation = record.Relation(value.Str)
	case "source":
		edge.Source = value.Str
	case "target":
		edge.Target = value.Str
	case "target_path":
		edge.TargetPath = value.Str
	case "evidence":
		edge.Evidence = value.Str
	default:
		return false
	}
	return value.Type == gjson.String
}

func setSymbol(symbol *record.Symbol, key string, value gjson.Result) bool {
	switch key {
	case "lines":
		first, last, _ := strings.Cut(value.Raw, ",")
		return setInt(&symbol.Lines[0], strings.TrimPrefix(first, "[")) && setInt(&symbol.Lines[1], strings.TrimSuffix(last, "]"))
	case "doc_line":
		return setInt(&symbol.DocLine, value.Raw)
	case "path":
		symbol.Path = value.Str
	case "id":
		symbol.ID = value.Str
	case "kind":
		symbol.Kind = record.SymbolKind(value.Str)
	case "name":
		symbol.Name = value.Str
	case "qualified":
		symbol.Qualified = value.Str
	case "parent":
		symbol.Parent = value.Str
	case "signature":
		symbol.Signature = value.Str
	case "doc":
		symbol.Doc = value.Str
	default:
		return false
	}
	return value.Type == gjson.String
}

func setInt(field *int, digits string) bool {
	number, err := strconv.Atoi(digits)
	*field = number
	return err == nil
}

// Orphan is the error for a symbol whose file was never named.
func Orphan(line stream.Line, symbol record.Symbol) error {
	return line.Errorf("the symbol %q comes before any file record for %q; filter by path to drop a file", symbol.Name, symbol.Path)
}
