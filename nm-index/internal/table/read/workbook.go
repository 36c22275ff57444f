package read

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"neuralmind/nm-index/internal/table/cell"
	"neuralmind/schema/record"
)

const (
	// mergesUpTo is the largest workbook whose merged cells are looked for, which needs a whole sheet in memory.
	mergesUpTo = 2 << 20
	// rowsStep is how many rows lie between reports of progress.
	rowsStep = 10_000
)

type workbook struct {
	*excelize.File
	source   *File
	date1904 bool
}

func (f *File) workbook(use func(*Table) error) error {
	file, err := excelize.OpenFile(f.Path, excelize.Options{TmpDir: f.Scratch})
	if err != nil {
		return fmt.Errorf("it cannot be read as XLSX (%w); save it again as .xlsx or CSV", err)
	}
	defer file.Close()
	all := file.GetSheetList()
	names, err := f.choose(all)
	if err != nil {
		return err
	}
	properties, err := file.GetWorkbookProps()
	if err != nil {
		return err
	}
	book := workbook{file, f, properties.Date1904 != nil && *properties.Date1904}
	if err := book.tagFormats(); err != nil {
		return err
	}
	for _, name := range names {
		title := name
		if len(names) == 1 {
			title = f.Name
		}
		table := f.grid(title, false, func(use func(Row) error) error { return book.rows(name, use) })
		table.PointLikely = true
		if err := use(table); err != nil && len(names) > 1 {
			return fmt.Errorf("sheet %q (--sheet loads one alone): %w", name, err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// rows streams a sheet twice over: for what its cells hold, and for what their formats say that it means.
func (b workbook) rows(sheet string, use func(Row) error) error {
	merges, err := b.merges(sheet)
	if err != nil {
		return err
	}
	stored, err := b.Rows(sheet)
	if err != nil {
		return err
	}
	defer stored.Close()
	shown, err := b.Rows(sheet)
	if err != nil {
		return err
	}
	defer shown.Close()
	for row := (Row{Line: 1}); stored.Next() && shown.Next(); row.Line++ {
		values, err := stored.Columns(excelize.Options{RawCellValue: true})
		tags, tagErr := shown.Columns()
		if err := cmp.Or(err, tagErr); err != nil {
			return err
		}
		tags = append(tags, make([]string, max(0, len(values)-len(tags)))...)
		row.Cells = row.Cells[:0]
		for i, value := range values {
			row.Cells = append(row.Cells, b.cell(strings.TrimSpace(value), tags[i]))
		}
		merges = fillDown(&row, merges)
		if err := use(row); err != nil {
			return err
		}
		if row.Line%rowsStep == 0 {
			b.source.Progress(record.Progress{Task: "rows read", Done: row.Line})
		}
	}
	return errors.Join(stored.Error(), shown.Error())
}

// merge is a cell that covers several rows.
type merge struct {
	column, top, bottom int
	value               Cell
}

func (b workbook) merges(sheet string) (merges []merge, err error) {
	if info, err := os.Stat(b.source.Path); err != nil || info.Size() > mergesUpTo {
		b.source.Notef("%s: in a workbook this large, a merged cell counts for its first row alone.", sheet)
		return nil, err
	}
	// Looking for merges makes excelize rewrite the sheet, so that is done in a copy.
	file, err := excelize.OpenFile(b.source.Path, excelize.Options{TmpDir: b.source.Scratch})
	if err != nil {
		return nil, err
	}
	defer file.Close()
	ranges, _ := file.GetMergeCells(sheet, true) // a sheet that is a chart has none
	for _, r := range ranges {
		column, top, _ := excelize.CellNameToCoordinates(r.GetStartAxis())
		if _, bottom, _ := excelize.CellNameToCoordinates(r.GetEndAxis()); top > 0 && bottom > top {
			merges = append(merges, merge{column: column - 1, top: top, bottom: bottom})
		}
	}
	slices.SortFunc(merges, func(a, b merge) int { return a.top - b.top })
	return merges, nil
}

// fillDown gives a merged label to each row that it covers, and returns the merges still to come.
// An amount is not repeated, or it would be added up several times.
func fillDown(row *Row, merges []merge) []merge {
	for i := 0; i < len(merges) && merges[i].top <= row.Line; i++ {
		m := &merges[i]
		if m.top == row.Line && m.column < len(row.Cells) {
			m.value = row.Cells[m.column]
		} else if isAmount := isValue(m.value) && cell.IsNumber(m.value.Text); row.Line <= m.bottom && span(*row) > 0 && !isAmount {
			row.Cells = append(row.Cells, make([]Cell, max(0, m.column+1-len(row.Cells)))...)
			row.Cells[m.column] = m.value
		}
	}
	for len(merges) > 0 && merges[0].bottom <= row.Line {
		merges = merges[1:]
	}
	return merges
}
