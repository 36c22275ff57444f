package grammar

import (
	"slices"
	"strings"

	"neuralmind/schema/record"
)

// phraseRules join the words of one number, limit or name.
var phraseRules = []rule{
	{"number scale", func(_ *parse, m []item) []item {
		m[0].arg = times(m[0].arg, m[1].arg)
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
	{"number column|rows|period", leadingLimit},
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
	if a.column != b.column || p.next().is("compare", "between") && p.previous().is("operation", "rank") || p.parted(a, b, "where", "for") {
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
	return when(high.unit == "" || high.unit == b.unit, b)
}

func filter(c *column, test string, values ...string) item {
	return item{kind: "filter", column: c, filters: []record.Filter{{Facet: record.Facet{Column: c.Name}, Test: test, Values: values}}}
}

// bounded puts a bound on a column, if it holds such numbers.
func bounded(c *column, b item) []item {
	made := item{kind: "filter", column: c}
	for _, f := range b.filters {
		listed := (f.Test == "in" || f.Test == "not_in") && subset(f.Values, c.Values)
		if !c.measuredIn(b.unit) || !c.numeric() && !listed && !c.numbered() {
			return nil
		}
		made.filters = append(made.filters, filter(c, f.Test, f.Values...).filters...)
	}
	return []item{made}
}

// numbered reports whether a column that is not added up holds numbers all the same.
func (c *column) numbered() bool { return c.Kind == record.ColumnYear && len(c.Max) < 4 }

// columnOfBound finds the column of "over 5 miles" by its unit, and of "people over 60" by custom.
func columnOfBound(p *parse, m []item) []item {
	unit := m[0].unit
	if unit == "" && m[0].filters[0].Test != "in" && p.nouns["person"] && p.previous().is("rows", "value") && adjacent(p.previous(), m[0]) {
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
		return when(m[0].column.boolean() && (m[1].kind == "" || m[1].arg == "in"), filter(m[0].column, "in", m[2].arg))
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
		ranked := slices.ContainsFunc(p.before, func(it item) bool {
			return it.is("top", "sorted", "rank") && p.previous().column != nil && !p.previous().column.numeric() || it.is("top", "sorted")
		})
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

// clauseRules finish the filters: what is true, lacking or negated.
var clauseRules = []rule{
	{"column rate", func(_ *parse, m []item) []item {
		if !m[0].column.boolean() {
			return nil
		}
		part := filter(m[0].column, "in", "true")
		return []item{{kind: "share", filters: part.filters}}
	}},
	{"column", func(p *parse, m []item) []item {
		return when(m[0].column.boolean() && !p.previous().is("breakdown"), filter(m[0].column, "in", "true"))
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
	{"filter or filter", func(p *parse, m []item) []item {
		a, b := m[0].filters[0], m[2].filters[0]
		if a.Facet != b.Facet || a.Test != "in" || b.Test != "in" {
			p.object("ambiguous", `"or" can join only values of one column, not %q and %q`, p.said(m[0]), p.said(m[2]))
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
	"in": "not_in", "not_in": "in", "<": ">=", ">=": "<", ">": "<=", "<=": ">", "missing": "present", "present": "missing",
}

func negated(it item) []item {
	f := it.filters[0]
	if len(it.filters) > 1 || opposites[f.Test] == "" {
		return nil
	}
	if f.Test = opposites[f.Test]; f.Test == "not_in" && it.column != nil && it.column.boolean() && len(f.Values) == 1 {
		f.Test, f.Values = "in", []string{map[string]string{"true": "false", "false": "true"}[f.Values[0]]}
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
	counted := has(p.before, "count", "share") && has(p.before, "rows", "filter") || has(p.before, "column") && has(p.before, "operation") && p.previous().is("rows")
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
