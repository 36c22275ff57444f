package bank

import (
	"fmt"
	"math"
	"slices"
	"strconv"
)

// tolerance lets a number be rounded to four decimal places. Large ones are allowed floating point's error too.
const tolerance, relativeTolerance = 0.5e-4, 1e-12

// Compare returns how an answer differs from the reference's rows, or nil.
// The answer may have more columns. If order counts, it is that of the last column wanted.
func Compare(want [][]string, got [][]any, ordered bool) error {
	if len(got) != len(want) {
		return fmt.Errorf("%d rows, not %d: got %s, want %s", len(got), len(want), sample(got), sample(want))
	}
	if len(want) > 0 && !(comparison{want, got, ordered}).fits(nil) {
		return fmt.Errorf("got %s, want %s", sample(got), sample(want))
	}
	return nil
}

func sample[Row any](rows []Row) string {
	const shown = 8
	if len(rows) > shown {
		return fmt.Sprint(rows[:shown], "...")
	}
	return fmt.Sprint(rows)
}

type comparison struct {
	want    [][]string
	got     [][]any
	ordered bool
}

// fits reports whether the answer's columns that stand for the first ones wanted can be extended to all.
func (c comparison) fits(columns []int) bool {
	if !c.sameRows(columns) {
		return false
	}
	if last := len(c.want[0]) - 1; len(columns) > last {
		return !c.ordered || slices.EqualFunc(c.want, c.got, func(want []string, got []any) bool {
			return sameCell(want[last], got[columns[last]])
		})
	}
	for column := range c.got[0] {
		if !slices.Contains(columns, column) && c.fits(append(slices.Clip(columns), column)) {
			return true
		}
	}
	return false
}

// sameRows pairs each row wanted with one of the answer's, by some columns.
func (c comparison) sameRows(columns []int) bool {
	left := slices.Clone(c.got)
	for _, want := range c.want {
		i := slices.IndexFunc(left, func(got []any) bool {
			return slices.EqualFunc(want[:len(columns)], columns, func(cell string, column int) bool {
				return column < len(got) && sameCell(cell, got[column])
			})
		})
		if i < 0 {
			return false
		}
		left = slices.Delete(left, i, i+1)
	}
	return true
}

func sameCell(want string, got any) bool {
	switch got := got.(type) {
	case nil:
		return want == ""
	case float64:
		number, err := strconv.ParseFloat(want, 64)
		return err == nil && math.Abs(got-number) <= tolerance+relativeTolerance*math.Abs(number)
	}
	return want == fmt.Sprint(got)
}
