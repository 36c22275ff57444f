package grammar

import (
	"slices"

	"neuralmind/schema/record"
)

// figureRules join an operation with its measure, once the filters and groups are out of the way.
var figureRules = []rule{
	{"rows rows", keep(0)},
	{"who", func(p *parse, m []item) []item { return when(p.previous().is("rows") || len(p.before) > 0) }},
	{"rows which", func(p *parse, m []item) []item { return when(!p.next().is("column", "period"), m[0]) }},
	{"per|each rows", func(p *parse, m []item) []item {
		return when(slices.ContainsFunc(p.items, func(it item) bool { return it.is("operation", "rank") && it.arg != "total" }))
	}},
	{"operation count", func(_ *parse, m []item) []item { return when(m[0].arg == "total", m[1]) }},
	{"count count", keep(0)},
	{"count operation", func(_ *parse, m []item) []item { return when(m[1].arg == "total", m[0]) }},
	{"operation count column", func(_ *parse, m []item) []item { return when(m[2].column.numeric(), m[0], m[2]) }},
	{"rank count", func(_ *parse, m []item) []item { return []item{m[0].as("most")} }},
	{"rank rows count", func(_ *parse, m []item) []item { return []item{m[0].as("most"), m[1]} }},
	{"ratio column and|per? column", func(_ *parse, m []item) []item { return ratio(m[1], m[3]) }},
	{"operation? column percentage operation? column", func(p *parse, m []item) []item {
		if m[0].arg != "" && m[0].arg != "total" || m[3].arg != "" && m[3].arg != "total" {
			p.object("ambiguous", "that could be the %s of each row's percentage, or the percentage of the totals", m[0].arg+m[3].arg)
		}
		p.selection.Percent = true
		return ratio(m[1], m[4])
	}},
	{"column column ratio", func(_ *parse, m []item) []item { return ratio(m[0], m[1]) }},
	{"operation? column per|divided operation? column", func(p *parse, m []item) []item {
		if m[0].arg != "" && m[0].arg != "total" || m[3].arg != "" && m[3].arg != "total" {
			p.object("ambiguous", "that could be the %s of each row's ratio, or the ratio of the totals", m[0].arg+m[3].arg)
		}
		return ratio(m[1], m[4])
	}},
	{"ratio operation column operation column", func(_ *parse, m []item) []item {
		if m[1].arg != "total" || m[3].arg != "total" {
			return nil
		}
		return ratio(m[2], m[4])
	}},
	{"count|howmuch rows? column rows? operation", func(_ *parse, m []item) []item { return when(m[2].column.numeric(), figure(m[4].arg, m[2].column)) }},
	{"count|howmuch column? operation rows? column?", func(_ *parse, m []item) []item {
		if m[1].kind == "" {
			m[1] = m[4]
		} else if m[4].kind != "" {
			return nil
		}
		return when(m[1].kind != "" && m[1].column.numeric(), figure(m[2].arg, m[1].column))
	}},
	{"operation operation", func(_ *parse, m []item) []item { return when(m[0].arg == m[1].arg, m[0]) }},
	{"operation generic? rows? column", func(p *parse, m []item) []item {
		// In "total tip and size", a tip is no mere row.
		apart := m[2].kind != "" && p.parted(m[2], m[3], "and", "comma")
		return when(!apart && m[3].column.numeric() && (m[1].kind == "" || m[1].arg == "number"), figure(m[0].arg, m[3].column))
	}},
	{"column rows? operation", func(_ *parse, m []item) []item { return when(m[0].column.numeric(), figure(m[2].arg, m[0].column)) }},
	{"figure rows? operation", func(_ *parse, m []item) []item { return when(m[0].arg == m[2].arg, m[0]) }},
	{"count|howmuch figure", func(_ *parse, m []item) []item {
		return when(m[0].kind == "howmuch" || m[1].arg != "total" || m[1].column.counts(), m[1])
	}},
	{"count distinct? column", countColumn},
	{"distinct column count", func(p *parse, m []item) []item { return countColumn(p, []item{m[2], m[0], m[1]}) }},
	{"count distinct? period", func(p *parse, m []item) []item {
		c := p.dateColumn(m[2].column)
		whole := c != nil && (c.Kind == record.ColumnYear && m[2].arg == "year" || c.Kind == record.ColumnDate && !c.timed() && m[2].arg == "day")
		return when(whole && m[1].kind != "", figure("distinct", c))
	}},
	{"count rows? operation?", func(_ *parse, m []item) []item {
		return when(m[2].kind == "" || m[2].arg == "total", figure("count", nil))
	}},
	{"rows figure", func(p *parse, m []item) []item { return when(m[1].arg == "count", m[1]) }},
	{"operation rows", func(p *parse, m []item) []item {
		return when(m[0].arg == "total" && m[1].plural && !inClass("money", root(p.words[m[1].to-1].lower)), figure("count", nil))
	}},
	{"most common", func(_ *parse, m []item) []item { return []item{m[0].as("commonest")} }},
	{"top rank|most|commonest|end", func(_ *parse, m []item) []item {
		m[1].limit = max(m[0].limit, m[1].limit)
		return when(m[0].arg == "highest", m[1])
	}},
	{"top column|period|rows rank|most|commonest", func(_ *parse, m []item) []item {
		m[2].limit = max(m[0].limit, m[2].limit)
		return when(m[0].arg == "highest" || m[2].arg == "lowest", m[1], m[2])
	}},
}

