package extract

import (
	"slices"

	"neuralmind/nm-graph/internal/classify"
	"neuralmind/nm-graph/internal/outline"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/schema/record"
)

// Code is a version of a source file, parsed.
type Code struct {
	*outline.Outline
	Text     source.Text
	Language string
	Role     record.Role
}

// ReadCode returns nil for a file that is not code, or that a build would leave out.
func ReadCode(path string, data []byte) *Code {
	decoded, ok := source.Decode(data)
	format := classify.FormatOf(path, decoded)
	if !ok || format.Kind != record.FileCode || classify.SkipByName(path) != nil || classify.SkipByText(format, decoded) != nil {
		return nil
	}
	text := source.NewText(decoded)
	found, err := outlineOf(record.File{Path: path, Language: format.Language}, text)
	if err != nil {
		return nil
	}
	return &Code{Outline: found, Text: text, Language: format.Language, Role: classify.RoleOf(path, format, decoded)}
}

// Definitions returns the sorted names of the functions, types and constants that a version
// of a file offers to others, and whether all of it could be parsed.
func Definitions(path string, data []byte) (names []string, whole bool) {
	code := ReadCode(path, data)
	if code == nil {
		return nil, false
	}
	for _, symbol := range code.Symbols {
		local := symbol.Within != nil && (symbol.Within.Kind.IsCallable() || symbol.Within.Kind == record.KindTest)
		if !local && (symbol.Kind.IsCallable() || symbol.Kind.IsType() || symbol.Kind == record.KindConstant) {
			names = append(names, symbol.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names), len(code.Unread) == 0
}
