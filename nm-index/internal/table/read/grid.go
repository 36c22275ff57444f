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
	case len(g.held) < maxHeld && (g.labelOf(row) != notTotal || g.isFootnote(row)), len(g.held) == 0 && g.maySumUp(row):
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

func (g *grid) fillsLead(row Row) bool {
	return g.lead < len(row.Cells) && row.Cells[g.lead].Text != ""
}
