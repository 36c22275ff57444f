package graph

import (
	"reflect"
	"testing"

	"neuralmind/schema/stream"
)

func agrees[R any](t *testing.T, fast func(stream.Line) (R, error), lines ...string) {
	for _, text := range lines {
		line := stream.Line{Raw: []byte(text)}
		got, gotErr := fast(line)
		want, wantErr := stream.Decode[R](line)
		if !reflect.DeepEqual(got, want) || (gotErr == nil) != (wantErr == nil) {
			t.Errorf("%s: got %+v, %v; want %+v, %v", text, got, gotErr, want, wantErr)
		}
	}
}

func TestFastDecodingAgreesWithTheStandardOne(t *testing.T) {
	agrees(t, DecodeEdge,
		`{"type":"edge","path":"a\"\u00e9.py","line":3,"relation":"calls","source":"s","target":"t","target_path":"b","evidence":"e","confidence":0.5}`,
		`{"line":1.5}`, `{"line":"3"}`, `{"source":7}`, `{"source":null,"new":1}`, `{"source":"a",}`, `{"confidence":"high"}`)
	agrees(t, DecodeSymbol,
		`{"type":"symbol","path":"p","id":"i","kind":"class","name":"n","qualified":"q","parent":"o","lines":[2,30],"doc_line":1,"signature":"s\n","doc":"d"}`,
		`{"lines":[ 1, 2 ],"test":true}`, `{"lines":[1]}`, `{"lines":[1,2,3]}`, `{"lines":"1,2"}`, `{"lines":7}`)
}
