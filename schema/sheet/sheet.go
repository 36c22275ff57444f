// Package sheet writes CSV that is safe to open in a spreadsheet: no cell is run as a formula.
package sheet

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"
	"unicode"
)

// byteOrderMark makes Excel read the file as UTF-8, and not in the system's code page.
const byteOrderMark = "\uFEFF"

// formulaSigns start a formula. East Asian editions of Excel take the wide and small forms too.
const formulaSigns = "=+-@＝＋－＠﹦﹢﹣﹫"

// Write writes a header and rows as UTF-8 with a byte-order mark. Every cell goes through Cell.
func Write(w io.Writer, header []string, rows [][]string) error {
	if _, err := io.WriteString(w, byteOrderMark); err != nil {
		return err
	}
	safe := make([][]string, 0, 1+len(rows))
	for _, row := range append([][]string{header}, rows...) {
		cells := make([]string, len(row))
		for i, text := range row {
			cells[i] = Cell(text)
		}
		safe = append(safe, cells)
	}
	return csv.NewWriter(w).WriteAll(safe)
}

// Cell puts an apostrophe before text that a spreadsheet might run. A number stays a number.
func Cell(text string) string {
	text = strings.ToValidUTF8(text, "\uFFFD")
	if strings.IndexAny(text, "\t\r\n") == 0 || startsFormula(text) && !isNumber(text) {
		return "'" + text
	}
	return text
}

func startsFormula(text string) bool {
	visible := strings.TrimLeftFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Cf) })
	return strings.IndexAny(visible, formulaSigns) == 0
}

// isNumber is true of a signed decimal such as -1.5 or +2e-3, and not of -Inf or -0x1.
func isNumber(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return err == nil && strings.Trim(text, "0123456789+-.eE") == ""
}
