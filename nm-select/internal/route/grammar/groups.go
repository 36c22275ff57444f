package grammar

import (
	"slices"

	"neuralmind/schema/record"
)

// groupRules read "by town" and "per month".
var groupRules = []rule{
	{"by|each|per column|period", group},
	{"group comma? and? column|period", func(p *parse, m []item) []item {
		if m[1].kind+m[2].kind == "" || m[3].kind == "column" && m[3].column.numeric() && !p.next().is("") {
			return nil
		}
		second := p.grouping(m[3])
		second.arg = m[0].arg
		return when(second.column != nil, m[0], second)
	}},
}

func group(p *parse, m []item) []item {
	c := m[1].column
	if m[1].kind == "column" {
		measured := slices.ContainsFunc(p.before, func(it item) bool { return it.is("column") && it.column.numeric() })
		ranked := has(p.before, "top", "sorted") || has(p.before, "rank") && !measured
		if c.numeric() && (ranked || m[0].kind == "per" && has(p.before, "column") || c.flows()) || c.boolean() && m[1].plural {
			return nil
		}
		if next := p.next(); c.naming() && next.column == c && m[0].kind == "by" && len(next.filters) > 0 && len(next.filters[0].Values) == 1 {
			return nil
		}
	}
	made := p.grouping(m[1])
	made.arg = m[0].kind
	return when(made.column != nil, made)
}

// grouping makes a group of a column or a period. Its column is nil if the table has no such period.
func (p *parse) grouping(it item) item {
	it.kind = "group"
	if it.arg == "" && it.column.Kind == record.ColumnDate {
		it.arg = "day"
	}
	if it.arg == "" {
		it.facet = record.Facet{Column: it.column.Name}
		return it
	}
	it.column = p.dateColumn(it.column)
	var ok bool
	if it.facet, ok = facetOf(it.column, it.arg); !ok {
		it.column = nil
	}
	return it
}
