package read

import (
	"fmt"
	"slices"
	"strings"

	"neuralmind/nm-index/internal/table/cell"
)

// label is how much a row's first cell sounds like a total.
type label int

const (
	notTotal   label = iota
	maybeTotal       // "Total Recall", "North total"
	isTotal
)

func firstText(row Row) string {
	return row.Cells[slices.IndexFunc(row.Cells, func(c Cell) bool { return c.Text != "" })].Text
}

func labelText(row Row) string { return strings.Trim(strings.ToLower(firstText(row)), ":*= ") }

func isAverage(text string) bool { return text == "average" || text == "mean" }

// speaksOfAll is true of a label such as "All cities".
func speaksOfAll(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	return slices.Contains([]string{"all", "overall", "combined", "whole", "everything", "everyone"}, first)
}

func (g *grid) labelOf(row Row) label {
	text := labelText(row)
	if g.file.Totals == "keep" || len(g.table.Header) < 2 {
		return notTotal
	}
	switch text {
	case "total", "totals", "grand total", "subtotal", "sub-total", "sub total", "sum", "summe", "gesamt", "gesamtsumme",
		"totaal", "totale", "totalt", "suma", "total général", "итого", "合計", "合计":
		return isTotal
	}
	if len(g.held) > 0 && isAverage(text) {
		return isTotal
	}
	if strings.HasPrefix(text, "total ") || strings.HasPrefix(text, "subtotal ") || strings.HasSuffix(text, " total") || strings.HasSuffix(text, " subtotal") {
		return maybeTotal
	}
	return notTotal
}

// maySumUp is true of a row that is not called a total, and is doubted if it ends the table.
func (g *grid) maySumUp(row Row) bool {
	if g.file.Totals == "keep" || len(g.table.Header) < 2 {
		return false
	}
	// Either a label or the arithmetic alone fits many a row of data.
	text := labelText(row)
	average := isAverage(text)
	return g.isBare(row) || (average || speaksOfAll(text)) && wordsIn(row) == 1 && g.sums.isFigureOfAll(row, average)
}

func wordsIn(row Row) (words int) {
	for _, c := range row.Cells {
		if !cell.IsBlank(c.Text) && !cell.IsNumber(c.Text) {
			words++
		}
	}
	return words
}

// isBare is true of a row that may be a total with no label: it has only numbers, and is the first to leave the first column empty.
func (g *grid) isBare(row Row) bool {
	return !g.fillsLead(row) && g.gaps == 0 && g.led > 1 &&
		!slices.ContainsFunc(row.Cells, func(c Cell) bool { return c.Text != "" && !cell.IsNumber(c.Text) })
}

// releaseDoubted treats a row that may sum up like any other, unless it ends a table that has no other total.
func (g *grid) releaseDoubted(row Row, last bool, below []Row) error {
	if !last || !isAverage(labelText(row)) && slices.ContainsFunc(below, func(other Row) bool { return g.labelOf(other) != notTotal }) {
		return g.keep(row)
	}
	return g.dropUnlabelled(row)
}

// dropUnlabelled needs the user's word, since such a row could be data.
func (g *grid) dropUnlabelled(row Row) error {
	if g.file.Totals != "drop" {
		return doubtTotal(row)
	}
	g.dropTotal(row, "")
	return nil
}

func (g *grid) dropTotal(row Row, label string) {
	g.totals.Add(row.Line, label)
	g.sums.endGroup()
}

func doubtTotal(row Row) error {
	return fmt.Errorf("line %d (%q) may be a total of other rows; give --totals drop or --totals keep", row.Line, firstText(row))
}

// isFootnote is true of a lone remark that stands apart from the rows, or begins as remarks do.
func (g *grid) isFootnote(row Row) bool {
	if span(row) > 1 || len(g.table.Header) < 2 || isValue(row.Cells[0]) {
		return false
	}
	text := strings.ToLower(row.Cells[0].Text)
	begins := func(prefix string) bool { return strings.HasPrefix(text, prefix) }
	apart := len(g.held) > 0 || row.Line > g.previous.Line+1
	return apart && strings.Contains(text, " ") ||
		slices.ContainsFunc([]string{"source:", "note:", "notes:", "generated ", "exported ", "end of ", "# ", "* ", "©"}, begins)
}

// release decides about the held rows, once it is known whether they end the table.
func (g *grid) release(last bool) error {
	held := g.held
	g.held = nil
	if len(held) > 0 && g.labelOf(held[0]) == notTotal && g.maySumUp(held[0]) {
		if err := g.releaseDoubted(held[0], last, held[1:]); err != nil {
			return err
		}
		held = held[1:]
	}
	for _, row := range held {
		label := g.labelOf(row)
		sums, sparse := wordsIn(row) == 1, filled(row) < filled(g.previous)
		switch {
		case label == notTotal && last:
			g.footnotes.Add(row.Line, firstText(row))
		case label != notTotal && g.file.Totals == "drop", label == isTotal && sums && (last || sparse), label == maybeTotal && sums && sparse:
			g.dropTotal(row, firstText(row))
		case label == isTotal && (sums || last), label == maybeTotal && sums && last:
			return doubtTotal(row)
		default:
			if err := g.keep(row); err != nil {
				return err
			}
		}
	}
	return nil
}
