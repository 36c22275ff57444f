package grammar

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"neuralmind/nm-select/internal/route/question"
	"neuralmind/schema/record"
)

const (
	maxNearest = 3
	maxTries   = 24
)

// advise adds near misses to a refusal, and the nearest questions that do route.
func (m menu) advise(q question.Question, v *verdict) {
	var candidates []string
	if len(v.unknown) > 0 {
		phrase := v.unknown[0]
		misses := v.lexicon.nearMisses(nounKey(lowered(phrase)))
		for _, miss := range misses {
			candidates = append(candidates, q.Text[:phrase[0].start]+miss+q.Text[phrase[len(phrase)-1].end:])
		}
		if misses != nil {
			v.refusal.Reason += fmt.Sprintf(`; it has "%s"`, strings.Join(misses, `" and "`))
		}
	}
	if len(v.columns) == 0 && v.understood <= 1 && !v.firm {
		v.refusal.Reason += `; to search the code, use "neuralmind query"`
	}
	candidates = slices.Concat(candidates, v.readings, v.lexicon.examples(v.columns))
	var seen []string
	for _, text := range candidates[:min(len(candidates), maxTries)] {
		if call := m.read(question.New(text)).call; call != nil && !slices.Contains(seen, call.Reading) {
			seen, v.refusal.Nearest = append(seen, call.Reading), append(v.refusal.Nearest, text)
		}
		if len(seen) == maxNearest {
			return
		}
	}
}

// examples are plain questions about the columns that were named, and then about the table.
func (l *lexicon) examples(named []*column) (all []string) {
	in, by := " in "+l.table.Name, ""
	if i := slices.IndexFunc(named, func(c *column) bool { return c.Kind == record.ColumnCategory }); i >= 0 {
		by = " by " + named[i].Name
	}
	for _, c := range named {
		if c.numeric() {
			all = append(all, "average "+c.Name+in+by, "maximum "+c.Name+in+by, "total "+c.Name+in+by)
		} else if !c.Personal {
			all = append(all, "how many rows"+in+" by "+c.Name, "how many different "+c.Name+in)
		}
	}
	return slices.Concat(all, []string{"how many rows" + in}, l.probes[record.OperationAverage].Examples, l.probes[record.OperationCount].Examples)
}

// nearMisses are the values and columns that hold an unknown phrase, or are spelt nearly like it.
func (l *lexicon) nearMisses(phrase string) (misses []string) {
	distances := map[string]int{}
	consider := func(key, name string) {
		if d := editDistance(phrase, key); d <= (len(phrase)+2)/4 {
			distances[name] = d
		} else if len(phrase) > 2 && strings.Contains(" "+key+" ", " "+phrase+" ") {
			distances[name] = len(key)
		}
	}
	for _, c := range l.columns {
		consider(nounKey(wordsOf(c.Name)), c.Name)
		if !c.Personal {
			for _, stored := range c.Values {
				consider(nounKey(wordsOf(stored)), stored)
			}
		}
	}
	misses = slices.SortedFunc(maps.Keys(distances), func(a, b string) int { return cmp.Or(distances[a]-distances[b], cmp.Compare(a, b)) })
	return misses[:min(len(misses), maxNearest)]
}

func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
