package grammar

import (
	"slices"
	"strings"

	"neuralmind/schema/record"
	"neuralmind/schema/words"
)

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
		it := item{kind: "source"}
		if name != strings.Join(phrase, " ") {
			it.arg = "file"
		}
		found = append(found, one(it, costPart))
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
