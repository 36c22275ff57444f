package grammar

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"neuralmind/schema/record"
	"neuralmind/schema/words"
)

// column is a table's column with the words of its name.
type column struct {
	record.Column
	// names are the roots of its name and of each alias, without units or little words.
	names [][]string
	// head is the root that says what it holds: "length" in "bill length".
	head string
	unit string
	// flag marks a boolean that is stored as 0 and 1.
	flag bool
	// unique means that no two rows share a value, and titling that few do.
	unique, titling bool
}

func newColumn(c record.Column, rows int64) *column {
	name := words.Parts(c.Name)
	col := &column{Column: c, unique: c.Distinct == rows}
	if c.Kind == record.ColumnNumber && c.Distinct == 2 && c.Min == "0" && c.Max == "1" && !isQuantity(roots(name)) {
		col.Kind, col.flag = record.ColumnBoolean, true
	}
	col.titling = c.Kind != record.ColumnNumber && c.Distinct*10 >= rows*9 ||
		(c.Kind == record.ColumnKey || c.Kind == record.ColumnText) && c.Distinct*10 >= rows*7
	if last := len(name) - 1; last > 0 && c.Kind == record.ColumnNumber {
		// "min" is a minimum, unless it follows a word for time.
		unit, ok := senseOf(name[last], "unit")
		if ok && (name[last] != "min" || slices.Contains([]string{"time", "duration", "runtime"}, name[last-1])) {
			col.names = append(col.names, significant(name))
			col.unit, name = unit, name[:last]
		}
	}
	if i := strings.IndexAny(c.Name, "$€£"); i >= 0 {
		col.unit = string([]rune(c.Name[i:])[0])
	}
	if unit, ok := senseOf(strings.ToLower(c.Unit), "unit"); ok {
		col.unit = unit
	} else if c.Unit != "" {
		col.unit = c.Unit
	}
	col.names = slices.Insert(col.names, 0, significant(name))
	for _, alias := range c.Aliases {
		col.names = append(col.names, significant(words.Parts(alias)))
	}
	if of := slices.Index(name, "of"); of > 0 && !inClass("quantity", root(name[of-1])) && name[of-1] != "type" {
		name = name[:of]
	}
	if kept := significant(name); len(kept) > 0 {
		col.head = kept[len(kept)-1]
	}
	return col
}

func isQuantity(name []string) bool {
	return inClass("money", name...) || inClass("countable", name...) || inClass("quantity", name...)
}

// truth is how a boolean stores "true" or "false".
func (c *column) truth(holds bool) string {
	switch {
	case !c.flag:
		return strconv.FormatBool(holds)
	case holds:
		return "1"
	}
	return "0"
}

// identifies reports whether it tells things apart, as an id does.
func (c *column) identifies() bool { return c.Kind == record.ColumnKey || c.head == root("id") }

func isLittle(word string) bool {
	return slices.Contains([]string{"of", "the", "in", "is", "has", "at", "on"}, word)
}

func significant(name []string) []string {
	return roots(slices.DeleteFunc(slices.Clone(name), isLittle))
}

func (c *column) numeric() bool { return c.Kind == record.ColumnNumber }
func (c *column) dated() bool   { return c.Kind == record.ColumnDate || c.Kind == record.ColumnYear }
func (c *column) boolean() bool { return c.Kind == record.ColumnBoolean }

// naming reports whether its values are names of things.
func (c *column) naming() bool { return !c.numeric() && !c.dated() && !c.boolean() }

// is reports whether its name has a word of a class in the thesaurus.
func (c *column) is(class string) bool { return inClass(class, c.names[0]...) }

// flows reports whether its bare name means its total, as "sales" does.
func (c *column) flows() bool {
	return c.numeric() && c.is("flow") && !c.is("level") && !slices.Contains(c.names[0], root("price")) &&
		(len(c.names[0]) == 1 || !slices.Contains(c.names[0], "unit") && !slices.Contains(c.names[0], "per"))
}

// counts reports whether "how many" asks for its total.
func (c *column) counts() bool {
	return c.numeric() && !c.is("level") && !c.is("money") && (c.is("countable") || slices.Contains(c.names[0], root("number")))
}

// measuredIn reports whether a number in some unit can be compared with its own.
func (c *column) measuredIn(unit string) bool {
	switch {
	case unit == "" || unit == c.unit:
		return true
	case c.unit != "" || !c.numeric():
		return false
	case unit == "years":
		return c.head == root("age")
	}
	return unit == "$" && c.is("money") && !c.is("level")
}

func (c *column) least() float64 {
	n, _ := strconv.ParseFloat(c.Min, 64)
	return n
}

// How well some words name a column. A lower cost is a better match.
const (
	costExact   = 0
	costPart    = 1
	costSynonym = 2
)

// namedBy says what the roots of a phrase are to the column: its name, a part that can stand
// for it, or a qualifier, which can only say whose value is meant.
func (c *column) namedBy(phrase []string) (kind string, cost int) {
	for _, name := range c.names {
		if len(phrase) == len(name) && subset(phrase, name) && subset(name, phrase) {
			return "column", costExact
		}
	}
	name := c.names[0]
	if len(phrase) >= len(name) || !subset(phrase, name) || len(phrase) > 1 && phrase[0] == phrase[1] {
		return "", 0
	}
	rest := slices.DeleteFunc(slices.Clone(name), func(r string) bool { return slices.Contains(phrase, r) })
	headed := slices.Contains(phrase, c.head)
	switch {
	case c.boolean():
		return "", 0
	case c.numeric() && !headed && inClass("level", c.head):
		return "qualifier", costPart
	case headed, c.naming() && len(rest) == 1 && inClass("label", rest...):
		return "column", costPart
	case c.numeric() && (len(phrase) > 1 || inClass("measure", phrase...) || inClass("quantity", rest...)):
		return "column", costPart
	}
	return "qualifier", costPart
}

func subset(some, all []string) bool {
	return !slices.ContainsFunc(some, func(s string) bool { return !slices.Contains(all, s) })
}

func (c *column) timed() bool { return len(c.Max) > len(time.DateOnly) }

// days is how many days its dates span.
func (c *column) days() int {
	first, _ := time.Parse(time.DateOnly, periodOf(c.Min, "day"))
	last, _ := time.Parse(time.DateOnly, periodOf(c.Max, "day"))
	return int(last.Sub(first).Hours()/24) + 1
}
