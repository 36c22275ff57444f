package graph

import (
	"fmt"

	"github.com/tidwall/gjson"

	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// DecodeEdge is [stream.Decode] without reflection, because most lines of a graph
// are edges. It leaves anything unusual, errors included, to that function.
func DecodeEdge(line stream.Line) (edge record.Edge, err error) {
	text := string(line.Raw)
	usual := gjson.Valid(text)
	gjson.Parse(text).ForEach(func(key, value gjson.Result) bool {
		usual = usual && setField(&edge, key.Str, value)
		return usual
	})
	if !usual {
		return stream.Decode[record.Edge](line)
	}
	return edge, nil
}

func setField(edge *record.Edge, key string, value gjson.Result) bool {
	switch key {
	case "line":
		edge.Line = int(value.Num)
		return value.Type == gjson.Number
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
		return key == "type"
	}
	return value.Type == gjson.String
}

// Orphan is the error for a symbol whose file was never named.
func Orphan(symbol record.Symbol) error {
	return fmt.Errorf("the symbol %q comes before any file record for %q; filter by path to drop a file", symbol.Name, symbol.Path)
}
