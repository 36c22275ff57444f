package grammar

import (
	"cmp"
	"fmt"
	"slices"

	"neuralmind/schema/record"
)

// read parses one tagging. It leaves a selection, or a refusal.
func (p *parse) read() {
	p.items = slices.Clone(p.tagged)
	for i := 0; i < len(p.items) && (light(p.items[i].kind) || p.items[i].is("opening", "list", "comma")); i++ {
		if p.items[i].kind == "opening" {
			p.items[i].kind = "filler"
		}
	}
	for _, rules := range [][]rule{phraseRules, dateRules, valueRules, comparisonRules, boundRules, groupRules, clauseRules} {
		p.apply(rules)
	}
	clauses := p.items
	shared := p.share()
	order := p.takeClauses()
	if shared || !p.fitFigures(clauses) {
		if p.apply(figureRules); !p.fitShape(shared) {
			p.refuse()
			return
		}
	}
	if order != "" {
		if !p.grouped() || p.selection.Limit > 0 && p.selection.Order != order {
			p.object("ambiguous", "it is not clear what to put in order")
		}
		p.selection.Order = order
	}
	p.check(clauses)
}

// takeClauses moves the filters and groups into the selection, and drops the words that carry no meaning.
func (p *parse) takeClauses() (order string) {
	var rest []item
	for _, it := range p.items {
		switch {
		case it.kind == "filter":
			p.selection.Filters = append(p.selection.Filters, it.filters...)
			if it.joiner == "versus" {
				p.selection.Groups = append(p.selection.Groups, it.filters[0].Facet)
			}
		case it.kind == "group":
			// Where each row is a day, an average per day is just an average.
			if !(it.arg == "per" && it.facet.Period == "day" && p.daily()) {
				p.selection.Groups = append(p.selection.Groups, it.facet)
			}
		case it.kind == "qualifier" && p.qualifiesSubject(it):
		case it.kind == "column" && it.plural && it.column.Kind == record.ColumnDate && it.column.is("event") && it.column.Missing == 0:
			// There is one pickup to a row.
			rest = append(rest, it.as("rows"))
		case it.kind == "order":
			order = it.arg
		case !light(it.kind) && !it.is("comma", "and"):
			rest = append(rest, it)
		}
	}
	p.items = rest
	return order
}

// qualifiesSubject reports whether a word such as "start" only says which column is asked about or grouped by.
func (p *parse) qualifiesSubject(q item) bool {
	return slices.ContainsFunc(p.items, func(it item) bool {
		return it.is("column", "group") && it.column == q.column || it.kind == "period" && p.namedDate() == q.column
	})
}

func (p *parse) fitShape(shared bool) bool {
	if shared {
		return p.fitShare()
	}
	selection, objection := p.selection, p.objection
	for _, s := range shapes {
		if m, rest, ok := fit(slots(s.pattern), p.items, nil, true); ok && len(rest) == 0 && s.fill(p, m) {
			return true
		}
		p.selection, p.objection = selection, objection
	}
	return false
}

// share takes the part out of a question about a percentage: the filters after its verb, or the only one.
func (p *parse) share() bool {
	at := slices.IndexFunc(p.items, func(it item) bool { return it.kind == "share" })
	if at < 0 {
		return false
	}
	if p.selection.Part = p.items[at].filters; p.selection.Part != nil {
		return true
	}
	var filters []item
	for _, it := range p.items[at:] {
		if it.kind == "filter" {
			filters = append(filters, it)
		}
	}
	if len(filters) > 1 {
		filters = p.predicate(p.items[at], filters)
	}
	p.items = slices.DeleteFunc(slices.Clone(p.items), func(it item) bool {
		return it.kind == "filter" && slices.ContainsFunc(filters, func(f item) bool { return f.from == it.from })
	})
	for _, it := range filters {
		p.selection.Part = append(p.selection.Part, it.filters...)
	}
	return true
}

// predicate returns the filters of "what share of A were B" that are B.
func (p *parse) predicate(share item, filters []item) []item {
	last := filters[len(filters)-1]
	verb := slices.IndexFunc(p.tagged, func(it item) bool {
		return it.from > share.to && it.is("is", "have", "verb", "happen", "from") && !slices.Contains([]string{"with", "from"}, p.words[it.from].lower)
	})
	if verb < 0 {
		if !last.column.boolean() {
			p.object("ambiguous", "it is not clear which condition is the part and which the whole")
		}
		return []item{last}
	}
	part := slices.DeleteFunc(filters, func(it item) bool { return it.to <= p.tagged[verb].from })
	// A period after the part says which rows are meant: "were cash in March".
	if n := len(part); n == 2 && part[1].column.dated() && !part[0].column.dated() {
		return part[:1]
	}
	if len(part) > 1 && !p.parted(part[0], part[1], "and") {
		p.object("ambiguous", "%q could narrow the part or the whole", p.said(part[1]))
	}
	return part
}

