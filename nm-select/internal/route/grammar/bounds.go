package grammar

import (
	"slices"
	"strings"

	"neuralmind/schema/record"
)

// boundRules read tests of numbers, and find their columns.
var boundRules = []rule{
	{"between number and|to number", func(_ *parse, m []item) []item { return between(m[1], m[3]) }},
	{"from? number to number", func(_ *parse, m []item) []item { return between(m[1], m[3]) }},
	{"compare number", func(_ *parse, m []item) []item { return []item{bound(m[0].arg, m[1])} }},
	{"number onward", func(_ *parse, m []item) []item { return []item{bound(m[1].arg, m[0])} }},
	{"number column onward", func(_ *parse, m []item) []item {
		b := bound(m[2].arg, m[0])
		b.from, b.to = m[0].from, m[0].to
		return []item{b, m[1]}
	}},
	{"number", func(_ *parse, m []item) []item { return []item{bound("in", m[0])} }},
	{"bound comma? or? bound", func(_ *parse, m []item) []item {
		a, b := m[0].filters[0], m[3].filters[0]
		m[0].filters = []record.Filter{{Test: "in", Values: slices.Concat(a.Values, b.Values)}}
		return when(a.Test == "in" && b.Test == "in" && m[1].kind+m[2].kind != "" && m[0].unit == m[3].unit, m[0])
	}},
	{"not|no bound", func(_ *parse, m []item) []item { return negated(m[1]) }},
	{"bound and bound", func(p *parse, m []item) []item {
		m[0].filters = slices.Concat(m[0].filters, m[2].filters)
		return when(m[0].filters[0].Test != "in" && (m[0].unit == m[2].unit || m[2].unit == "") && !p.next().is("column"), m[0])
	}},
	{"bound column", func(p *parse, m []item) []item {
		own := p.previous().is("column") && p.previous().column.Kind == record.ColumnKey
		if own || p.next().is("bound") && !has(p.after[:1], "bound") && !adjacent(m[0], m[1]) || !adjacent(m[0], m[1]) && (m[0].unit == "" || !p.parted(m[0], m[1], "in", "of")) {
			return nil
		}
		return bounded(m[1].column, m[0])
	}},
	{"column|qualifier bound", func(p *parse, m []item) []item {
		if p.parted(m[0], m[1], "in") || m[0].kind == "qualifier" && !m[0].column.numeric() || p.previous().is("operation") && m[1].unit != "" && p.parted(m[0], m[1], "of", "have") {
			return nil
		}
		return bounded(m[0].column, m[1])
	}},
	{"bound", columnOfBound},
	{"column? unit", unitAsColumn},
}

func bound(test string, number item) item {
	return item{kind: "bound", unit: number.unit, filters: []record.Filter{{Test: test, Values: []string{number.arg}}}}
}

func between(low, high item) []item {
	b := bound(">=", low)
	b.filters = append(b.filters, bound("<=", high).filters...)
	if b.unit == "" {
		b.unit = high.unit
	}
	// In "between 5 and 10 million", the 5 may or may not be millions.
	return when((high.unit == "" || high.unit == b.unit) && (low.scaled || !high.scaled), b)
}

func filter(c *column, test string, values ...string) item {
	return item{kind: "filter", column: c, filters: []record.Filter{{Facet: record.Facet{Column: c.Name}, Test: test, Values: values}}}
}

// bounded puts a bound on a column, if it holds such numbers.
func bounded(c *column, b item) []item {
	made := item{kind: "filter", column: c}
	for _, f := range b.filters {
		if c.numbered() && f.Test != "in" && f.Test != "not_in" {
			test := f
			f.Test, f.Values = "in", slices.DeleteFunc(slices.Clone(c.Values), func(v string) bool { return !passes(v, test) })
		}
		listed := (f.Test == "in" || f.Test == "not_in") && len(f.Values) > 0 &&
			(subset(f.Values, c.Values) || c.flag && subset(f.Values, []string{"0", "1"}))
		if !c.measuredIn(b.unit) || !c.numeric() && !listed {
			return nil
		}
		made.filters = append(made.filters, filter(c, f.Test, f.Values...).filters...)
	}
	return []item{made}
}

// numbered reports whether a category's values are all whole numbers.
func (c *column) numbered() bool {
	return c.Kind == record.ColumnCategory && !slices.ContainsFunc(c.Values, func(v string) bool { return integer(v) < 0 })
}

// columnOfBound finds the column of "over 5 miles" by its unit, and of "people over 60" by custom.
func columnOfBound(p *parse, m []item) []item {
	unit := m[0].unit
	// Values have become filters by now.
	group := p.previous().is("filter") && p.previous().plural
	if unit == "" && m[0].filters[0].Test != "in" && p.nouns["person"] && (group || p.previous().is("rows")) && adjacent(p.previous(), m[0]) {
		unit = "years"
	}
	fitting := p.all(func(c *column) bool { return c.measuredIn(unit) })
	if unit == "" || len(fitting) == 0 {
		return nil
	}
	if len(fitting) > 1 {
		p.object("ambiguous", "%q could be about %s", p.said(m[0]), either(columnNames(fitting)))
	}
	return bounded(fitting[0], m[0])
}

// unitAsColumn drops the unit of "distance in miles", and reads that of "total miles" as its column.
func unitAsColumn(p *parse, m []item) []item {
	if m[0].kind != "" {
		return when(m[0].column.measuredIn(m[1].arg), m[0])
	}
	for _, it := range p.before {
		if it.is("column") && it.column.measuredIn(m[1].arg) && has(p.before[len(p.before)-1:], "in") {
			return []item{{kind: "filler"}}
		}
	}
	c := p.only(func(c *column) bool { return c.unit == m[1].arg })
	return when(c != nil && !strings.ContainsAny(m[1].arg, "%"), item{kind: "column", column: c, unit: m[1].arg})
}
