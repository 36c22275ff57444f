package read

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"neuralmind/nm-index/internal/table/cell"
)

func (f *File) delimited(tabs bool, use func(*Table) error) error {
	head, err := f.head()
	if err != nil {
		return err
	}
	delimiter, err := f.delimiter(head, tabs)
	if err != nil {
		return err
	}
	table := f.grid(f.Name, true, func(use func(Row) error) error {
		return f.text(f.Progress, func(in io.Reader) error { return split(in, delimiter, use) })
	})
	table.PointLikely = delimiter == ","
	return use(table)
}

// declaredDelimiter reads the line by which Excel is told the delimiter.
func declaredDelimiter(line string) (string, bool) {
	rest, ok := strings.CutPrefix(strings.ToLower(strings.TrimPrefix(line, `"`)), "sep=")
	_, size := utf8.DecodeRuneInString(rest)
	return rest[:size], ok && size > 0
}

func (f *File) delimiter(head string, tabs bool) (string, error) {
	switch {
	case f.Delimiter == "tab" || f.Delimiter == `\t`:
		return "\t", nil
	case utf8.RuneCountInString(f.Delimiter) == 1:
		return f.Delimiter, nil
	case f.Delimiter != "":
		return "", fmt.Errorf(`--delimiter takes one character or "tab", not %q`, f.Delimiter)
	}
	if declared, ok := declaredDelimiter(head); ok {
		return declared, nil
	}
	if tabs && strings.Contains(head, "\t") {
		return "\t", nil
	}
	// Commas come last, since they also stand in the numbers and names of files that use another delimiter.
	best, bestFit := ",", 0.0
	for _, candidate := range []string{"\t", ";", "|", ","} {
		if fit := fitOf(head, candidate); fit > bestFit {
			best, bestFit = candidate, fit
		}
	}
	if bestFit == 0 {
		return "\x00", nil // one column
	}
	return best, nil
}

// fitOf is the share of the lines that a delimiter splits into as many cells as a header above them.
func fitOf(head, delimiter string) float64 {
	rows, widths := 0, map[int]int{}
	// The head may end inside a cell, which only cuts the count short.
	_ = split(strings.NewReader(head), delimiter, func(row Row) error {
		if filled(row) == 0 {
			return nil
		}
		width := len(row.Cells)
		stray := func(c Cell) bool { return strings.HasPrefix(c.Text, `"`) || strings.HasSuffix(c.Text, `"`) }
		if rows++; width > 1 && !stray(row.Cells[0]) && (widths[width] > 0 || rows == 1 || !cell.IsNumber(row.Cells[0].Text)) {
			widths[width]++
		}
		return nil
	})
	most := 0
	for _, count := range widths {
		most = max(most, count)
	}
	if most == 0 || most == 1 && rows > 3 {
		return 0
	}
	return float64(most) / float64(rows)
}

// split hands over the rows of delimited text. Unlike encoding/csv, it takes CR line endings,
// padding around quotes and quotes inside cells, and still refuses a quote that is never closed.
func split(in io.Reader, delimiter string, use func(Row) error) error {
	s := splitter{newLineReader(in), delimiter}
	var row Row
	for line, ok := s.next(); ok; line, ok = s.next() {
		if s.number == 1 {
			if _, declared := declaredDelimiter(line); declared {
				continue
			}
		}
		if strings.HasPrefix(line, "<<<<<<< ") { // or both sides would be counted
			return fmt.Errorf("line %d starts a git conflict; keep the rows that you want, and delete its markers", s.number)
		}
		row.Line, row.Cells = s.number, row.Cells[:0]
		for more := true; more; {
			var text string
			var err error
			if text, line, more, err = s.cut(line); err != nil {
				return err
			}
			row.Cells = append(row.Cells, Cell{Text: unwrap(strings.TrimSpace(text))})
		}
		if err := use(row); err != nil {
			return err
		}
	}
	return s.failure()
}

// unwrap undoes ="007", by which exports keep leading zeros from Excel.
func unwrap(text string) string {
	if len(text) > 2 && text[0] == '=' && text[1] == '"' && text[len(text)-1] == '"' {
		return text[2 : len(text)-1]
	}
	return text
}

type splitter struct {
	*lineReader
	delimiter string
}

// cut takes the first cell off a line, and reads on if that is quoted across lines.
func (s splitter) cut(line string) (text, rest string, more bool, err error) {
	rest, quoted := strings.CutPrefix(s.unpad(line), `"`)
	var content strings.Builder
	for opened := s.number; quoted; {
		part, after, closed := strings.Cut(rest, `"`)
		content.WriteString(part)
		switch tail := s.unpad(after); {
		case closed && strings.HasPrefix(after, `"`):
			content.WriteByte('"')
			rest = after[1:]
		case closed && (tail == "" || strings.HasPrefix(tail, s.delimiter)):
			rest, more = strings.CutPrefix(tail, s.delimiter)
			return content.String(), rest, more, nil
		case closed && s.number == opened:
			quoted = false // as in: "Big" Jim
		default:
			content.WriteByte('\n')
			if rest, more = s.next(); closed || !more || content.Len() > maxLine {
				return "", "", false, fmt.Errorf(`line %d opens a quote that is not closed; close it, or write the cell in quotes with "" for each quote inside`, opened)
			}
		}
	}
	text, rest, more = strings.Cut(line, s.delimiter)
	return text, rest, more, nil
}

func (s splitter) unpad(text string) string {
	if s.delimiter == " " {
		return text
	}
	return strings.TrimLeft(text, " ")
}
