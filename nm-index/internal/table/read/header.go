package read

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"neuralmind/nm-index/internal/table/cell"
)

// headerWithin is how many rows are looked at to find the header.
const headerWithin = 100

func filled(row Row) (count int) {
	for _, c := range row.Cells {
		if c.Text != "" {
			count++
		}
	}
	return count
}

// span counts a row's cells up to the last that is filled.
func span(row Row) int {
	n := len(row.Cells)
	for n > 0 && row.Cells[n-1].Text == "" {
		n--
	}
	return n
}

// isValue is true of what would be odd as a column's name. Years are not.
func isValue(c Cell) bool {
	isYear := len(c.Text) == 4 && cell.IsDigits(c.Text) && c.Text >= "1800" && c.Text <= "2100"
	return !isYear && (cell.IsNumber(c.Text) || cell.IsDate(c.Text))
}

func hasValues(row Row) bool { return slices.ContainsFunc(row.Cells, isValue) }

// findHeader returns the header's place among the first rows, or -1 if the user said that there is none.
func (f *File) findHeader(rows []Row) (int, error) {
	if f.Header == "none" || f.Header == "0" {
		return -1, nil
	}
	if f.Header != "" {
		line, _ := strconv.Atoi(f.Header)
		if at := slices.IndexFunc(rows, func(row Row) bool { return row.Line == line }); at >= 0 {
			return at, nil
		}
		return 0, fmt.Errorf(`--header takes "none", or the number of one of the first %d lines that are not blank; %q is neither`, headerWithin, f.Header)
	}
	usual := usualFill(rows)
	at := slices.IndexFunc(rows, func(row Row) bool { return filled(row) >= usual })
	// A header that leaves some columns unnamed is less full than the rows under it.
	for above := at - 1; above >= 0 && filled(rows[above])*2 >= usual; above-- {
		unnamed := span(rows[above]) >= span(rows[at]) && filled(rows[above]) >= usual-1
		if !hasValues(rows[above]) && (unnamed || hasValues(rows[at])) {
			at = above
			break
		}
	}
	// Lines such as "Period,March" can be as full as the rows of a narrow table, but stand apart from it.
	for next := at + 1; usual <= 2 && next+1 < len(rows) && next <= at+5; next++ {
		if rows[next].Line > rows[next-1].Line+1 && filled(rows[next]) == 2 && !hasValues(rows[next]) && hasValues(rows[next+1]) && !slices.Equal(rows[next].Cells, rows[at].Cells) {
			return 0, fmt.Errorf("the header may be line %d or line %d; say which with --header", rows[at].Line, rows[next].Line)
		}
	}
	if looksLikeData(rows[at], rows[min(at+1, len(rows)-1)]) {
		return 0, fmt.Errorf("line %d looks like data, not like the names of columns; give --header none, or --header %[1]d if it does name them", rows[at].Line)
	}
	return at, nil
}

// usualFill is the commonest number of filled cells, among the rows that are not mere titles.
func usualFill(rows []Row) int {
	counts, usual := map[int]int{}, 1
	for _, row := range rows {
		if n := filled(row); n > 1 {
			if counts[n]++; counts[n] > counts[usual] || counts[n] == counts[usual] && n > usual {
				usual = n
			}
		}
	}
	return usual
}

// looksLikeData is true of a row that has values, and wherever the next row has.
func looksLikeData(row, next Row) bool {
	for i, c := range next.Cells[:min(len(next.Cells), len(row.Cells))] {
		if name := row.Cells[i].Text; isValue(c) && !isValue(row.Cells[i]) && !cell.IsBlank(name) && !cell.IsNumber(name) {
			return false
		}
	}
	return hasValues(row)
}

// holdsUnits is true if the first of some rows has nothing but units, each above a number.
func holdsUnits(rows []Row, width int) bool {
	if len(rows) < 2 || span(rows[0]) > min(width, len(rows[1].Cells)) {
		return false
	}
	units := 0
	for i, c := range rows[0].Cells {
		if cell.IsBlank(c.Text) {
			continue
		}
		bare := strings.Trim(c.Text, "()[]")
		if units++; !cell.IsNumber(rows[1].Cells[i].Text) || isValue(c) || !cell.IsUnit(bare) && bare == c.Text {
			return false
		}
	}
	return units > 0
}
