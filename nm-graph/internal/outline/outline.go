// Package outline is the structure of one file, whichever parser found it.
package outline

import (
	"strings"
	"unicode/utf8"

	"neuralmind/nm-graph/internal/source"
	"neuralmind/nm-graph/internal/syntax"
	"neuralmind/schema/record"
)

// Outline is what a parser found in a file. Its records have no path yet.
type Outline struct {
	Package string
	// Symbols are in source order, each after its parent.
	Symbols []*Symbol
	Imports []record.Import
	Uses    []record.Usage
	// Prose is the file's first comments or paragraphs, without their marks.
	Prose []string
	// Depth holds, by line, how many constructs run into that line from the one
	// before. It is nil for a file that was not parsed.
	Depth []int
	// Unread holds the lines where syntax errors may have hidden a definition.
	Unread []record.Span
}

// Symbol is a symbol record before it has an id.
type Symbol struct {
	record.Symbol
	Within *Symbol
	// Node is what defines the symbol, in a parsed file.
	Node syntax.Node
	// Part is set where the node is not in the file's own tree.
	Part *Part
	// Receiver is the owner that the definition itself names, as in "Cart::add".
	Receiver string
	// FileScoped leaves the receiver out of the id.
	FileScoped bool
}

// Part is some of a damaged file, parsed again on its own.
type Part struct {
	Text source.Text
	// Above counts the file's lines before it.
	Above int
}

// OneLine joins text into a single line of at most limit bytes, marking a cut.
func OneLine(text string, limit int) string {
	var line strings.Builder
	line.Grow(min(len(text), limit))
	for word := range strings.FieldsSeq(text) {
		if line.Len() > 0 {
			line.WriteByte(' ')
		}
		if line.WriteString(word); line.Len() > limit {
			return cut(line.String(), limit)
		}
	}
	return line.String()
}

func cut(text string, limit int) string {
	const mark = "…"
	end := limit - len(mark)
	for !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end] + mark
}

// SplitLast splits a qualified name such as "a.b.c" into "a.b" and "c".
func SplitLast(qualified, separator string) (owner, name string) {
	if i := strings.LastIndex(qualified, separator); i >= 0 {
		return qualified[:i], qualified[i+len(separator):]
	}
	return "", qualified
}
