package grammar

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"neuralmind/schema/record"
)

const maxGroups = 2

// groupedShape is a decimal that much of the world reads as thousands.
var groupedShape = lazy(`^-?[1-9]\d{0,2}\.\d{3}$`)

// check objects to a selection that parsed, but that has another reading or no sense.
func (p *parse) check(clauses []item) {
	s := &p.selection
	if _, ok := p.probes[s.Operation]; !ok {
		p.object("no_probe", "the menu of %s has no %s probe", p.table.Name, s.Operation)
	}
	if s.Nth && (s.Limit != p.place || s.Order == "") {
		p.object("ambiguous", "it is not clear what is to be in place %d", p.place)
	}
	if s.Operation == record.OperationDistinct && p.column(s.Measure).counts() {
		p.object("ambiguous", "%s holds how many there were in each row, not which: ask for its total, or list its values", s.Measure)
	}
	s.Groups = slices.Compact(s.Groups)
	if len(s.Groups) > maxGroups {
		p.object("no_probe", "at most %d groupings can be asked for at once", maxGroups)
	}
	for _, it := range clauses {
		p.checkClause(it)
	}
	p.checkVerbs(clauses)
	p.checkCounted()
	p.checkBounds()
	p.checkQuantifiers(clauses)
	all := slices.Concat(s.Filters, s.Part)
	for i, f := range all {
		if f.Other != "" {
			continue
		}
		p.checkRange(f)
		for _, value := range f.Values {
			if c := p.column(f.Column); c.numeric() {
				p.checkPoint(value, c.reach())
			}
		}
		for _, g := range all[:i] {
			if f.Facet == g.Facet && g.Other == "" && exclusive(f, g) {
				p.object("ambiguous", "no row can pass both tests: %s, and %s", p.condition(g), p.condition(f))
			}
		}
	}
}

func (p *parse) checkClause(it item) {
	s := &p.selection
	averaged := s.Operation == record.OperationAverage || s.Operation == record.OperationMedian
	extreme := s.Operation == record.OperationMaximum || s.Operation == record.OperationMinimum || len(s.Also) > 0
	switch {
	case it.kind == "group" && it.arg == "per" && (averaged || extreme) && slices.Contains(s.Groups, it.facet):
		c := p.column(s.Measure)
		if (c == nil || !c.is("level")) && (it.column.dated() || it.column.identifies() || it.column.is("event") && it.column.Kind != record.ColumnCategory) {
			p.object("ambiguous", `%q could mean one %s for each, or the %[2]s of their totals: say "by" for the first`, p.said(it), s.Operation)
		}
	case it.kind == "filter" && it.joiner == "and" && (averaged || extreme) && !slices.Contains(s.Groups, it.filters[0].Facet):
		p.object("ambiguous", `%q could be taken together ("or") or one by one ("versus")`, p.said(it))
	case it.kind == "filter" && it.joiner == "and" && it.column.naming() && int64(len(it.filters[0].Values)) == it.column.Distinct && !p.grouped() && s.Operation != record.OperationRows:
		// Naming every value asks for each.
		s.Groups = append(s.Groups, it.filters[0].Facet)
	}
}

// checkQuantifiers objects where a filter could be about single rows, or about all the rows
// of each thing that is listed: "which customers did not buy tea", or "spent over 100".
func (p *parse) checkQuantifiers(clauses []item) {
	s := &p.selection
	if s.Operation != record.OperationDistinct && s.Operation != record.OperationValues || p.column(s.Measure).titling {
		return
	}
	exhaustive := has(p.tagged, "not", "no") || slices.ContainsFunc(p.words, func(w word) bool {
		return w.lower == "only" || w.lower == "just" || w.lower == "both"
	})
	for _, it := range clauses {
		if it.kind == "filter" && it.column.Name != s.Measure && (exhaustive || it.joiner == "and" || it.column.flows() && it.filters[0].Test != "in") {
			p.object("ambiguous", "%q could be about single rows, or about all the rows of each %s", p.said(it), s.Measure)
		}
	}
}

// checkVerbs lets a verb such as "paid" go unread only if it leads to something that was read.
// Otherwise "how many were paid" would count every row.
func (p *parse) checkVerbs(clauses []item) {
	if p.selection.Measure != "" || p.grouped() {
		return
	}
	for _, verb := range p.tagged {
		governs := func(it item) bool { return it.kind == "filter" && it.to > verb.from && !it.column.dated() }
		dated := func(it item) bool { return it.kind == "filter" && it.to > verb.from }
		if verb.kind != "verb" || slices.ContainsFunc(clauses, governs) {
			continue
		}
		if !slices.Contains(listed("making"), p.words[verb.from].lower) || !slices.ContainsFunc(clauses, dated) && !p.nouns["sale"] {
			p.object("unconsumed", "nothing in %s says which rows were %q", p.table.Name, p.said(verb))
			p.objection.Words = []string{p.said(verb)}
		}
	}
}