func figure(operation string, measure *column) item {
	return item{kind: "figure", arg: operation, column: measure}
}

func ratio(measure, over item) []item {
	made := figure("ratio", measure.column)
	made.over = over.column
	return when(measure.column.numeric() && over.column.numeric() && measure.column != over.column, made)
}

// countColumn reads "how many X": a total of things counted, a count of rows, or of different values.
func countColumn(p *parse, m []item) []item {
	c := m[2].column
	switch {
	case m[1].kind != "":
		return []item{figure("distinct", c)}
	case c.numeric():
		return when(c.counts() || m[2].unit != "", figure("total", c))
	case isVerbForm(p.words[m[2].to-1].lower, c), p.next().is("rows") && adjacent(m[2], p.next()):
		// "How many damaged parcels" describes the rows; it does not count kinds of damage.
		return nil
	case c.unique && c.naming():
		return []item{figure("count", nil)}
	case c.Kind == record.ColumnDate, c.Kind == record.ColumnCategory && inClass("event", root(p.words[m[2].to-1].lower)):
		return nil
	}
	return []item{figure("distinct", c)}
}

// A shape is all that is left of a question. It fills in the selection, or declines.
type shape struct {
	pattern string
	fill    func(p *parse, m []item) bool
}

var shapes = []shape{
	{"which|list? column|period having", func(p *parse, m []item) bool { return p.testGroups(m[1], m[2]) }},
	{"figure period? having", func(p *parse, m []item) bool { return p.countGroups(m[0], m[1], m[2]) }},
	{"which|list? breakdown? rows? figure rows?", func(p *parse, m []item) bool { return p.compute(m[3]) }},
	{"which|list? rows? figure rows? breakdown", func(p *parse, m []item) bool { return p.grouped() && p.compute(m[2]) }},
	{"which|list? breakdown? rows? breakdown?", func(p *parse, m []item) bool {
		return m[2].kind+m[1].kind+m[3].kind != "" && p.grouped() && !m[0].is("which") && !p.listsPerGroup(m[0]) && p.compute(figure("count", nil))
	}},
	{"list? breakdown column|period rows?", func(p *parse, m []item) bool { return p.tally(m[2]) }},
	{"list? column|period breakdown rows?", func(p *parse, m []item) bool { return p.tally(m[1]) }},
	{"which|list? breakdown? howmuch? rows? column rows?", func(p *parse, m []item) bool {
		listing := m[0].kind != "" && m[3].plural && !p.grouped()
		return !listing && p.bareColumn(m[0], m[2], m[4])
	}},
	{"which|list? column column column?", func(p *parse, m []item) bool { return p.identified() && p.show(m[1:]...) }},
	{"which|list? distinct column rows?", func(p *parse, m []item) bool { return p.values(m[2].column) }},
	{"which|list? rows", func(p *parse, m []item) bool {
		return (m[0].kind != "" || len(p.selection.Filters) > 0) && p.show()
	}},
	{"list?", func(p *parse, _ []item) bool { return p.identified() && p.show() }},
	{"when rows? column|qualifier?", func(p *parse, m []item) bool { return p.identified() && p.showDate(m[2].column) }},
	{"which|list? rank|top|most rows? column rows?", func(p *parse, m []item) bool { return p.extreme(m[0], m[1], m[3], m[4]) }},
	{"howmuch rank column rows?", func(p *parse, m []item) bool { return p.extreme(m[0], m[1], m[2], item{}) }},
	{"howmuch column rank column rows?", func(p *parse, m []item) bool {
		return m[1].column == m[3].column && p.extreme(m[0], m[2], m[3], item{})
	}},
	{"which|list? rank figure rows?", func(p *parse, m []item) bool { return p.grouped() && p.compute(m[2]) && p.order(m[1], 0) }},
	{"which|list|when? period? end rows? column|qualifier|period? rows?", func(p *parse, m []item) bool { return p.earliest(m[0], m[1], m[2], m[4]) }},
	{"which|list? rows rank|most column", func(p *parse, m []item) bool { return p.topRows(m[2], m[3]) }},
	{"which|list? rows column rank|most", func(p *parse, m []item) bool { return p.topRows(m[3], m[2]) }},
	{"which|list? top|sorted|rank rows by rank? column", func(p *parse, m []item) bool { return p.topRows(stronger(m[1], m[4]), m[5]) }},
	{"when rank|most column rows?", func(p *parse, m []item) bool { return p.topRows(m[1], m[2]) && p.showDate(nil) }},
	{"which|list? column rows rank|most column", func(p *parse, m []item) bool { return p.topRows(m[3], m[4]) && p.show(m[1], m[4]) }},
	{"which|list? column rank column rows", func(p *parse, m []item) bool { return p.topRows(m[2], m[3]) && p.show(m[1], m[3]) }},
	{"which|list? column|period rows? rank|most figure|column|rows? rows?", func(p *parse, m []item) bool { return p.rank(m[1], m[3], m[4]) }},
	{"which|list? column|period rows most|commonest", func(p *parse, m []item) bool { return p.rank(m[1], m[3], m[2]) }},
	{"which|list? column|period figure|column rank|most", func(p *parse, m []item) bool { return p.rank(m[1], m[3], m[2]) }},
	{"which|list? rank|most column column", func(p *parse, m []item) bool { return m[2].implied && m[3].column.naming() && p.rank(m[3], m[1], m[2]) }},
	{"which|list? column|period commonest rows?", func(p *parse, m []item) bool { return p.rank(m[1], m[2], m[3]) }},
	{"which|list? commonest rows? column|period by? figure|rows?", func(p *parse, m []item) bool {
		return (m[5].kind != "figure" || m[5].arg == "count") && p.rank(m[3], m[1], item{kind: "rows"})
	}},
	{"which|list? top|sorted|rank column|period by rank|most? figure|column|rows rows?", func(p *parse, m []item) bool {
		return p.rank(m[2], stronger(m[1], m[4]).as("top"), m[5])
	}},
	{"which|list? column|period sorted by figure|column|rows", func(p *parse, m []item) bool { return p.rank(m[1], m[2].as("top"), m[4]) }},
}

