package report

// row is a table's cells, each wrapped into lines.
type row struct {
	cells  [][]string
	lines  int
	header bool
}

func (r row) height() float64 { return float64(r.lines)*cellStyle.line + 2*padding }

func (r row) style(column int) style {
	if r.header || column == 0 {
		return keyStyle
	}
	return cellStyle
}

// table draws rows in columns that take the given shares of the width. A first cell that
// repeats the one above is left blank. Each new page has it again, and the header.
func (d *document) table(shares []float64, header []string, rows [][]string) {
	head := d.measure(shares, header, true)
	d.draw(shares, head)
	for i, cells := range rows {
		r := d.measure(shares, cells, false)
		if d.y+r.height() > bottom && r.height() < (bottom-margin)/2 {
			d.newPage()
			d.draw(shares, head)
		} else if i > 0 && cells[0] == rows[i-1][0] {
			r.cells[0] = nil
		}
		d.draw(shares, r)
	}
	d.y += 2
}

func (d *document) measure(shares []float64, cells []string, header bool) row {
	r := row{header: header}
	for column, text := range cells {
		d.use(r.style(column))
		lines := d.wrap(text, shares[column]*textWidth-2*padding)
		r.cells, r.lines = append(r.cells, lines), max(r.lines, len(lines))
	}
	return r
}

// draw runs on to the next page with a row that is too tall to be kept whole.
func (d *document) draw(shares []float64, r row) {
	if r.lines == 0 {
		return
	}
	if r.header {
		d.pdf.SetFillColor(shade.r, shade.g, shade.b)
		d.pdf.Rect(margin, d.y, textWidth, r.height(), "F")
	} else {
		left := margin
		if r.cells[0] == nil {
			left += shares[0] * textWidth
		}
		d.pdf.SetDrawColor(rule.r, rule.g, rule.b)
		d.pdf.Line(left, d.y, margin+textWidth, d.y)
	}
	d.y += padding
	for line := range r.lines {
		if d.y+cellStyle.line > bottom {
			d.newPage()
		}
		x := margin + padding
		for column, cell := range r.cells {
			if line < len(cell) {
				d.put(r.style(column), x, d.y, cell[line])
			}
			x += shares[column] * textWidth
		}
		d.y += cellStyle.line
	}
	d.y += padding
}
