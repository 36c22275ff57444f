package grammar

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"neuralmind/schema/record"
)

// moment is a year, a quarter, a month or a day. Its year is 0 if it was not said.
type moment struct{ year, quarter, month, day int }

type timeTest struct {
	test    string
	moments []moment
}

// period is the moment as a facet's period and value.
func (m moment) period() (name, value string) {
	switch {
	case m.day != 0:
		return "day", fmt.Sprintf("%04d-%02d-%02d", m.year, m.month, m.day)
	case m.month != 0:
		return "month", fmt.Sprintf("%04d-%02d", m.year, m.month)
	case m.quarter != 0:
		return "quarter", fmt.Sprintf("%04d-Q%d", m.year, m.quarter)
	}
	return "year", strconv.Itoa(m.year)
}

func (m moment) exists() bool {
	return m.day == 0 || m.month <= 12 && time.Date(m.year, time.Month(m.month), m.day, 0, 0, 0, 0, time.UTC).Day() == m.day
}

func (m moment) onlyYear() bool  { return m == moment{year: m.year} }
func (m moment) onlyMonth() bool { return m == moment{month: m.month} }

// periodOf is the value that a stored date has for a period.
func periodOf(date, period string) string {
	t, err := time.Parse(time.DateOnly, date[:min(len(date), len(time.DateOnly))])
	if err != nil {
		return date
	}
	m := moment{year: t.Year()}
	switch period {
	case "":
		return date
	case "quarter":
		m.quarter = (int(t.Month()) + 2) / 3
	case "month":
		m.month = int(t.Month())
	case "day":
		m.month, m.day = int(t.Month()), t.Day()
	}
	_, value := m.period()
	return value
}

func (c *column) timed() bool { return len(c.Max) > len(time.DateOnly) }

// days is how many days its dates span.
func (c *column) days() int {
	first, _ := time.Parse(time.DateOnly, periodOf(c.Min, "day"))
	last, _ := time.Parse(time.DateOnly, periodOf(c.Max, "day"))
	return int(last.Sub(first).Hours()/24) + 1
}

