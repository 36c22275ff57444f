package grammar

import (
	"slices"
	"strings"

	"neuralmind/schema/record"
)

// clauseRules finish the filters: what is true, lacking or negated.
var clauseRules = []rule{
	{"column rate", func(_ *parse, m []item) []item {
		if !m[0].column.boolean() {
			return nil
		}
		part := filter(m[0].column, "in", m[0].column.truth(true))
		return []item{{kind: "share", filters: part.filters}}
	}},
	{"column", func(p *parse, m []item) []item {
		return when(m[0].column.boolean() && !p.previous().is("breakdown"), filter(m[0].column, "in", m[0].column.truth(true)))
	}},
	{"column|qualifier not|except? filter", qualified},
	{"filter qualifier", func(_ *parse, m []item) []item { return when(m[0].column == m[1].column, m[0]) }},
	{"no column", func(p *parse, m []item) []item { return p.lacking(m[1]) }},
	{"not have|verb column", func(p *parse, m []item) []item { return p.lacking(m[2]) }},
	{"have|verb column", having},
	{"by filter", func(_ *parse, m []item) []item { return when(!m[1].column.dated(), m[1]) }},
	{"not|no|except rows? filter", func(p *parse, m []item) []item {
		if m[0].kind == "except" && has(p.after, "filter") && !has(p.after, "comma") {
			p.object("ambiguous", "it is not clear how much %q leaves out", p.said(m[0]))
		}
		if m[1].kind != "" && m[0].kind != "except" {
			return nil
		}
		return negated(m[2])
	}},
	{"when filter", func(p *parse, m []item) []item {
		return when(has(p.before, "operation", "count", "rank", "share"), m[1])
	}},
	{"filter or filter", func(_ *parse, m []item) []item {
		a, b := m[0].filters[0], m[2].filters[0]
		if a.Facet != b.Facet || a.Test != "in" || b.Test != "in" {
			return nil
		}
		a.Values = slices.Concat(a.Values, b.Values)
		m[0].filters = []record.Filter{a}
		return []item{m[0]}
	}},
	{"filter and filter", func(p *parse, m []item) []item {
		if m[0].plural && m[2].plural && m[0].column != m[2].column {
			p.object("ambiguous", "%q and %q could be two groups, or the rows that are both", p.said(m[0]), p.said(m[2]))
		}
		return nil
	}},
}

// qualified drops a column's name before its own filter, unless the column is what is asked for.
func qualified(p *parse, m []item) []item {
	c, lead := m[0].column, p.previous()
	asked := m[0].kind == "column" && (lead.is("which", "top", "operation", "rank", "distinct", "common", "list") ||
		lead.is("count") && !c.is("event") && !m[0].implied)
	if c != m[2].column || asked {
		return nil
	}
	if m[1].kind != "" {
		return negated(m[2])
	}
	return []item{m[2]}
}

var opposites = map[string]string{
	"in": "not_in", "not_in": "in", "<": ">=", ">=": "<", ">": "<=", "<=": ">", "=": "!=", "!=": "=", "missing": "present", "present": "missing",
}

func negated(it item) []item {
	f := it.filters[0]
	if len(it.filters) > 1 || opposites[f.Test] == "" {
		return nil
	}
	if f.Test = opposites[f.Test]; f.Test == "not_in" && it.column != nil && it.column.boolean() && len(f.Values) == 1 {
		f.Test, f.Values = "in", []string{it.column.truth(f.Values[0] != it.column.truth(true))}
	}
	it.filters, it.joiner = []record.Filter{f}, ""
	return []item{it}
}

// nothing is the value by which a column says "none", if it has one.
func (c *column) nothing() (string, bool) {
	if c.numeric() {
		return "0", c.least() <= 0
	}
	i := slices.IndexFunc(c.Values, func(v string) bool { return strings.EqualFold(v, "none") || strings.EqualFold(v, "no") })
	if i < 0 {
		return "", false
	}
	return c.Values[i], true
}

// lacking reads "no tip" as zero or as missing, whichever the column has.
func (p *parse) lacking(it item) []item {
	none, ok := it.column.nothing()
	if it.to < len(p.words) && slices.Contains(listed("noted"), p.words[it.to].lower) {
		ok = false
	}
	if ok && it.column.Missing > 0 {
		p.object("ambiguous", "having no %s could mean that it is %s or that it is missing", it.column.Name, none)
	}
	if ok {
		return []item{filter(it.column, "in", none)}
	}
	return []item{filter(it.column, "missing")}
}

// having reads "had a tip", but not "had the highest tip" or "paid tips" in a question that needs a measure.
func having(p *parse, m []item) []item {
	counted := has(p.before, "count", "share") && has(p.before, "rows", "filter") || has(p.before, "which", "list") && p.previous().is("rows") || has(p.before, "column") && has(p.before, "operation") && p.previous().is("rows")
	if !counted || m[1].implied || p.next().is("bound", "compare", "quotation") {
		return nil
	}
	c := m[1].column
	none, ok := c.nothing()
	switch {
	case !ok:
		return when(c.Missing > 0 || c.numeric(), filter(c, "present"))
	case c.numeric() && c.least() == 0:
		return []item{filter(c, ">", none)}
	}
	return []item{filter(c, "not_in", none)}
}
