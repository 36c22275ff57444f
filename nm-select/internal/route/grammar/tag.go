package grammar

import (
	"cmp"
	"slices"
	"strings"

	"neuralmind/schema/record"
)

const (
	maxPhrase = 14 // words in a value
	// costSpan makes one long phrase better than the same words as several.
	costSpan = 4
)

// meaning is one thing that a phrase may stand for.
type meaning struct {
	items []item
	size  int // in words
	cost  int
}

func one(it item, cost int) meaning { return meaning{items: []item{it}, cost: cost} }

// tag returns the meanings of the longest phrase that starts at a word. A column's name
// may also be read word by word, since "total cost" can be a column or a sum.
func (l *lexicon) tag(all []word, at int) (found []meaning) {
	for size := min(maxPhrase, len(all)-at); size > 0; size-- {
		meanings := l.meanings(all[at : at+size])
		if size == 1 && looksLikeName(all, at) {
			meanings = slices.DeleteFunc(meanings, func(m meaning) bool { return m.items[0].kind == "filler" })
		}
		settled := false
		for _, m := range meanings {
			kind := m.items[len(m.items)-1].kind
			if len(found) > 0 && size == 1 && light(kind) {
				continue
			}
			settled = settled || kind != "column" && kind != "qualifier" && kind != "rows" && kind != "filler"
			m.size, m.items = size, slices.Clone(m.items)
			for i := range m.items {
				m.items[i].from, m.items[i].to = at, at+size
			}
			found = append(found, m)
		}
		if settled || len(meanings) > 0 && light(meanings[0].items[0].kind) {
			break
		}
	}
	return found
}

// looksLikeName reports whether capitals set a word apart, as they do "IT" and "Will".
func looksLikeName(all []word, at int) bool {
	w := all[at]
	plain := slices.ContainsFunc(all, func(w word) bool { return w.text == w.lower && !isCapitals(w.text) })
	return plain && at > 0 && w.text != w.lower && (len(w.text) > 1 && isCapitals(w.text) || len(w.text) > 3 && w.lower != "please" && w.lower != "thanks")
}

func (l *lexicon) meanings(phrase []word) []meaning {
	lower := lowered(phrase)
	text := strings.Join(lower, " ")
	var common []meaning
	if !phrase[0].quoted || len(phrase) == 1 && len(literals(text)) > 0 {
		common = slices.Concat(vocabulary()[text], literals(text), l.triggered(text))
	}
	own := slices.Concat(l.columnMeanings(lower, len(common) > 0), l.nounMeanings(lower))
	values := l.valueMeanings(phrase, common)
	if len(own)+len(values) == 0 && phrase[0].quoted && phrase[0].start == phrase[len(phrase)-1].start {
		return []meaning{one(item{kind: "quotation"}, 0)}
	}
	named := slices.ContainsFunc(own, func(m meaning) bool { return m.items[0].kind == "column" && !m.items[0].column.dated() })
	valued := slices.ContainsFunc(values, func(m meaning) bool { return m.items[0].kind == "value" })
	var kept []meaning
	for _, m := range common {
		last := m.items[len(m.items)-1]
		// The table's own use of a word comes before its everyday one.
		everyday := last.is("verb", "happen", "filler") || last.kind == "missing" || last.kind == "aspect" && len(m.items) == 1
		switch {
		case named && (everyday || last.kind == "period" || last.kind == "generic" || last.kind == "unit" && len(text) > 3):
		case valued && everyday && last.kind != "aspect", len(own) > 0 && last.kind == "verb" && own[0].items[0].kind == "qualifier" && own[0].items[0].column.dated():
		default:
			kept = append(kept, l.specific(m)...)
		}
	}
	return slices.Concat(own, values, kept)
}

// triggered reads the menu's own words for an operation.
func (l *lexicon) triggered(text string) (found []meaning) {
	standard := map[record.Operation]string{
		record.OperationCount: "count", record.OperationDistinct: "count distinct", record.OperationValues: "distinct", record.OperationRows: "list",
	}
	for _, probe := range l.probes {
		if vocabulary()[text] == nil && slices.ContainsFunc(probe.Triggers, func(t string) bool { return strings.EqualFold(t, text) }) {
			var m meaning
			for _, word := range strings.Fields(cmp.Or(standard[probe.Operation], string(probe.Operation))) {
				m.items = append(m.items, vocabulary()[word][0].items...)
			}
			found = append(found, m)
		}
	}
	slices.SortFunc(found, func(a, b meaning) int {
		return strings.Compare(a.items[0].kind+a.items[0].arg, b.items[0].kind+b.items[0].arg)
	})
	return found
}

// specific turns a measure word into each column that it may mean, and a named month into a date.
func (l *lexicon) specific(m meaning) (found []meaning) {
	switch first := m.items[0]; first.kind {
	case "month":
		return []meaning{one(dateItem(moment{month: integer(first.arg)}), 0)}
	case "quarter":
		return []meaning{one(dateItem(moment{quarter: integer(first.arg)}), 0)}
	}
	i := slices.IndexFunc(m.items, func(it item) bool { return it.kind == "aspect" })
	if i < 0 {
		return []meaning{m}
	}
	for _, c := range l.measuring(m.items[i].arg) {
		items := slices.Clone(m.items)
		items[i] = item{kind: "column", column: c, implied: len(items) > 1}
		found = append(found, meaning{items: items, cost: costSynonym})
	}
	return found
}
