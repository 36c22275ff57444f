package grammar

import (
	"slices"
	"strings"
)

// valueRules read values, with the words that say whose they are.
var valueRules = []rule{
	{"column|qualifier compare? shy", func(p *parse, m []item) []item {
		near := adjacent(m[0], m[2]) || m[1].arg == "in" || m[1].kind == "" && p.parted(m[0], m[2], "is") && !light(p.sense(m[2]))
		return when(m[0].column == m[2].column && near, m[2].as("value"))
	}},
	{"shy column|qualifier", func(p *parse, m []item) []item {
		return when(m[0].column == m[1].column && adjacent(m[0], m[1]) && isCapitals(p.said(m[0])), m[0].as("value"))
	}},
	{"column|qualifier value", func(p *parse, m []item) []item {
		return when(m[0].column == m[1].column && adjacent(m[0], m[1]) && !p.previous().is("which"), m[1])
	}},
	{"value column|qualifier", func(p *parse, m []item) []item {
		return when(m[0].column == m[1].column && (adjacent(m[0], m[1]) || m[1].kind == "qualifier" && !p.next().is("value")), m[0])
	}},
	{"value comma? and|or|versus? value|shy", listValues},
	{"compare value", func(_ *parse, m []item) []item { return when(m[0].arg == "in", m[1]) }},
	{"value", valueFilter},
	{"column containing quotation|value", func(p *parse, m []item) []item {
		text := strings.Trim(p.said(m[2]), "\"'`“”‘’")
		return when(m[0].column.naming(), filter(m[0].column, "contains", text))
	}},
	{"column compare? truth", func(_ *parse, m []item) []item {
		return when(m[0].column.boolean() && (m[1].kind == "" || m[1].arg == "in"), filter(m[0].column, "in", m[0].column.truth(m[2].arg == "true")))
	}},
	{"missing|present generic? column", func(_ *parse, m []item) []item { return []item{filter(m[2].column, m[0].kind)} }},
	{"column missing|present generic?", func(_ *parse, m []item) []item { return []item{filter(m[0].column, m[1].kind)} }},
}

// sense is the everyday kind of an item's words.
func (p *parse) sense(it item) string {
	if common := vocabulary()[strings.ToLower(p.said(it))]; len(common) > 0 {
		return common[0].items[0].kind
	}
	return ""
}

func listValues(p *parse, m []item) []item {
	a, b := m[0], m[3]
	if a.column != b.column || m[1].kind+m[2].kind == "" || b.kind == "shy" && !isCapitals(p.said(b)) {
		return nil
	}
	a.values, a.joiner = slices.Concat(a.values, b.values), m[2].kind
	return []item{a}
}

// valueFilter declines "from" a destination and "to" an origin.
func valueFilter(p *parse, m []item) []item {
	c, lead := m[0].column, p.previous()
	for _, it := range slices.Backward(p.before) {
		if it.from < lead.to {
			break
		}
		if it.kind == "from" && c.is("destination") || it.kind == "to" && !c.is("destination") && (c.is("origin") || !p.parted(lead, it, "verb")) {
			return nil
		}
	}
	made := filter(c, "in", m[0].values...)
	made.plural, made.joiner = m[0].plural, m[0].joiner
	return []item{made}
}
