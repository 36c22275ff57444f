package markdown

import (
	"testing"
	"unicode/utf8"

	"neuralmind/nm-graph/internal/source"
	"neuralmind/schema/record"
)

func FuzzSectionsNestInsideTheDocument(f *testing.F) {
	f.Add([]byte("---\ntitle: x\n---\n# The *Shop*\n\nSells [things](x).\n\n```sh\n# no\n```\n### `add` ![a](b)\n\nNext\n====\n"))
	f.Add([]byte("+++\na = 1\n\n## Café <b>é</b> ##\r\n> # quoted\r\n\t- item\n~~~\nopen"))
	f.Fuzz(func(t *testing.T, data []byte) {
		decoded, ok := source.Decode(data)
		if !ok || decoded == "" {
			return
		}
		text, previous := source.NewText(decoded), 0
		for _, s := range Outline(text).Symbols {
			around := record.Span{1, text.Count()}
			if s.Within != nil {
				around = s.Within.Lines
			}
			if s.Name == "" || !utf8.ValidString(s.Name+s.Doc) || s.Lines.First() <= previous || s.Lines.Len() < 1 || !around.Contains(s.Lines) {
				t.Fatalf("got %+v in %v, after line %d", s.Symbol, around, previous)
			}
			previous = s.Lines.First()
		}
	})
}
