package grammar

import (
	"slices"

	"neuralmind/schema/record"
)

// phraseRules join the words of one number, limit or name.
var phraseRules = []rule{
	// In "over 5 and under 9", "and under" does not end the first bound.
	{"onward number", func(p *parse, m []item) []item {
		joiner, compare := m[0].as(p.words[m[0].from].lower), m[0].as("compare")
		compare.arg = m[0].arg[:1]
		return when(adjacent(m[0], m[1]) && joiner.is("and", "or"), joiner, compare, m[1])
	}},
	{"column operation rows? column", func(_ *parse, m []item) []item { return when(m[0].implied && m[0].column == m[3].column, m[1], m[3]) }},
	{"column rows by column", func(_ *parse, m []item) []item { return when(m[0].implied && m[0].column == m[3].column, m[0], m[1]) }},
	{"by|each count column", func(p *parse, m []item) []item {
		return when(m[2].column.numeric() && !has(p.before, "top", "sorted"), m[0], m[2])
	}},
	{"column count", func(_ *parse, m []item) []item { return when(m[0].column.counts() && adjacent(m[0], m[1]), m[0]) }},
	{"number scale", func(_ *parse, m []item) []item {
		m[0].arg, m[0].scaled = times(m[0].arg, m[1].arg), true
		return when(adjacent(m[0], m[1]), m[0])
	}},
	{"scale", func(_ *parse, m []item) []item { return []item{m[0].as("number")} }},
	{"number unit", func(_ *parse, m []item) []item {
		fits := adjacent(m[0], m[1]) && (m[0].unit == "" || m[0].unit == m[1].arg)
		m[0].unit = m[1].arg
		return when(fits, m[0])
	}},
	{"top number", func(p *parse, m []item) []item { return p.limited(m[0], m[1]) }},
	{"number rank|most|top|end", func(p *parse, m []item) []item {
		if !adjacent(m[0], m[1]) || p.previous().is("compare") {
			return nil
		}
		return p.limited(m[1], m[0])
	}},
	{"rank|end number", func(p *parse, m []item) []item {
		if !adjacent(m[0], m[1]) || m[0].kind == "end" && p.words[m[0].from].lower == "first" {
			return nil
		}
		return p.limited(m[0], m[1])
	}},
	{"ordinal rank|most", func(p *parse, m []item) []item {
		if !adjacent(m[0], m[1]) || m[1].limit != 0 || p.previous().is("date") {
			return nil
		}
		p.place, p.selection.Nth = integer(m[0].arg), true
		return p.limited(m[1], m[0])
	}},
	{"number column|rows|period", leadingLimit},
	{"who rank|top|most? column", func(p *parse, m []item) []item {
		asks := p.previous().is("") && m[2].column.naming() && !p.parted(m[0], m[2], "have", "verb")
		return when(asks, slices.DeleteFunc([]item{m[0].as("which"), m[1], m[2]}, func(it item) bool { return it.kind == "" })...)
	}},
	// The value of an order is what it brought in.
	{"rows generic", func(p *parse, m []item) []item {
		takings := p.measuring("revenue")
		if len(takings) != 1 || !adjacent(m[0], m[1]) || p.words[m[1].from].lower != "value" || !p.nouns["order"] && !p.nouns["sale"] {
			return nil
		}
		return when(len(p.all(func(c *column) bool { return c.head == root("id") && c.is("event") && !c.unique })) == 0, item{kind: "column", column: takings[0]})
	}},
	{"column generic", func(_ *parse, m []item) []item {
		m[0].plural = true
		return when(adjacent(m[0], m[1]) && describes(m[1], m[0].column), m[0])
	}},
	{"generic of column", func(p *parse, m []item) []item {
		m[2].plural = true
		return when(describes(m[0], m[2].column), m[2])
	}},
	{"rows rows", func(p *parse, m []item) []item {
		return when(adjacent(m[0], m[1]) || p.parted(m[0], m[1], "in", "of"), m[1])
	}},
	{"rows column", func(p *parse, m []item) []item {
		return when(adjacent(m[0], m[1]) && !m[0].plural && !m[1].column.boolean() && !m[1].implied && !p.previous().is("column", "per", "which"), m[1])
	}},
	{"column|qualifier rows? column|qualifier", sameColumn},
	{"column|qualifier period", func(_ *parse, m []item) []item {
		m[1].column = m[0].column
		return when(m[0].column.Kind == record.ColumnDate && adjacent(m[0], m[1]), m[1])
	}},
	{"period of column|qualifier", func(_ *parse, m []item) []item {
		m[0].column = m[2].column
		return when(m[2].column.Kind == record.ColumnDate && !m[2].plural, m[0])
	}},
}

func (p *parse) limited(ranking, number item) []item {
	if ranking.limit = integer(number.arg); ranking.limit < 1 {
		p.object("out_of_range", "%q is not a number of results", p.said(number))
	}
	return when(number.unit == "", ranking)
}

// leadingLimit reads the 3 of "which 3 towns have the most".
func leadingLimit(p *parse, m []item) []item {
	i := slices.IndexFunc(p.after, func(it item) bool { return it.is("rank", "most") })
	if i < 0 || p.after[i].limit != 0 || !p.previous().is("", "which", "list") || !adjacent(m[0], m[1]) ||
		m[1].kind == "column" && m[1].column.numeric() || m[0].unit != "" || integer(m[0].arg) < 1 {
		return nil
	}
	p.after[i].limit = integer(m[0].arg)
	return []item{m[1]}
}

// describes reports whether a word such as "type" or "amount" adds nothing to a column's name.
func describes(generic item, c *column) bool {
	const fewKinds = 12
	switch generic.arg {
	case "number":
		return c.numeric()
	case "category":
		return c.Kind == record.ColumnCategory && c.Distinct <= fewKinds
	}
	return c.naming() && c.head != root("id")
}

// sameColumn joins two mentions of one column, as in "longest trip distance".
func sameColumn(p *parse, m []item) []item {
	a, b := m[0], m[2]
	if a.column != b.column || p.next().is("compare", "between") && p.previous().is("operation", "rank") || p.parted(a, b, "where") {
		return nil
	}
	if !a.implied && !b.implied && a.kind == b.kind && !adjacent(a, b) {
		return nil
	}
	if a.kind == "qualifier" || a.implied && b.kind == "column" {
		a = b
	}
	return []item{a}
}
