package source

import (
	"slices"
	"strings"
)

// Text is decoded text that can be addressed by line, counting from 1.
type Text struct {
	All string
	// starts holds the offset of each line, and then the length of All.
	starts []int
}

// NewText finds the lines of text.
func NewText(text string) Text {
	starts := make([]int, 1, strings.Count(text, "\n")+2)
	for line := range strings.Lines(text) {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	return Text{text, starts}
}

// Count is the number of lines.
func (t Text) Count() int { return len(t.starts) - 1 }

// Start is the offset at which a line starts. The line after the last starts at the end.
func (t Text) Start(line int) int { return t.starts[line-1] }

// Lines returns the lines from first to last, with their line feeds.
func (t Text) Lines(first, last int) string { return t.All[t.starts[first-1]:t.starts[last]] }

// Line returns one line without the space around it.
func (t Text) Line(line int) string { return strings.TrimSpace(t.Lines(line, line)) }

// Indent is the number of spaces and tabs that open a line.
func (t Text) Indent(line int) int {
	text := t.Lines(line, line)
	return len(text) - len(strings.TrimLeft(text, " \t"))
}

// LineAt returns the line that holds an offset.
func (t Text) LineAt(offset int) int {
	next, _ := slices.BinarySearch(t.starts, offset+1)
	return min(next, t.Count())
}

// Through is the length of text up to the end of the first closer after from, or all of it.
func Through(text string, from int, closer string) int {
	if at := strings.Index(text[from:], closer); at >= 0 {
		return from + at + len(closer)
	}
	return len(text)
}
