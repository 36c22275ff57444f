package profile

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"neuralmind/nm-index/internal/table/cell"
	"neuralmind/nm-index/internal/table/read"
	"neuralmind/schema/record"
)

const (
	// maxCategories is the most values that a category has.
	maxCategories = 2000
	// longText is the average length, in bytes, from which words are prose and not names.
	longText = 60
	// countedInMemory is how many different values a table's columns may hold between them.
	countedInMemory = 200_000
)

// Column converts one column's cells, and completes its profile as it does.
type Column struct {
	record.Column
	// Notes are sentences that follow the column's name.
	Notes []string

	place          int
	missing        []string
	mark           byte
	order          cell.Order
	century        int
	times, compact bool
	// long text is prose, and a numbered key is all digits.
	long, numbered bool

	present          int64
	seen             map[any]struct{}
	room             int
	least, most      float64
	earliest, latest string
}

func newColumn(name string, place, width int) *Column {
	return &Column{Column: record.Column{Name: name}, place: place, seen: map[any]struct{}{},
		room: max(maxCategories, countedInMemory/width), least: math.Inf(1), most: math.Inf(-1)}
}

func (c *Column) notef(format string, args ...any) {
	c.Notes = append(c.Notes, fmt.Sprintf(format, args...))
}

// IsNumeric reports whether the column is stored as numbers.
func (c *Column) IsNumeric() bool {
	return c.Kind == record.ColumnNumber || c.Kind == record.ColumnYear
}

// Take returns what is stored for the column's cell in a row that was surveyed.
func (c *Column) Take(row []read.Cell) any {
	if c.place >= len(row) || row[c.place].Text == "" || slices.Contains(c.missing, row[c.place].Text) {
		c.Missing++
		return nil
	}
	value := c.convert(row[c.place])
	c.present++
	if _, known := c.seen[value]; !known && c.seen != nil {
		if text, ok := value.(string); ok {
			value = strings.Clone(text) // or it would keep its whole row alive
		}
		if c.seen[value] = struct{}{}; len(c.seen) > c.room {
			c.seen = nil
		}
	}
	return value
}

func (c *Column) convert(from read.Cell) any {
	switch {
	case c.IsNumeric():
		return c.number(from)
	case c.Kind == record.ColumnDate:
		return c.date(from.Text)
	case c.Kind == record.ColumnBoolean:
		value, _ := truth(from.Text)
		return strconv.FormatBool(value)
	case c.numbered:
		return strings.TrimSuffix(from.Text, ".0") // as data frames write whole numbers
	}
	return from.Text
}

func (c *Column) number(from read.Cell) any {
	mark := c.mark
	if from.Number {
		mark = cell.Point
	}
	number, _ := cell.ParseNumber(from.Text)
	plain, _ := number.Plain(mark)
	value, _ := strconv.ParseFloat(plain, 64)
	c.least, c.most = min(c.least, value), max(c.most, value)
	if value == math.Trunc(value) && math.Abs(value) <= 1<<53 {
		return int64(value)
	}
	return value
}

func (c *Column) date(text string) string {
	if c.compact {
		text = dashed(text)
	}
	date, _ := cell.ParseDate(text)
	day, _ := date.In(c.order, c.century)
	if c.times {
		text = day.At(date.Seconds)
	} else {
		text = day.String()
	}
	if c.latest = max(c.latest, text); c.earliest == "" || text < c.earliest {
		c.earliest = text
	}
	return text
}

// Finish completes the profile once every row is taken. It calls countDistinct if there were too many values to keep.
func (c *Column) Finish(countDistinct func() (int64, error)) (err error) {
	if c.Distinct = int64(len(c.seen)); c.seen == nil {
		c.Distinct, err = countDistinct()
	}
	if c.Kind == record.ColumnText && c.present > 0 && !c.long {
		c.Kind = record.ColumnKey
	}
	repeats := c.Distinct < c.present && (c.Distinct*10 <= c.present*9 || c.present < 20)
	isWords := c.Kind == record.ColumnKey && !c.numbered || c.Kind == record.ColumnText && c.Distinct*10 <= c.present
	switch {
	case c.Personal:
	case c.IsNumeric():
		c.Min, c.Max = strconv.FormatFloat(c.least, 'f', -1, 64), strconv.FormatFloat(c.most, 'f', -1, 64)
	case c.Kind == record.ColumnDate:
		c.Min, c.Max = c.earliest, c.latest
	case c.Kind == record.ColumnBoolean:
		c.Values = []string{"false", "true"}
	case isWords && repeats && c.Distinct <= maxCategories:
		c.Kind = record.ColumnCategory
		c.listValues()
	}
	return err
}

func (c *Column) listValues() {
	for value := range maps.Keys(c.seen) {
		c.Values = append(c.Values, value.(string))
	}
	slices.Sort(c.Values)
	spellings := map[string]string{}
	for _, value := range c.Values {
		folded := strings.ToLower(value)
		if other, twice := spellings[folded]; twice {
			c.notef("has values that differ only in case, such as %q and %q.", other, value)
			break
		}
		spellings[folded] = value
	}
	if total, ok := spellings["total"]; ok {
		c.notef("has the value %q; if those rows add up others, totals count them twice.", total)
	}
}
