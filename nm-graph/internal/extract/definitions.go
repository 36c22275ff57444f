package extract

import (
	"slices"

	"neuralmind/nm-graph/internal/classify"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/schema/record"
)

// Definitions returns the sorted names of the functions, types and constants that a version
// of a file offers to others, and whether all of it could be parsed.
func Definitions(path string, data []byte) (names []string, whole bool) {
	text, ok := source.Decode(data)
	format := classify.FormatOf(path, text)
	if !ok || format.Kind != record.FileCode || classify.SkipByName(path) != nil || classify.SkipByText(format, text) != nil {
		return nil, false
	}
	found, err := outlineOf(record.File{Path: path, Language: format.Language}, source.NewText(text))
	if err != nil {
		return nil, false
	}
	for _, symbol := range found.Symbols {
		local := symbol.Within != nil && (symbol.Within.Kind.IsCallable() || symbol.Within.Kind == record.KindTest)
		if !local && (symbol.Kind.IsCallable() || symbol.Kind.IsType() || symbol.Kind == record.KindConstant) {
			names = append(names, symbol.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names), len(found.Unread) == 0
}
