package grammar

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"neuralmind/schema/record"
	"neuralmind/schema/words"
)

// lexicon is the words of one table.
type lexicon struct {
	table   record.Table
	probes  map[record.Operation]record.Probe
	columns []*column
	// nouns are the names of its rows, and values what is in them, both by nounKey.
	nouns  map[string]bool
	values map[string][]value
	// date is the column that a bare period means, if one does.
	date *column
}

// value is one way to say some of a column's values.
type value struct {
	column *column
	stored []string
	// indirect marks a synonym or a shortened form.
	indirect bool
}

func newLexicon(table record.Table, probes []record.Probe) *lexicon {
	l := &lexicon{table: table, probes: map[record.Operation]record.Probe{}, nouns: map[string]bool{}, values: map[string][]value{}}
	for _, probe := range probes {
		if probe.Source == table.Source && probe.Table == table.Name && probe.Operation != "" {
			l.probes[probe.Operation] = probe
		}
	}
	for _, c := range table.Columns {
		col := newColumn(c, table.Rows)
		l.columns = append(l.columns, col)
		if col.naming() {
			l.addValues(col)
		}
	}
	l.addNouns()
	l.date = cmp.Or(
		l.only(func(c *column) bool { return c.dated() && c.Main }),
		l.only((*column).dated),
		// The date of an order is its "order date".
		l.only(func(c *column) bool {
			return c.dated() && len(c.names[0]) == 2 && l.nouns[singular(words.Parts(c.Name)[0])]
		}),
	)
	return l
}

func (l *lexicon) all(test func(*column) bool) []*column {
	return slices.DeleteFunc(slices.Clone(l.columns), func(c *column) bool { return !test(c) })
}

// only returns the column that passes a test, if just one does.
func (l *lexicon) only(test func(*column) bool) *column {
	if found := l.all(test); len(found) == 1 {
		return found[0]
	}
	return nil
}

func (l *lexicon) column(name string) *column {
	return l.only(func(c *column) bool { return c.Name == name })
}

// daily reports whether each row is one day.
func (l *lexicon) daily() bool {
	return l.date != nil && l.date.Kind == record.ColumnDate && l.date.unique && !l.date.timed() &&
		l.table.Rows*10 >= int64(l.date.days())*9 && len(l.all(func(c *column) bool { return c.Kind == record.ColumnKey })) == 0
}

func (l *lexicon) addValues(c *column) {
	direct := map[string][]string{}
	for _, stored := range c.Values {
		key := nounKey(wordsOf(stored))
		direct[key] = append(direct[key], stored)
	}
	for _, alias := range slices.Sorted(maps.Keys(c.ValueAliases)) {
		if key := nounKey(wordsOf(alias)); direct[key] == nil {
			direct[key] = []string{c.ValueAliases[alias]}
		}
	}
	keys := slices.Sorted(maps.Keys(direct))
	for _, key := range keys {
		l.values[key] = append(l.values[key], value{c, direct[key], false})
		for _, other := range otherSpellings(key, keys) {
			if direct[other] == nil {
				l.values[other] = append(l.values[other], value{c, direct[key], true})
			}
		}
	}
}

// otherSpellings returns a value's synonyms, and its short forms that no other value holds.
func otherSpellings(key string, keys []string) (others []string) {
	for _, group := range valueGroups() {
		// A letter stands for a sex only beside the other sex's.
		if slices.Contains(group, key) && (len(key) > 1 || slices.Contains(keys, "f") && slices.Contains(keys, "m") && len(keys) <= 3) {
			others = append(others, slices.DeleteFunc(slices.Clone(group), func(s string) bool { return len(s) == 1 })...)
		}
	}
	for short := key; ; {
		i := strings.LastIndexByte(short, ' ')
		if i < 0 || !slices.Contains(valueSuffixes(), short[i+1:]) {
			return others
		}
		short = short[:i]
		if !slices.ContainsFunc(keys, func(k string) bool { return k != key && strings.Contains(" "+k+" ", " "+short+" ") }) {
			others = append(others, short)
		}
	}
}

func (l *lexicon) addNouns() {
	own := slices.Concat(l.table.Nouns, []string{l.table.Name})
	var heads, columnRoots []string
	for _, noun := range own {
		name := slices.DeleteFunc(words.Parts(noun), func(w string) bool { return integer(w) >= 0 || w == "data" })
		if len(name) > 0 {
			l.nouns[nounKey(name)], l.nouns[nounKey(words.Parts(noun))] = true, true
			heads = append(heads, singular(name[len(name)-1]))
		}
	}
	for _, c := range l.columns {
		columnRoots = append(columnRoots, c.names[0]...)
		if name := words.Parts(c.Name); c.unique && len(name) == 2 && c.head == root("id") {
			heads = append(heads, singular(name[0]))
		}
	}
	for _, head := range heads {
		l.nouns[head] = true
	}
	l.addRelated("nouns", func(keys []string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return l.calledBy(key, heads) })
	})
	// Rows that repeat an id are not the things that the other columns describe.
	if len(l.all(func(c *column) bool { return c.head == root("id") && !c.unique })) == 0 {
		l.addRelated("shape", func(keys []string) bool { return subset(roots(keys), columnRoots) })
	}
}

// calledBy reports whether a noun is the table's, or ends it as "strike" ends "birdstrike".
func (l *lexicon) calledBy(noun string, heads []string) bool {
	return slices.ContainsFunc(heads, func(head string) bool {
		before, ok := strings.CutSuffix(head, singular(noun))
		if ok && len(noun) > 4 && len(before) > 3 {
			l.nouns[before+" "+singular(noun)] = true
			return true
		}
		return ok && before == ""
	})
}

func (l *lexicon) addRelated(kind string, applies func(keys []string) bool) {
	for _, line := range thesaurus()[kind] {
		if keys, nouns, _ := strings.Cut(line, " | "); applies(phrases(keys)) {
			for _, noun := range phrases(nouns) {
				l.nouns[singular(noun)] = true
			}
		}
	}
}

// measuring returns the columns that a measure word such as "length" may mean.
func (l *lexicon) measuring(aspect string) (found []*column) {
	for _, phrase := range listed("aspect:" + aspect) {
		wanted := roots(strings.Fields(phrase))
		general := inClass("quantity", wanted...) && inClass("money", wanted...) && phrase != "cost"
		for _, c := range l.all((*column).numeric) {
			// "total" and "amount" mean money only when they are the whole name.
			if kind, _ := c.namedBy(wanted); kind == "column" && !slices.Contains(found, c) && (!general || len(c.names[0]) == 1) {
				found = append(found, c)
			}
		}
		if len(found) > 0 && strings.Contains(phrase, " ") && aspect != "length" {
			break
		}
	}
	// A total covers the sums of money beside it.
	if total := slices.IndexFunc(found, func(c *column) bool { return slices.Contains(c.names[0], "total") }); total >= 0 &&
		!slices.ContainsFunc(found[total+1:], func(c *column) bool { return slices.Contains(c.names[0], "total") }) &&
		!slices.ContainsFunc(found, func(c *column) bool { return c != found[total] && c.head != found[total].head && !c.is("flow") }) {
		return found[total : total+1]
	}
	return found
}
