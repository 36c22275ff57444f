package grammar

import (
	"cmp"
	"slices"

	"neuralmind/schema/record"
)

var extremes = map[string]string{"highest": "maximum", "lowest": "minimum"}

// stronger lets "top 5 by lowest price" take its direction from "lowest".
func stronger(top, rank item) item {
	if rank.kind != "" && top.arg == "highest" {
		top.arg = rank.arg
	}
	return top
}

// order keeps as many results as were asked for, or else the usual number.
func (p *parse) order(rank item, usual int) bool {
	if has(p.tagged, "sorted") {
		usual = 0
	}
	p.selection.Order, p.selection.Limit = rank.arg, cmp.Or(rank.limit, usual)
	return true
}

// extreme reads "the highest fare" as a number, and "the 5 highest fares" or "the longest trip" as rows.
func (p *parse) extreme(opener, rank, measure, rows item) bool {
	c := measure.column
	if rank.limit > 0 || measure.implied && (rows.kind != "" || opener.kind == "which") && !p.grouped() {
		return p.topRows(rank, measure)
	}
	if rank.kind == "top" && measure.plural || rank.kind == "most" && !c.numeric() {
		return false
	}
	return (c.numeric() || c.dated()) && p.compute(figure(extremes[rank.arg], c))
}

func (p *parse) topRows(rank, measure item) bool {
	if rank.kind == "top" && rank.limit == 0 {
		return false
	}
	p.selection.Measure = measure.column.Name
	return (measure.column.numeric() || measure.column.dated()) && p.order(rank, 1) && p.show()
}

// earliest reads "when was the first order" as a date, and "the latest 5 orders" as rows.
func (p *parse) earliest(opener, period, end, date item) bool {
	if period.kind != "" && period.arg != "day" || date.kind == "period" && date.arg != "day" && date.arg != "year" {
		return false
	}
	c := p.dateColumn(date.column)
	if c == nil || !c.dated() || date.arg == "year" && c.Kind != record.ColumnYear {
		return false
	}
	if end.limit > 0 || opener.kind != "when" && period.kind+date.kind == "" {
		return date.kind != "period" && has(p.tagged, "rows") && p.topRows(end, item{column: c})
	}
	return p.compute(figure(extremes[end.arg], c))
}

// rank reads "which town has the most ...", where by is a figure, a column or the rows.
func (p *parse) rank(subject, rank, by item) bool {
	g := p.grouping(subject)
	if g.column == nil || p.grouped() || by.kind == "" && rank.kind == "rank" || by.kind == "rows" && rank.kind == "rank" {
		return false
	}
	if rank.kind == "top" && rank.limit == 0 && subject.plural && !has(p.tagged, "sorted") {
		p.object("missing_argument", "say how many: the top 5, for instance")
	}
	if g.facet.Period == "month" && !p.withinYear(g.column) {
		p.object("ambiguous", `%q could be one month in one year, or a "month of the year"`, p.said(subject))
	}
	if by.kind == "" && rank.kind == "most" && p.trades() {
		p.object("ambiguous", "%q could rank by the number of rows, or by the total of a column: say of what", p.said(rank))
	}
	if by.kind == "figure" && by.arg == "total" && g.column.titling && g.column.naming() {
		by.kind = "column"
	}
	switch by.kind {
	case "column":
		if by.column.numeric() && (g.column.titling && g.column.naming() || g.facet.Period == "day" && p.daily()) {
			return p.topRows(rank, by) && p.show(g, by)
		}
		if by = p.impliedFigure(subject, rank, by); by.kind == "" {
			return false
		}
	case "rows", "":
		by = figure("count", nil)
	}
	p.selection.Groups = []record.Facet{g.facet}
	return p.compute(by) && p.order(rank, 1)
}

// trades reports whether a verb such as "sold" could be about an amount that the table holds.
func (p *parse) trades() bool {
	verbs := listed("trading")
	return slices.ContainsFunc(p.words, func(w word) bool { return slices.Contains(verbs, w.lower) }) &&
		slices.ContainsFunc(p.columns, func(c *column) bool { return c.flows() || c.numeric() && c.is("money") })
}

// impliedFigure is what groups are ranked by when only a column is named.
func (p *parse) impliedFigure(subject, rank, by item) item {
	c := by.column
	switch {
	case c.naming() && rank.kind == "most" && c.Kind == record.ColumnKey && c.unique:
		return figure("count", nil)
	case c.naming() && rank.kind == "most" && by.plural && !c.is("event"):
		return figure("distinct", c)
	case !c.numeric() || subject.kind == "column" && subject.column.numeric() && c.flows():
		return item{}
	case by.implied && rank.kind != "most", rank.kind == "rank" && !c.flows() && !c.counts(), c.is("level"), rank.kind == "top" && !c.flows() && !c.counts() && !by.plural:
		p.object("ambiguous", "that could rank by the total, the average or the %s of %s", extremes[rank.arg], c.Name)
		return figure("average", c)
	}
	return figure("total", c)
}

// withinYear reports whether the rows that are kept lie in one calendar year.
func (p *parse) withinYear(c *column) bool {
	return periodOf(c.Min, "year") == periodOf(c.Max, "year") || slices.ContainsFunc(p.selection.Filters, func(f record.Filter) bool {
		return f.Column == c.Name && f.Test == "in" && len(f.Values) == 1 && (f.Period == "year" || f.Period == "quarter")
	})
}