// checkCounted objects to "how many Widgets" where one row may hold several.
func (p *parse) checkCounted() {
	quantities := p.measuring("quantity")
	at := slices.IndexFunc(p.tagged, func(it item) bool { return it.kind == "count" })
	if p.selection.Operation != record.OperationCount || len(quantities) == 0 || at < 0 || at+1 == len(p.tagged) {
		return
	}
	counted, after := p.tagged[at+1], p.tagged[at+2:]
	if counted.kind == "value" && counted.plural && !has(after[:min(1, len(after))], "rows", "column", "qualifier") {
		p.object("ambiguous", "%q could be counted in rows, or by the total of %s: ask for one of those", p.said(counted), quantities[0].Name)
	}
}

// checkRange objects to a period that lies wholly outside the data.
func (p *parse) checkRange(f record.Filter) {
	c := p.column(f.Column)
	if !c.dated() || c.Min == "" || f.Period == "weekday" || f.Period == "hour" || f.Period == "month_of_year" {
		return
	}
	first, last := periodOf(c.Min, f.Period), periodOf(c.Max, f.Period)
	for _, v := range f.Values {
		early, late := compareValues(v, first), compareValues(v, last)
		outside := map[string]bool{"in": early < 0 || late > 0, "<": early <= 0, "<=": early < 0, ">": late >= 0, ">=": late > 0}
		if outside[f.Test] {
			p.object("out_of_range", "there are no rows where %s: the data runs from %s to %s", p.condition(f), periodOf(c.Min, "day"), periodOf(c.Max, "day"))
		}
	}
}

// checkBounds checks the numbers that the results of groups are compared with.
func (p *parse) checkBounds() {
	reach := math.Inf(1)
	switch p.selection.Operation {
	case record.OperationAverage, record.OperationMedian, record.OperationMinimum, record.OperationMaximum:
		reach = p.column(p.selection.Measure).reach()
	case record.OperationShare:
		reach = 100
	}
	for _, bound := range p.selection.Having {
		p.checkPoint(bound.Value, reach)
	}
}

// checkPoint objects to 1.234, unless 1234 would be over ten times all that it is compared with.
func (p *parse) checkPoint(number string, reach float64) {
	whole := strings.Replace(number, ".", "", 1)
	if thousands, _ := strconv.ParseFloat(whole, 64); groupedShape().MatchString(number) && math.Abs(thousands) <= 10*reach {
		p.object("ambiguous", "the point in %s could set apart decimals or thousands: write %s or %[1]s0", number, whole)
	}
}

// reach is how far from 0 a column's numbers go. A column that keeps its range private may reach anywhere.
func (c *column) reach() float64 {
	most, err := strconv.ParseFloat(c.Max, 64)
	if err != nil {
		return math.Inf(1)
	}
	return max(math.Abs(c.least()), math.Abs(most))
}

func compareValues(a, b string) int {
	x, errX := strconv.ParseFloat(a, 64)
	y, errY := strconv.ParseFloat(b, 64)
	if errX != nil || errY != nil {
		return cmp.Compare(a, b)
	}
	return cmp.Compare(x, y)
}

// passes reports whether a value passes a filter.
func passes(value string, f record.Filter) bool {
	switch f.Test {
	case "in", "not_in":
		return slices.Contains(f.Values, value) == (f.Test == "in")
	case "<", "<=", ">", ">=":
		order := compareValues(value, f.Values[0])
		return order == 0 && len(f.Test) == 2 || order < 0 && f.Test[0] == '<' || order > 0 && f.Test[0] == '>'
	}
	return f.Test != "missing"
}

// exclusive reports whether no value passes both filters.
func exclusive(a, b record.Filter) bool {
	if b.Test == "in" || b.Test == "missing" {
		a, b = b, a
	}
	switch {
	case a.Test == "missing":
		return b.Test != "missing"
	case a.Test == "in":
		return !slices.ContainsFunc(a.Values, func(v string) bool { return passes(v, b) })
	case a.Test[0] == '<' && b.Test[0] == '>', a.Test[0] == '>' && b.Test[0] == '<':
		return !passes(a.Values[0], b) || !passes(b.Values[0], a)
	}
	return false
}
