package ir

import (
	"bytes"
	"io/fs"
	"testing"

	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

func FuzzRecordsStayInsideTheProject(f *testing.F) {
	f.Add(flawed)
	f.Add(`{"ir_version":1,"nodes":[{"id":"a","source_file":"x\\..\\a","line":3},{"id":"b","source_file":"b","line":-1}],
		"edges":[{"relation":"calls","source":"a","target":"b"},{"relation":"contains","source":"a","target":"a"}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		doc, err := parse("file", []byte(text))
		if err != nil {
			return
		}
		doc.validate()
		var out bytes.Buffer
		writer, files := stream.NewWriter(&out), map[string]bool{}
		if doc.emit(writer); writer.Flush() != nil {
			t.Fatal(writer.Flush())
		}
		reader := stream.NewReader(&out)
		for line, err := reader.Next(); err == nil; line, err = reader.Next() {
			switch s, _ := stream.Decode[record.Symbol](line); line.Type {
			case record.TypeFile:
				files[s.Path] = fs.ValidPath(s.Path)
			case record.TypeSymbol:
				if !files[s.Path] || s.Lines.First() < 1 || s.Lines.Len() < 1 || s.Parent == s.ID {
					t.Errorf("got %s", line.Raw)
				}
			}
		}
	})
}
