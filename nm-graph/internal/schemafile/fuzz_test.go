package schemafile

import (
	"testing"

	"neuralmind/nm-graph/internal/source"
	"neuralmind/schema/record"
)

func checkSymbols(t *testing.T, file record.File, text source.Text) {
	found, _ := Outline(file, text) // a file that is refused has no symbols
	ids := map[string]bool{}
	for _, s := range found.Symbols {
		if ids[s.ID] || s.Name == "" || s.Lines.Len() < 1 || !(record.Span{1, text.Count()}).Contains(s.Lines) {
			t.Fatalf("%s: %+v in\n%s", file.Language, s.Symbol, text.All)
		}
		ids[s.ID] = true
	}
}

func FuzzSymbolsAreNamedAndLieInTheFile(f *testing.F) {
	eachSample(f, func(_, text string, _ record.File) { f.Add([]byte(text)) })
	f.Add([]byte("CREATE TABLE \" \" (a int);\nCREATE CAST (a AS b);"))
	f.Add([]byte(`{"definitions": {" ": {}, "a": {}}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if text, ok := source.Decode(data); ok && text != "" {
			for _, language := range []string{"openapi", "sql", "protobuf"} {
				checkSymbols(t, record.File{ID: "f", Language: language}, source.NewText(text))
			}
		}
	})
}
