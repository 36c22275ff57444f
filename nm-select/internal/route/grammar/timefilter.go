package grammar

import (
	"cmp"
	"slices"
	"strconv"

	"neuralmind/schema/record"
)

// dateColumn is the named column or the table's main date. With several and no main one, it objects.
func (p *parse) dateColumn(named *column) *column {
	if named = cmp.Or(named, p.namedDate()); named != nil {
		return named
	}
	if all := p.all((*column).dated); p.date == nil && len(all) > 0 {
		p.object("ambiguous", `the period could be about %s: name one before it, or mark one "main: true" in the menu`, either(columnNames(all)))
		return all[0]
	}
	return p.date
}

// namedDate is the date column that the question names, if it names just one.
func (p *parse) namedDate() *column {
	return p.only(func(c *column) bool {
		return c.dated() && slices.ContainsFunc(p.tagged, func(it item) bool { return it.column == c })
	})
}

func facetOf(c *column, period string) (record.Facet, bool) {
	switch {
	case c == nil:
		return record.Facet{}, false
	case c.Kind == record.ColumnYear:
		return record.Facet{Column: c.Name}, period == "year"
	}
	return record.Facet{Column: c.Name, Period: period}, period != "hour" || c.timed()
}

// placeInTime makes a filter on the date that was last named, or else on the main one.
func placeInTime(p *parse, m []item) []item {
	named := p.date
	for _, it := range p.before {
		if it.is("column", "qualifier") && it.column.dated() {
			named = it.column
		}
	}
	c := p.dateColumn(named)
	if c == nil {
		return nil
	}
	made := item{kind: "filter", column: c, filters: slices.Clone(m[0].filters), joiner: m[0].joiner}
	for _, t := range m[0].times {
		f, ok := p.timeFilter(c, t, m[0])
		if !ok {
			return nil
		}
		made.filters = append(made.filters, f)
	}
	for i, f := range made.filters {
		var ok bool
		if made.filters[i].Facet, ok = facetOf(c, f.Period); !ok {
			return nil
		}
	}
	return []item{made}
}

func (p *parse) timeFilter(c *column, t timeTest, said item) (f record.Filter, ok bool) {
	f.Test = t.test
	for i, m := range t.moments {
		period, value := p.settle(c, m, t.test, said)
		if i > 0 && period != f.Period {
			return f, false
		}
		f.Period, f.Values = period, append(f.Values, value)
	}
	return f, true
}

// settle finds the year of a moment that has none. A month that the data holds more than once is that of every year.
func (p *parse) settle(c *column, m moment, test string, said item) (period, value string) {
	if m.year == 0 {
		first, last := integer(periodOf(c.Min, "year")), integer(periodOf(c.Max, "year"))
		var years []int
		for candidate := (moment{first, m.quarter, m.month, m.day}); candidate.year <= last; candidate.year++ {
			if period, value := candidate.period(); periodOf(c.Min, period) <= value && value <= periodOf(c.Max, period) {
				years = append(years, candidate.year)
			}
		}
		if first != last && m.onlyMonth() && test == "in" && len(years) > 0 {
			return "month_of_year", strconv.Itoa(m.month)
		}
		if len(years) > 1 || first != last && test != "in" {
			p.object("ambiguous", "%q needs a year: the data runs from %d to %d", p.said(said), first, last)
		}
		m.year = append(years, first)[0]
	}
	if !m.exists() {
		p.object("out_of_range", "%q is not a date", p.said(said))
	}
	return m.period()
}