// dateRules join the words of a date. They run before numbers are read as bounds.
var dateRules = []rule{
	{"date number|ordinal", func(p *parse, m []item) []item {
		return onDay(m[0], m[1], !p.parted(m[0], m[1], "have", "in", "at", "is", "of", "to", "from") && !p.next().is("column", "onward"))
	}},
	{"number|ordinal date", func(p *parse, m []item) []item {
		return onDay(m[1], m[0], adjacent(m[0], m[1]) && !p.previous().is("compare") || m[0].kind == "ordinal" && p.parted(m[0], m[1], "of"))
	}},
	{"date and|to|since number|ordinal", func(p *parse, m []item) []item {
		if m[0].moments[0].day == 0 || p.next().is("column", "onward", "date") && p.next().column != nil {
			return nil
		}
		last := onDay(dateItem(moment{month: m[0].moments[0].month}), m[2], true)
		if last == nil {
			return nil
		}
		last[0].from, last[0].to = m[2].from, m[2].to
		return []item{m[0], m[1], last[0]}
	}},
	{"date comma? date", func(p *parse, m []item) []item {
		a, b := m[0].moments[0], m[2].moments[0]
		if a.onlyYear() && adjacent(m[0], m[2]) {
			a, b = b, a
		}
		fits := a.year == 0 && b.onlyYear() && !p.parted(m[0], m[2], "to")
		a.year = b.year
		return when(fits, dateItem(a))
	}},
	{"date clock", func(_ *parse, m []item) []item {
		period, day := m[0].moments[0].period()
		return when(period == "day" && m[0].moments[0].year != 0, cyclic("", "in", day+" "+m[1].arg))
	}},
	{"period date", func(p *parse, m []item) []item {
		name, _ := m[1].moments[0].period()
		return when(name == m[0].arg && m[0].column == nil && !p.previous().is("which", "by", "each", "per", "count", "common") && !p.parted(m[0], m[1], "in"), m[1])
	}},
	{"between date and|to date", func(_ *parse, m []item) []item { return during(m[1], m[3]) }},
	{"from? date to|since date", func(_ *parse, m []item) []item {
		if m[2].kind == "since" && m[2].arg != "<=" {
			return nil
		}
		return during(m[1], m[3])
	}},
	{"date comma? and|or|versus? date", func(_ *parse, m []item) []item {
		m[0].moments, m[0].joiner = withYears(slices.Concat(m[0].moments, m[3].moments)), m[2].kind
		return when(m[1].kind+m[2].kind != "", m[0])
	}},
	{"since date", func(_ *parse, m []item) []item { return onward(m[0], m[1]) }},
	{"date later", func(_ *parse, m []item) []item { return onward(m[1], m[0]) }},
	{"column compare date", func(_ *parse, m []item) []item {
		if !m[0].column.dated() {
			return nil
		}
		if made := onward(m[1], m[2]); made != nil {
			made[0].from, made[0].to = m[1].from, m[2].to
			return []item{m[0], made[0]}
		}
		return nil
	}},
	{"date", func(_ *parse, m []item) []item {
		return []item{{kind: "time", times: []timeTest{{"in", m[0].moments}}, joiner: m[0].joiner}}
	}},
	{"weekday comma? and|or|versus? weekday", func(_ *parse, m []item) []item {
		m[0].arg += "," + m[3].arg
		return when(m[1].kind+m[2].kind != "" && m[2].kind != "versus", m[0])
	}},
	{"weekday", func(p *parse, m []item) []item {
		if named := p.namedDays(m[0]); named != nil {
			return named
		}
		return []item{cyclic("weekday", "in", strings.Split(m[0].arg, ",")...)}
	}},
	{"between|from hour and|to hour", func(_ *parse, m []item) []item {
		made := cyclic("hour", ">=", m[1].arg)
		if m[3].arg != "0" {
			made.filters = append(made.filters, cyclic("hour", "<", m[3].arg).filters...)
		}
		return []item{made}
	}},
	{"since hour", func(_ *parse, m []item) []item {
		return when(m[1].arg != "0", cyclic("hour", map[byte]string{'>': ">=", '<': "<"}[m[0].arg[0]], m[1].arg))
	}},
	{"hour later", func(_ *parse, m []item) []item { return when(m[1].arg == ">=", cyclic("hour", ">=", m[0].arg)) }},
	{"hour period?", func(_ *parse, m []item) []item {
		return when(m[1].kind == "" || m[1].arg == "hour", cyclic("hour", "in", m[0].arg))
	}},
	{"time", placeInTime},
}

// namedDays reads "weekends" as values, in a table that has the names of days and no dates.
func (p *parse) namedDays(days item) []item {
	made := item{kind: "value"}
	for day := range strings.SplitSeq(days.arg, ",") {
		for _, v := range p.lexicon.values[strings.ToLower(time.Weekday(integer(day)%7).String())] {
			if made.column != nil && made.column != v.column {
				return nil
			}
			made.column, made.values = v.column, append(made.values, v.stored...)
		}
	}
	return when(len(made.values) > 1 && isPlain(p.said(days)) && days.to-days.from <= 2 && len(p.all((*column).dated)) == 0, made)
}

func onDay(month, day item, near bool) []item {
	m := month.moments[0]
	fits := near && m.onlyMonth() && day.unit == "" && integer(day.arg) >= 1 && integer(day.arg) <= 31
	m.day = integer(day.arg)
	return when(fits, dateItem(m))
}

// withYears gives "March and April 2019" its year throughout.
func withYears(moments []moment) []moment {
	last := moments[len(moments)-1]
	for i := range moments {
		if moments[i].year == 0 && !last.onlyYear() {
			moments[i].year = last.year
		}
	}
	return moments
}

func during(first, last item) []item {
	ends := withYears([]moment{first.moments[0], last.moments[0]})
	return []item{{kind: "time", times: []timeTest{{">=", ends[:1]}, {"<=", ends[1:]}}}}
}

func onward(test, date item) []item {
	return when(len(date.moments) == 1, item{kind: "time", times: []timeTest{{test.arg, date.moments}}})
}

// cyclic is a test that needs no year: of a period that comes round again, or of a whole date and time.
func cyclic(period, test string, values ...string) item {
	return item{kind: "time", filters: []record.Filter{{Facet: record.Facet{Period: period}, Test: test, Values: values}}}
}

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
