package grammar

import (
	"slices"
	"strings"

	"neuralmind/schema/record"
)

// comparisonRules read a test of one column against another, or of each group's figure.
var comparisonRules = []rule{
	{"column compare column", func(p *parse, m []item) []item {
		a, b, said := m[0].column, m[2].column, strings.ToLower(p.said(m[1]))
		// "Tip over fare" is a ratio.
		plain := strings.Contains(said, "than") || strings.HasPrefix(said, "exceed") || said == "above" || said == "below"
		whole := p.previous().is("operation", "rank", "number") || p.next().is("column", "number", "operation") || m[0].implied
		return when(plain && !whole && a != b && a.numeric() && b.numeric() && a.unit == b.unit, against(a, m[1].arg, b))
	}},
	{"column|qualifier and column|qualifier same column", func(p *parse, m []item) []item { return p.sameEnds(m[0], m[2], m[4]) }},
	{"same column|qualifier and column", func(p *parse, m []item) []item { return p.sameEnds(m[1], m[3], m[3]) }},
	{"column|qualifier and column same", func(p *parse, m []item) []item { return p.sameEnds(m[0], m[2], m[2]) }},
	{"column same column", func(p *parse, m []item) []item { return p.sameEnds(m[0], m[2], m[2]) }},
	{"compare number rows|column", func(p *parse, m []item) []item {
		c := m[2].column
		counted := c == nil || c.Kind == record.ColumnDate && c.is("event") && c.Missing == 0
		return when(counted && m[2].plural && adjacent(m[1], m[2]) && m[1].unit == "", groupTest(figure("count", nil), m[0], m[1]))
	}},
	{"operation column compare number", func(p *parse, m []item) []item {
		subject, c := p.previous(), m[1].column
		owned := subject.is("column", "period") && p.parted(subject, m[0], "have", "where", "is")
		return when(owned && c.numeric() && c.measuredIn(m[3].unit) && !p.next().is("column"), groupTest(figure(m[0].arg, c), m[2], m[3]))
	}},
}

func against(c *column, test string, other *column) item {
	made := filter(c, test)
	made.filters[0].Other = other.Name
	return made
}

// sameEnds reads "started and ended in the same town", where the table has a town for each end.
func (p *parse) sameEnds(first, second, place item) []item {
	end := func(class string) *column {
		return p.only(func(c *column) bool { return c.naming() && c.is(class) && c.head == place.column.head })
	}
	origin, destination := end("origin"), end("destination")
	for _, it := range []item{first, second} {
		if it.kind == "column" && it.column.naming() && it.column.head != place.column.head {
			return nil
		}
	}
	if origin == nil || destination == nil || !first.column.is("origin") || !second.column.is("destination") {
		return nil
	}
	return []item{against(origin, "=", destination)}
}

func groupTest(f, compare, number item) item {
	f.filters = bound(compare.arg, number).filters
	return f.as("having")
}

// testGroups reads "towns with more than 100 orders".
func (p *parse) testGroups(subject, test item) bool {
	g, f := p.grouping(subject), test.filters[0]
	if g.column == nil || g.column.numeric() || p.grouped() || f.Test == "in" {
		return false
	}
	if g.facet.Period == "month" && !p.withinYear(g.column) {
		p.object("ambiguous", `%q could be months in one year, or "months of the year"`, p.said(subject))
	}
	adds := test.arg == "count" || test.arg == "total"
	if adds && f.Test[0] == '<' && (len(p.selection.Filters) > 0 || g.column.dated()) {
		p.object("ambiguous", "%q may or may not take in the groups that have no row at all", p.said(test))
	}
	p.selection.Groups = []record.Facet{g.facet}
	p.selection.Having = []record.Bound{{Test: f.Test, Value: f.Values[0]}}
	return p.compute(test)
}

// countGroups reads "how many towns had more than 100 orders".
func (p *parse) countGroups(count, period, test item) bool {
	p.selection.CountGroups = true
	if period.kind != "" {
		return count.arg == "count" && p.testGroups(period, test)
	}
	return count.arg == "distinct" && p.testGroups(item{column: count.column, from: count.from, to: count.to}, test)
}

// fitFigures reads several figures side by side: "min and max fare", "total cost and average price".
func (p *parse) fitFigures(clauses []item) bool {
	items := p.items
	if len(items) > 0 && items[0].is("which", "list") {
		items = items[1:]
	}
	figures := p.sideBySide(items)
	// A filter among the figures may be meant for only one.
	if len(figures) < 2 || slices.ContainsFunc(clauses, func(it item) bool {
		return it.is("filter", "group") && it.from >= items[0].to && it.to <= items[len(items)-1].from
	}) {
		return false
	}
	for _, f := range figures[1:] {
		also := record.Figure{Operation: record.Operation(f.arg)}
		if f.column != nil {
			also.Measure = f.column.Name
		}
		p.selection.Also = append(p.selection.Also, also)
	}
	return p.compute(figures[0])
}

// sideBySide returns the figures that make up all of the items, or none.
func (p *parse) sideBySide(items []item) (figures []item) {
	var waiting []string
	for i, it := range items {
		joined := i == 0 || p.parted(items[i-1], it, "and", "comma")
		measure := it.kind == "column" && it.column.numeric() && !it.implied
		switch {
		case it.kind == "operation" && joined:
			waiting = append(waiting, it.arg)
		case it.kind == "rank" && it.limit == 0 && joined:
			waiting = append(waiting, extremes[it.arg])
		case it.kind == "count" && joined && waiting == nil:
			figures = append(figures, figure("count", nil))
		case it.kind == "rows" && !joined && waiting == nil:
		case measure && !joined && waiting != nil && (len(waiting) == 1 || it.from != items[i-1].from):
			for _, operation := range waiting {
				figures = append(figures, figure(operation, it.column))
			}
			waiting = nil
		case measure && joined && waiting == nil && figures != nil:
			// "Total fare and tip" may be one sum.
			last := figures[len(figures)-1].arg
			if _, own := leadingOperation(p.words[it.from].lower); own || last == "total" || last == "count" {
				return nil
			}
			figures = append(figures, figure(last, it.column))
		default:
			return nil
		}
	}
	return when(waiting == nil, figures...)
}
