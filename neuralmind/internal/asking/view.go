package asking

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/record"
)

func (v Envelope) Text(w *strings.Builder) {
	switch {
	case v.Mode == modeConfirm:
		fmt.Fprintf(w, "Not run yet: %s\nTo run it, ask again within %d s with --confirm %s\n", escapeBreaks(v.Error), v.TTL, v.Token)
	case v.answer == nil:
		fmt.Fprintf(w, "Refused: %s\n", escapeBreaks(v.Error))
	default:
		writeAnswer(w, *v.answer)
		w.WriteByte('\n')
	}
	if v.Reading != "" {
		fmt.Fprintf(w, "Read as: %s\n", escapeBreaks(v.Reading))
	}
	for _, note := range v.Notes {
		fmt.Fprintf(w, "Note: %s\n", escapeBreaks(note))
	}
	if len(v.Nearest) > 0 {
		w.WriteString("\nQuestions like these can be answered:\n")
		indented(w, v.Nearest)
	}
}

func indented(w *strings.Builder, lines []string) {
	for _, line := range lines {
		fmt.Fprintf(w, "  %s\n", escapeBreaks(line))
	}
}

func writeAnswer(w *strings.Builder, a record.Answer) {
	switch {
	case len(a.Rows) == 0:
		w.WriteString("None.\n")
	case len(a.Rows) == 1 && len(a.Rows[0]) == 1:
		fmt.Fprintln(w, cellText(a.Rows[0][0]))
	default:
		writeTable(w, a.Columns, a.Rows)
	}
	if a.Total > len(a.Rows) {
		fmt.Fprintf(w, "and %s more, of %s\n", command.Count(a.Total-len(a.Rows)), command.Count(a.Total))
	}
}

// writeTable aligns numbers on the right, and the rest on the left.
func writeTable(w *strings.Builder, columns []string, rows [][]any) {
	lines := make([]string, 1+len(rows))
	for c, name := range columns {
		texts, widest, numeric := []string{escapeBreaks(name)}, widthOf(escapeBreaks(name)), true
		for _, row := range rows {
			var cell any
			if c < len(row) {
				cell = row[c]
			}
			texts, numeric = append(texts, cellText(cell)), numeric && (cell == nil || isNumber(cell))
			widest = max(widest, widthOf(cellText(cell)))
		}
		for i, text := range texts {
			padding := strings.Repeat(" ", widest-widthOf(text))
			if numeric {
				lines[i] += padding + text + "  "
			} else {
				lines[i] += text + padding + "  "
			}
		}
	}
	for _, line := range lines {
		fmt.Fprintln(w, strings.TrimRight(line, " "))
	}
}

func isNumber(cell any) bool {
	switch cell.(type) {
	case json.Number, int, int64, float64:
		return true
	}
	return false
}

func cellText(cell any) string {
	switch cell := cell.(type) {
	case nil:
		return "(none)"
	case string:
		return escapeBreaks(cell)
	}
	return encoded(cell)
}

// escapeBreaks keeps a text from passing for another row or column.
func escapeBreaks(text string) string {
	return strings.NewReplacer("\r\n", `\n`, "\n", `\n`, "\t", " ").Replace(text)
}

// widthOf counts a terminal's cells.
func widthOf(text string) (cells int) {
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.Is(unicode.Mn, r):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			cells += 2
		default:
			cells++
		}
	}
	return cells
}
