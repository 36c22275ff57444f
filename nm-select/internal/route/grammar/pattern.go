package grammar

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"neuralmind/schema/record"
)

// item is a phrase with its meaning. The tagger makes the kinds in vocabulary.txt, and
// column, qualifier, value, shy, date and source. Rules join them into larger ones:
//
//	bound   tests of a number, with no column yet
//	time    tests of a date, with no column yet
//	filter  tests of one column
//	group   a facet to group by
//	figure  an operation with its measure
//	having  tests of each group's figure
type item struct {
	kind, arg string
	from, to  int // words
	column    *column
	over      *column // a ratio's denominator
	unit      string
	values    []string
	moments   []moment
	times     []timeTest
	filters   []record.Filter
	facet     record.Facet
	limit     int
	plural    bool
	// implied marks a column that a word such as "longest" brought with it.
	implied bool
	// scaled marks a number that was said with "million" or "k".
	scaled bool
	// joiner is the "and", "or" or "versus" of a list of values.
	joiner string
}

// light reports whether a pattern may pass over a kind of item without naming it.
func light(kind string) bool {
	switch kind {
	case "filler", "source", "is", "have", "where", "of", "in", "at", "from", "to", "verb", "happen":
		return true
	}
	return false
}

// A rule replaces the items that fit its pattern, unless it returns nil. A pattern is a
// sequence of kinds, in which "a|b" is either and "a?" is optional. The rule is given an
// item for each, which is the zero item for an option not taken.
type rule struct {
	pattern string
	rewrite func(p *parse, m []item) []item
}

type slot struct {
	kinds    []string
	optional bool
}

var compiled sync.Map

func slots(pattern string) []slot {
	if known, ok := compiled.Load(pattern); ok {
		return known.([]slot)
	}
	var all []slot
	for _, field := range strings.Fields(pattern) {
		kinds, optional := strings.CutSuffix(field, "?")
		all = append(all, slot{strings.Split(kinds, "|"), optional})
	}
	compiled.Store(pattern, all)
	return all
}

// fit matches slots with the start of items, and returns the items that are left.
func fit(slots []slot, items, matched []item, started bool) (m, rest []item, ok bool) {
	if len(slots) == 0 {
		return matched, items, true
	}
	for i, it := range items {
		if slices.Contains(slots[0].kinds, it.kind) {
			if m, rest, ok := fit(slots[1:], items[i+1:], append(matched, it), true); ok {
				return m, rest, true
			}
		}
		if !started || !light(it.kind) {
			break
		}
	}
	if slots[0].optional {
		return fit(slots[1:], items, append(matched, item{}), started)
	}
	return nil, nil, false
}

// parse is the reading of one tagging of a question.
type parse struct {
	*lexicon
	text   string
	words  []word
	tagged []item // as they were before any rule
	items  []item
	// before and after surround the items that a rule is being offered.
	before, after []item
	selection     record.Selection
	refusal       *record.Refusal
	// place is the 2 of "second highest".
	place int
	// objection is a refusal that counts only if the rest of the question makes sense.
	objection *record.Refusal
}

// apply offers each rule, in turn, every place where it fits.
func (p *parse) apply(rules []rule) {
	for _, r := range rules {
		pattern := slots(r.pattern)
		for at := 0; at < len(p.items); at++ {
			m, rest, ok := fit(pattern, p.items[at:], nil, false)
			if !ok {
				continue
			}
			end := len(p.items) - len(rest)
			p.before, p.after = p.items[:at], rest
			made := r.rewrite(p, m)
			if made == nil {
				continue
			}
			if len(made) == 1 {
				made[0].from, made[0].to = p.items[at].from, p.items[end-1].to
			}
			p.items = slices.Concat(p.before, made, rest)
			if len(made) < end-at {
				at--
			}
		}
	}
}

// when returns the items if the condition holds, and otherwise declines.
func when(condition bool, items ...item) []item {
	if !condition {
		return nil
	}
	return append([]item{}, items...)
}

// keep is the rule that leaves only the nth item.
func keep(n int) func(*parse, []item) []item {
	return func(_ *parse, m []item) []item { return []item{m[n]} }
}

func (it item) is(kinds ...string) bool { return slices.Contains(kinds, it.kind) }

func (it item) as(kind string) item {
	it.kind = kind
	return it
}

func adjacent(a, b item) bool { return a.to >= b.from }

// previous and next are the nearest items around a rule's that carry meaning.
func (p *parse) previous() item {
	for _, it := range slices.Backward(p.before) {
		if !light(it.kind) {
			return it
		}
	}
	return item{}
}

func (p *parse) next() item {
	if i := slices.IndexFunc(p.after, func(it item) bool { return !light(it.kind) }); i >= 0 {
		return p.after[i]
	}
	return item{}
}

// parted reports whether one of some kinds of word stood between two items.
func (p *parse) parted(a, b item, kinds ...string) bool {
	return slices.ContainsFunc(p.tagged, func(it item) bool { return it.from >= a.to && it.to <= b.from && it.is(kinds...) })
}

func has(items []item, kinds ...string) bool {
	return slices.ContainsFunc(items, func(it item) bool { return it.is(kinds...) })
}

// said returns an item's words as they were typed.
func (p *parse) said(it item) string { return p.text[p.words[it.from].start:p.words[it.to-1].end] }

// object notes why the question cannot be answered even if it is understood.
func (p *parse) object(code, format string, args ...any) {
	if p.objection == nil {
		p.objection = &record.Refusal{Code: code, Reason: fmt.Sprintf(format, args...)}
	}
}
