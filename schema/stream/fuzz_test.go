package stream

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"neuralmind/schema/record"
)

func FuzzUnknownLinesPassThrough(f *testing.F) {
	f.Add(`{"type":"later","n":1.50}` + "\r\n\n" + `{ "a":{"type":"end"}, "type":"x" }`)
	f.Add(`{"type":"a\u0062"}`)
	f.Add(`{"type":"end"}`)
	f.Fuzz(func(t *testing.T, body string) {
		input := `{"type":"stream","version":1}` + "\n" + body + "\n" + `{"type":"end"}` + "\n"
		var got, want bytes.Buffer
		pipe, err := Open(strings.NewReader(input), &got)
		if err != nil {
			t.Fatal(err)
		}
		err = pipe.Each(func(line Line) error {
			var keys map[string]any
			if bytes.Count(line.Raw, []byte("type")) == 1 && utf8.Valid(line.Raw) && json.Unmarshal(line.Raw, &keys) == nil &&
				!strings.ContainsRune(line.Type, utf8.RuneError) && keys["type"] != line.Type {
				t.Errorf("%s has the type %q", line.Raw, line.Type)
			}
			pipe.Pass(line)
			return nil
		})
		if err != nil {
			if !strings.HasPrefix(err.Error(), "input line ") {
				t.Errorf("the error names no line: %v", err)
			}
			return
		}
		for line := range strings.Lines(input) {
			if line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")); line != "" {
				want.WriteString(line + "\n")
			}
		}
		if pipe.Close() != nil || got.String() != want.String() {
			t.Errorf("got %q, want %q", &got, &want)
		}
	})
}

func FuzzTheFastCodecAgreesWithTheStandardOne(f *testing.F) {
	f.Add(`{"path":"a\n<é\u2028\ud83d\ude00","line":-3,"confidence":1e-7,"later":[{"a":null}]}`)
	f.Fuzz(func(t *testing.T, raw string) {
		var want, back record.Edge
		wantErr := json.Unmarshal([]byte(raw), &want)
		got, err := Decode[record.Edge](Line{Raw: []byte(raw)})
		if (err == nil) != (wantErr == nil) || err == nil && got != want {
			t.Fatalf("read %+v, %v; want %+v, %v", got, err, want, wantErr)
		}
		line, err := Append(nil, want)
		if err != nil || json.Unmarshal(line, &back) != nil || back != want || bytes.Count(line, []byte("\n")) != 1 {
			t.Errorf("%+v was written as %s, %v", want, line, err)
		}
	})
}
