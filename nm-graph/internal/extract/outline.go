package extract

import (
	"neuralmind/nm-graph/internal/outline"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/schema/record"
)

// Symbols returns what a text in the given language defines, or nothing if it cannot be parsed.
func Symbols(path, language string, text source.Text) []*outline.Symbol {
	found, err := outlineOf(record.File{Path: path, Language: language}, text)
	if err != nil {
		return nil
	}
	return found.Symbols
}