func (p *parse) fitShare() bool {
	m, rest, ok := fit(slots("which|list? rows? share rows? figure|column? rows? who|which?"), p.items, nil, true)
	if !ok {
		m, rest, ok = fit(slots("which column|period rank|most share rows?"), p.items, nil, true)
		return ok && len(rest) == 0 && p.selection.Part != nil && p.rank(m[1], m[2], figure("share", nil))
	}
	measure := m[4]
	switch {
	case len(rest) > 0 || p.selection.Part == nil:
		return false
	case measure.kind == "figure" && measure.arg != "total" && measure.arg != "count":
		return false
	case measure.kind == "column" && !measure.column.numeric():
		if !measure.column.unique && !(measure.column.is("event") && measure.column.Kind != record.ColumnKey) {
			return false
		}
		measure.column = nil
	}
	return p.compute(figure("share", measure.column))
}

const unitRemedy = `; to declare a unit, give the column a "unit:" in the menu and run "neuralmind trust"`

// strays are the kinds that mean nothing unless a rule has joined them to something.
var strays = map[string]string{
	"relative":  "%q depends on today's date: name the dates",
	"twofold":   "%q could be day first or month first: write it as YYYY-MM-DD",
	"dotted":    "the point in %q could set apart decimals or thousands: leave out the point, or the last zeros",
	"time":      "the table has no date that %q could be about",
	"bound":     "nothing says which column %q is about, or it is not in that column's unit" + unitRemedy,
	"unit":      "no column is known to be measured in %q" + unitRemedy,
	"having":    "%q needs something to group by, as in \"regions with more than 5 orders\"",
	"quotation": "no column has the value %s",
	"not":       "it is not clear what %q denies",
	"no":        "it is not clear what %q denies",
	"except":    "it is not clear what %q leaves out",
	"or":        "%q can join only values of one column",
	"value":     "it is not clear what %q is to be a value of, after the word before it",
	"qualifier": "%q is only part of a column's name",
	"compare":   "%q needs a column and a number",
	"since":     "%q needs a date",
	"per":       "the table cannot be grouped as %q asks",
	"each":      "the table cannot be grouped as %q asks",
	"opening":   "%q means nothing there",
	"shy":       "%q needs its column's name",
}

// refuse says why the items that are left make no question.
func (p *parse) refuse() {
	var said []string
	// The words around a doubtful number are strays only because of it.
	if at := slices.IndexFunc(p.items, func(it item) bool { return it.kind == "dotted" }); at >= 0 {
		p.items = slices.Concat(p.items[at:], p.items[:at])
	}
	for _, it := range p.items {
		if reason, ok := strays[it.kind]; ok {
			if it.kind == "bound" && it.unit == "" {
				reason = "nothing says which column %q is about"
			} else if it.is("per") && has(p.items, "unit") {
				continue
			}
			p.refusal = &record.Refusal{Code: "unconsumed", Reason: fmt.Sprintf(reason, p.said(it)), Words: []string{p.said(it)}}
			return
		}
		if it.to > it.from && !slices.Contains(said, p.said(it)) {
			said = append(said, p.said(it))
		}
	}
	reason := fmt.Sprintf("the words are known in %s, but do not ask for one count, total, average, extreme, ranking, share or look-up", p.table.Name)
	p.refusal = &record.Refusal{Code: "no_probe", Reason: cmp.Or(p.lacksAmounts(), reason), Words: said}
}

// lacksAmounts explains a total, average or median that is asked of a column without amounts.
func (p *parse) lacksAmounts() string {
	items := slices.DeleteFunc(slices.Clone(p.tagged), func(it item) bool { return light(it.kind) })
	for i, it := range items[:max(0, len(items)-1)] {
		if next := items[i+1]; it.is("operation") && next.is("column") && next.column.naming() && slices.Contains([]string{"total", "average", "median"}, it.arg) {
			return fmt.Sprintf("%s has no %s, since it holds labels or text; if it should hold amounts, mend the cells that do not", next.column.Name, it.arg)
		}
	}
	return ""
}
