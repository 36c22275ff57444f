package read

import (
	"fmt"
	"slices"
	"strings"

	"neuralmind/nm-index/internal/table/cell"
)

// grid takes a table out of the rows of a sheet or a text: titles, repeated headers, totals and footnotes go.
type grid struct {
	file  *File
	table *Table
	use   func(Row) error
	// delimited rows cannot be longer than their header, unless a delimiter has slipped into a cell.
	delimited bool

	first   []Row
	started bool
	// previous is the last row of data, and held are those since that may prove to be below the table.
	previous Row
	held     []Row
	// lead is the first named column, led counts the rows that fill it, and gaps those that do not.
	lead, led, gaps int
	sums            sums

	titles, repeats, totals, footnotes, short Lines
}

// maxHeld is the most rows of totals and footnotes below a table.
const maxHeld = 50

func (f *File) grid(name string, delimited bool, rows func(func(Row) error) error) *Table {
	table := &Table{Name: name}
	table.Rows = func(use func(Row) error) error {
		g := grid{file: f, table: table, use: use, delimited: delimited}
		if err := rows(g.add); err != nil {
			return err
		}
		return g.finish()
	}
	return table
}

func (r Row) clone() Row { return Row{r.Line, slices.Clone(r.Cells)} }

func (g *grid) add(row Row) error {
	for i, c := range row.Cells {
		row.Cells[i].Text = cell.Tidy(c.Text)
	}
	switch {
	case span(row) == 0, span(row) == 1 && strings.HasPrefix(row.Cells[0].Text, "```"):
		return nil
	case !g.started:
		if g.first = append(g.first, row.clone()); len(g.first) < headerWithin {
			return nil
		}
		return g.start()
	case g.repeatsHeader(row):
		g.repeats.Add(row.Line, "")
		return nil
	case len(g.held) < maxHeld && (g.labelOf(row) != notTotal || g.isFootnote(row)), len(g.held) == 0 && g.isBare(row):
		g.held = append(g.held, row.clone())
		return nil
	}
	if err := g.release(false); err != nil {
		return err
	}
	return g.keep(row)
}

func (g *grid) start() error {
	g.started = true
	at, err := g.file.findHeader(g.first)
	if err != nil {
		return err
	}
	if at < 0 {
		g.table.Header = make([]string, len(g.first[0].Cells))
	} else {
		for _, c := range g.first[at].Cells {
			g.table.Header = append(g.table.Header, c.Text)
		}
		g.previous.Line, g.lead = g.first[at].Line, slices.IndexFunc(g.table.Header, func(name string) bool { return name != "" })
	}
	for i, row := range g.first {
		if i < at {
			g.titles.Add(row.Line, row.Cells[0].Text)
		} else if at >= 0 && i == at+1 && holdsUnits(g.first[i:], len(g.table.Header)) {
			g.takeUnits(row)
		} else if i > at {
			if err := g.add(row); err != nil {
				return err
			}
		}
	}
	return nil
}

func (g *grid) takeUnits(row Row) {
	for i, c := range row.Cells[:span(row)] {
		if !cell.IsBlank(c.Text) {
			g.table.Header[i] += " (" + strings.Trim(c.Text, "()[]") + ")"
		}
	}
	g.file.Notef("%s: took line %d for the units of the columns.", g.table.Name, row.Line)
}

func (g *grid) repeatsHeader(row Row) bool {
	n := span(row)
	return n <= len(g.table.Header) && n*2 > len(g.table.Header) &&
		slices.EqualFunc(row.Cells[:n], g.table.Header[:n], func(c Cell, name string) bool { return c.Text == name })
}

func (g *grid) keep(row Row) error {
	if g.file.Totals != "keep" && g.sums.isTotal(row, g.previous, g.lead) {
		return g.dropUnlabelled(row)
	}
	width := len(g.table.Header)
	if n := span(row); n > width && g.delimited {
		return fmt.Errorf("line %d has %d cells and the header has %d; put quotes around a cell that holds the delimiter, or settle it with --delimiter or --header", row.Line, n, width)
	} else if n > width {
		g.table.Header = append(g.table.Header, make([]string, n-width)...)
	}
	if g.delimited && len(row.Cells) < width && g.table.Header[width-1] != "" {
		g.short.Add(row.Line, "")
	}
	if g.fillsLead(row) {
		g.led++
	} else {
		g.gaps++
	}
	row.Cells = row.Cells[:span(row)]
	g.sums.add(row)
	g.previous.Line, g.previous.Cells = row.Line, append(g.previous.Cells[:0], row.Cells...)
	return g.use(row)
}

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

func (g *grid) labelOf(row Row) label {
	text := strings.Trim(strings.ToLower(firstText(row)), ":*= ")
	if g.file.Totals == "keep" || len(g.table.Header) < 2 {
		return notTotal
	}
	switch text {
	case "total", "totals", "grand total", "subtotal", "sub-total", "sub total", "sum", "summe", "gesamt", "gesamtsumme",
		"totaal", "totale", "totalt", "suma", "total général", "итого", "合計", "合计":
		return isTotal
	case "average", "mean":
		if len(g.held) > 0 {
			return isTotal
		}
	}
	if strings.HasPrefix(text, "total ") || strings.HasPrefix(text, "subtotal ") || strings.HasSuffix(text, " total") || strings.HasSuffix(text, " subtotal") {
		return maybeTotal
	}
	return notTotal
}

func (g *grid) fillsLead(row Row) bool {
	return g.lead < len(row.Cells) && row.Cells[g.lead].Text != ""
}

// isBare is true of a row that may be a total with no label: it has only numbers, and is the first to leave the first column empty.
func (g *grid) isBare(row Row) bool {
	return !g.fillsLead(row) && g.gaps == 0 && g.led > 1 && g.file.Totals != "keep" &&
		!slices.ContainsFunc(row.Cells, func(c Cell) bool { return c.Text != "" && !cell.IsNumber(c.Text) })
}

// releaseBare treats a bare row like any other, unless it ends a table that has no other total.
func (g *grid) releaseBare(row Row, last bool, below []Row) error {
	if !last || slices.ContainsFunc(below, func(other Row) bool { return g.labelOf(other) != notTotal }) {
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
	if len(held) > 0 && g.isBare(held[0]) {
		if err := g.releaseBare(held[0], last, held[1:]); err != nil {
			return err
		}
		held = held[1:]
	}
	for _, row := range held {
		label, words := g.labelOf(row), 0
		for _, c := range row.Cells {
			if !cell.IsBlank(c.Text) && !cell.IsNumber(c.Text) {
				words++
			}
		}
		sums, sparse := words == 1, filled(row) < filled(g.previous)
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

func (g *grid) finish() error {
	if !g.started && len(g.first) > 0 {
		if err := g.start(); err != nil {
			return err
		}
	}
	if err := g.release(true); err != nil {
		return err
	}
	note := func(lines Lines, format string) {
		if lines.Count > 0 {
			g.file.Notef("%s: "+format, g.table.Name, lines)
		}
	}
	note(g.titles, "left out %s, above the header; --header names another.")
	note(g.repeats, "left out the repeated header on %s.")
	note(g.totals, "left out the totals on %s; --totals keep loads them.")
	note(g.footnotes, "left out %s, below the table.")
	note(g.short, "the last cells of %s are missing.")
	return nil
}