func (p *parse) grouped() bool { return len(p.selection.Groups) > 0 }

// listsPerGroup tells "list the orders by region" from "show orders by region".
func (p *parse) listsPerGroup(opener item) bool {
	return opener.kind == "list" && p.words[opener.from].lower == "list"
}

func (p *parse) compute(f item) bool {
	p.selection.Operation = record.Operation(f.arg)
	if f.column != nil {
		p.selection.Measure = f.column.Name
	}
	if f.over != nil {
		p.selection.Over = f.over.Name
	}
	return true
}

func (p *parse) tally(subject item) bool {
	g := p.grouping(subject)
	if g.column == nil || g.column.numeric() {
		return false
	}
	p.selection.Groups = append(p.selection.Groups, g.facet)
	return p.compute(figure("count", nil))
}

// identified reports whether the filters name particular rows.
func (p *parse) identified() bool {
	return slices.ContainsFunc(p.selection.Filters, func(f record.Filter) bool {
		c := p.column(f.Column)
		return f.Test == "in" && (c.naming() && c.titling || c.Kind == record.ColumnDate && f.Period == "" || f.Period == "day" && p.daily() || c.Kind == record.ColumnKey && p.nouns[c.names[0][0]])
	})
}

// bareColumn reads a column with no operation: a look-up, a total that goes without saying, or a list.
func (p *parse) bareColumn(opener, howMuch, it item) bool {
	c := it.column
	switch {
	case p.identified() && !p.grouped() && !(c.flows() && !p.keyedOnce()):
		return p.show(it)
	case c.flows(), c.counts() && p.grouped(), howMuch.kind != "" && c.numeric() && !it.implied && !c.is("level") && (c.is("money") || c.head == root("precipitation")) && c.head != root("price"):
		return p.compute(figure("total", c))
	}
	return howMuch.kind == "" && !c.numeric() && (opener.kind != "" || it.plural) && p.values(c)
}

// keyedOnce reports whether a filter names a row that no other shares its key with.
func (p *parse) keyedOnce() bool {
	return slices.ContainsFunc(p.selection.Filters, func(f record.Filter) bool {
		return f.Test == "in" && p.column(f.Column).titling
	})
}

func (p *parse) values(c *column) bool { return p.compute(figure("values", c)) }

func (p *parse) show(columns ...item) bool {
	p.selection.Operation = record.OperationRows
	for _, it := range columns {
		if it.column != nil && !slices.Contains(p.selection.Show, it.column.Name) {
			p.selection.Show = append(p.selection.Show, it.column.Name)
		}
	}
	return !p.grouped()
}

func (p *parse) showDate(named *column) bool {
	c := p.dateColumn(named)
	return c != nil && c.dated() && p.show(item{column: c}, item{column: p.column(p.selection.Measure)})
}
