package read

import (
	"math"
	"strconv"

	"neuralmind/nm-index/internal/table/cell"
)

const (
	// maxSummed is how many rows may pass without a total before none is looked for, since adding them up slows a load.
	maxSummed = 10_000
	// roundingError is how far a total may be from the sum of its rows, which were rounded one by one.
	roundingError = 1e-4
	// averageError is how far an average may be, which is saved with few digits.
	averageError = 1e-2
)

// sums knows a total that has no label by its arithmetic.
type sums struct {
	// group has the rows since the last total, and all has every row.
	group, all tally
	// parted is set once a total was seen. A group may then be a single row.
	parted bool
}

type tally struct {
	rows    int
	columns []columnSum
}

type columnSum struct {
	// terms counts the numbers other than 0, and words the cells that are no number.
	filled, words, terms int
	// sum is read with a decimal point and with a decimal comma, since the mark is not known yet.
	sum amount
}

type amount [2]float64

// amountOf is NaN under a mark that makes no number of the text.
func amountOf(text string) (a amount, ok bool) {
	number, parsed := cell.ParseNumber(text)
	for i, mark := range []byte{cell.Point, cell.Comma} {
		a[i] = math.NaN()
		if plain, fits := number.Plain(mark); parsed && fits {
			a[i], _ = strconv.ParseFloat(plain, 64) // Plain has checked it
			ok = true
		}
	}
	return a, ok
}

func (a amount) within(tolerance float64, b amount) bool {
	near := func(x, y float64) bool { return x != 0 && math.Abs(x-y) <= tolerance*math.Abs(x) }
	return near(a[0], b[0]) || near(a[1], b[1])
}

func (s *sums) add(row Row) {
	if s.group.rows > maxSummed {
		return
	}
	s.group.add(row)
	s.all.add(row)
}

func (s *sums) endGroup() { s.group, s.parted = tally{}, true }

// isTotal is true of a row that adds up its group or the whole table. Lead is the column that names rows.
func (s *sums) isTotal(row, previous Row, lead int) bool {
	leastTerms := 2
	if s.parted {
		leastTerms = 1
	}
	return s.group.rows <= maxSummed && s.all.lacksLabel(row, lead) &&
		(s.group.addsUpTo(row, previous, leastTerms) || s.all.addsUpTo(row, previous, 2))
}

// isFigureOfAll is true of a row in which most numbers are the sum, or else the average, of their column.
func (s *sums) isFigureOfAll(row Row, average bool) bool {
	fitting, others := 0, 0
	for i, column := range s.all.columns {
		figure, count, tolerance := column.sum, float64(column.filled-column.words), roundingError
		if average {
			figure, tolerance = amount{figure[0] / count, figure[1] / count}, averageError
		}
		if a, isNumber := amountOf(row.text(i)); isNumber && column.terms > 1 && a.within(tolerance, figure) {
			fitting++
		} else if isNumber {
			others++
		}
	}
	return s.group.rows <= maxSummed && fitting > 0 && fitting >= others
}

func (t *tally) add(row Row) {
	t.rows++
	for i, c := range row.Cells {
		if i == len(t.columns) {
			t.columns = append(t.columns, columnSum{})
		}
		if cell.IsBlank(c.Text) {
			continue
		}
		column := &t.columns[i]
		column.filled++
		if a, ok := amountOf(c.Text); !ok {
			column.words++
		} else if a[0] != 0 {
			column.terms++
			column.sum[0] += a[0]
			column.sum[1] += a[1]
		}
	}
}

// lacksLabel reports whether a row is the first to leave empty a column that names the others.
func (t *tally) lacksLabel(row Row, lead int) bool {
	for i, column := range t.columns {
		if column.filled == t.rows && (i == lead || column.words == t.rows) && row.text(i) == "" {
			return true
		}
	}
	return false
}

// addsUpTo allows cells that repeat the group's name, and as many other figures, such as averages, as there are sums.
func (t *tally) addsUpTo(row, previous Row, leastTerms int) bool {
	summed, others := 0, 0
	for i, column := range t.columns {
		text := row.text(i)
		switch a, isNumber := amountOf(text); {
		case isNumber && column.terms >= leastTerms && a.within(roundingError, column.sum):
			summed++
		case cell.IsBlank(text), text == previous.text(i):
		case isNumber:
			others++
		default:
			return false
		}
	}
	return summed > 0 && summed >= others
}

func (r Row) text(column int) string {
	if column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column].Text
}
