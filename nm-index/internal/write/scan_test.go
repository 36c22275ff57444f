package write

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

const awkward = "say \"é\\\"\r\n\t\\"

func TestScanningAgreesWithTheStandardDecoder(t *testing.T) {
	agrees(t, symbolField, record.Symbol{
		Path: "a.py", ID: "a__f", Kind: record.KindMethod, Name: "f", Qualified: "A.f", Parent: "a", Lines: record.Span{10, 20},
		DocLine: 9, Test: true, Declaration: true, Signature: awkward, Doc: `"`,
	})
	agrees(t, chunkField, record.Chunk{Path: "a.py", Lines: record.Span{1, 2}, Embedding: record.Embedding{Embed: true}, Text: awkward})
	agrees(t, edgeField, record.Edge{
		Path: "a.py", Line: 30, Relation: record.Calls, Source: "a", Target: "b", TargetPath: "b.py", Evidence: "import", Confidence: 0.95,
	})
}

// agrees checks that a record is scanned, and that a garbled one is either read rightly or left alone.
func agrees[T record.Record](t *testing.T, field func(*scanner, string, *T), want T) {
	line, _ := stream.Append(nil, want)
	line = line[:len(line)-1]
	var s scanner
	if got, ok := scan(&s, line, field); !ok || !reflect.DeepEqual(got, want) {
		t.Fatalf("%s: got %+v, scanned: %v", line, got, ok)
	}
	const noise = "\"\\{}[],:.-0 1enu\xff"
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		garbled := slices.Clone(line)
		for range 1 + random.IntN(2) {
			at := random.IntN(len(garbled))
			garbled = slices.Replace(garbled, at, at+random.IntN(2), []byte(noise[random.IntN(len(noise)):][:random.IntN(2)])...)
		}
		var decoded T
		if got, ok := scan(&s, garbled, field); ok && (json.Unmarshal(garbled, &decoded) != nil || !reflect.DeepEqual(got, decoded)) {
			t.Fatalf("%s: got %+v, want %+v", garbled, got, decoded)
		}
	}
}
