package grammar

import (
	"slices"
	"strings"
	"time"

	"neuralmind/schema/record"
)

type timeTest struct {
	test    string
	moments []moment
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
