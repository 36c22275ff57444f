package grammar

import (
	"cmp"
	"slices"
	"strings"

	"neuralmind/schema/record"
	"neuralmind/schema/words"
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

func (l *lexicon) columnMeanings(phrase []string, common bool) (found []meaning) {
	if len(phrase) > 6 || slices.ContainsFunc(phrase, func(w string) bool { return !isPlain(w) }) {
		return nil
	}
	edged := isLittle(phrase[0]) || isLittle(phrase[len(phrase)-1])
	// Two words may be one in a name: "picked up" is "pickup".
	tries := [][]string{significant(phrase)}
	if len(phrase) > 1 {
		tries = append(tries, significant(slices.Concat([]string{words.Stem(phrase[0]) + phrase[1]}, phrase[2:])))
	}
	for _, c := range l.columns {
		kind, cost := "", costExact
		if slices.Equal(words.Parts(c.Name), phrase) || strings.EqualFold(c.Name, strings.Join(phrase, "")) {
			kind = "column"
		}
		for _, try := range tries {
			if kind == "" && !edged {
				kind, cost = c.namedBy(try)
			}
		}
		if kind == "" && len(phrase) == 1 {
			found = append(found, relatedMeanings(c, phrase[0])...)
		}
		if kind == "" || cost > costExact && common && !standsAlone(c, phrase) {
			continue
		}
		// "Dropped off" is said of a row; it does not ask for the column.
		if (c.dated() || len(phrase) > 1 && c.naming()) && isVerbForm(phrase[0], c) && (c.dated() || cost > costExact) {
			kind = "qualifier"
		}
		it := item{kind: kind, column: c, plural: isPlural(phrase[len(phrase)-1])}
		found = append(found, one(it, cost))
		if leading, ok := leadingOperation(phrase[0]); ok && kind == "column" && c.numeric() && len(phrase) > 1 {
			found = append(found, meaning{items: []item{leading, it}, cost: cost + 1})
		}
	}
	if slices.ContainsFunc(found, func(m meaning) bool { return m.cost == costExact }) {
		for _, m := range found {
			if last := &m.items[len(m.items)-1]; m.cost > costExact && len(m.items) == 1 && last.kind == "column" {
				last.kind = "qualifier"
			}
		}
	}
	return found
}

func isVerbForm(word string, c *column) bool {
	return (strings.HasSuffix(word, "ed") || strings.HasSuffix(word, "ing")) && !strings.Contains(strings.ToLower(c.Name), word)
}

func isPlain(word string) bool { return !strings.ContainsAny(word, ",;<>=") }

// standsAlone reports whether an everyday word may also be read as part of a column's name.
func standsAlone(c *column, phrase []string) bool {
	for _, m := range vocabulary()[strings.Join(phrase, " ")] {
		switch it := m.items[0]; it.kind {
		case "aspect", "verb":
			return it.kind == "verb" || len(m.items) == 1
		case "period", "generic":
			return root(phrase[0]) == c.head && (c.Kind != record.ColumnDate || len(phrase) > 1)
		}
	}
	return false
}

// relatedMeanings reads a word that points at a column without being in its name.
func relatedMeanings(c *column, word string) []meaning {
	for _, end := range []string{"origin", "destination"} {
		if c.is(end) && slices.Contains(listed("end:"+end), word) {
			return []meaning{one(item{kind: "qualifier", column: c}, costPart)}
		}
	}
	if c.boolean() && c.head == root("survived") && inClass("opposite", root(word)) {
		return []meaning{{items: []item{{kind: "not"}, {kind: "column", column: c}}, cost: costSynonym}}
	}
	return nil
}

func leadingOperation(word string) (item, bool) {
	for _, kind := range []string{"operation", "rank"} {
		if arg, ok := senseOf(word, kind); ok {
			return item{kind: kind, arg: arg}, true
		}
	}
	return item{}, false
}

func (l *lexicon) nounMeanings(phrase []string) (found []meaning) {
	key, plural := nounKey(phrase), isPlural(phrase[len(phrase)-1])
	if l.nouns[key] || l.daily() && key == "day" {
		cost := costExact
		// A word that is also a column or a period is that first.
		if key == "day" || len(l.all(func(c *column) bool { return slices.Equal(c.names[0], significant(phrase)) })) > 0 {
			cost = costPart
		}
		// "Total sales" is money, if the table has it.
		if _, measures := senseOf(strings.Join(phrase, " "), "aspect"); measures {
			cost = costSynonym + 1
		}
		found = append(found, one(item{kind: "rows", plural: plural}, cost))
	}
	name := strings.Join(phrase, " ")
	for _, ending := range []string{".csv", ".tsv", ".json", ".jsonl", ".xlsx", ".db"} {
		name = strings.TrimSuffix(name, ending)
	}
	if slices.Equal(words.Parts(name), words.Parts(l.table.Source)) && isPlain(name) && (found == nil || name != strings.Join(phrase, " ")) {
		found = append(found, one(item{kind: "source"}, costPart))
	}
	return found
}

// valueMeanings reads a phrase as a value. One that is also a number or a little word
// is shy: it counts only next to its column's name.
func (l *lexicon) valueMeanings(phrase []word, common []meaning) (found []meaning) {
	lower := lowered(phrase)
	if lower[0] == "," || lower[len(lower)-1] == "," {
		return nil
	}
	for _, v := range l.values[nounKey(lower)] {
		it := item{kind: "value", column: v.column, values: v.stored, plural: isPlural(lower[len(lower)-1])}
		exact := slices.DeleteFunc(slices.Clone(v.stored), func(s string) bool { return !slices.Equal(wordsOf(s), lower) })
		if len(exact) > 0 {
			it.values = exact
		}
		cost := costExact
		// "Women" may mean either "woman" or "female", but "female" means itself first.
		if v.indirect && slices.ContainsFunc(valueGroups(), func(group []string) bool { return group[0] == nounKey(lower) }) {
			cost = costPart
		}
		if len(common) > 0 {
			kind, text := common[0].items[0].kind, phrase[0].text
			emphatic := len(text) > 1 && isCapitals(text) && kind != "number"
			switch {
			case kind == "aspect":
				cost = costSynonym
			case emphatic || kind == "verb" || kind == "missing" || kind == "weekday" || kind == "month":
			case light(kind) && len(phrase) == 1 && len(text) <= 4, kind == "number", kind == "no", kind == "truth", kind == "or", kind == "unit":
				it.kind, cost = "shy", -1
			default:
				cost = costPart
			}
		}
		found = append(found, one(it, cost))
	}
	return found
}
