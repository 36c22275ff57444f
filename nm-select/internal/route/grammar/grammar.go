// Package grammar reads questions about tables, for the probes that a menu generates.
//
// Each phrase is tagged with all that it may mean: an everyday sense from vocabulary.txt, or a
// column, value or noun of the table. Every tagging is then rewritten by rules into filters,
// groups and a figure, and what is left must fit one of a few shapes. A question is answered
// only if its best taggings agree. A word with no meaning refuses it.
package grammar

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"neuralmind/nm-select/internal/route/question"
	"neuralmind/schema/record"
	"neuralmind/schema/words"
)

// maxTaggings bounds the work on one table.
const maxTaggings = 4000

// Matcher returns the matcher of the generated probes on some tables.
func Matcher(tables []record.Table, probes []record.Probe) question.Matcher {
	lexicons := sync.OnceValue(func() (all menu) {
		for _, table := range tables {
			if l := newLexicon(table, probes); len(l.probes) > 0 {
				all = append(all, l)
			}
		}
		return all
	})
	return func(q question.Question) question.Outcome {
		all := lexicons()
		best := all.read(q)
		if best.refusal != nil && best.understood > 0 {
			all.advise(q, &best)
			return question.Outcome{Refusal: best.refusal, Understood: best.understood}
		}
		return question.Outcome{Call: best.call}
	}
}

type menu []*lexicon

// verdict is what one table makes of a question.
type verdict struct {
	lexicon *lexicon
	call    *record.Call
	refusal *record.Refusal
	// firm means that the question was understood, and refused all the same.
	firm bool
	// bySource means that it was understood by taking a bare word for the source's name.
	bySource bool
	// understood counts the words that were known, if any was the table's own.
	understood int
	// readings are those of an ambiguous question.
	readings []string
	unknown  [][]word
	columns  []*column
}

// read returns the verdict of the one table that understands a question, or of the one that comes nearest.
func (m menu) read(q question.Question) verdict {
	all := split(q)
	verdicts := make([]verdict, len(m))
	for i, l := range m {
		verdicts[i] = l.read(q.Text, all)
	}
	var best verdict
	var fitting, readings []string
	for _, v := range verdicts {
		if slices.ContainsFunc(verdicts, v.yieldsTo) {
			continue
		}
		if name := v.lexicon.table.Name; v.firm {
			best, fitting = v, append(fitting, name)
			readings = append(readings, q.Text+" in "+name)
		} else if fitting == nil && (best.refusal == nil || v.understood > best.understood) {
			best = v
		}
	}
	if len(fitting) > 1 {
		best.call, best.readings, best.understood = nil, readings, len(all)
		best.refusal = &record.Refusal{Code: "ambiguous", Reason: "that could be about " + either(fitting) + ": name the table"}
	}
	return best
}

// yieldsTo lets a sheet that has its workbook's name be named, where the other sheets fit too.
func (v verdict) yieldsTo(other verdict) bool {
	ours, theirs := v.lexicon.table, other.lexicon.table
	return v.bySource && other.firm && theirs.Source == ours.Source && isNamesake(theirs) && !isNamesake(ours)
}

func isNamesake(table record.Table) bool {
	return slices.Equal(words.Parts(table.Name), words.Parts(table.Source))
}

func (l *lexicon) read(text string, all []word) verdict {
	v := verdict{lexicon: l}
	tags := make([][]meaning, len(all))
	for at := range all {
		tags[at] = l.tag(all, at)
	}
	v.survey(all, tags)
	if v.unknown != nil {
		v.refusal = &record.Refusal{Code: "unconsumed"}
		for _, phrase := range v.unknown {
			v.refusal.Words = append(v.refusal.Words, text[phrase[0].start:phrase[len(phrase)-1].end])
		}
		v.refusal.Reason = fmt.Sprintf(`%s has no column or value "%s"`, l.table.Name, strings.Join(v.refusal.Words, `" or "`))
		return v
	}
	found, complete := taggings(tags)
	if !complete {
		v.refusal = &record.Refusal{Code: "ambiguous", Reason: "too many of the words have several meanings: use the columns' full names"}
		return v
	}
	v.choose(text, all, found)
	return v
}

// survey follows the longest phrases, to find the unknown words and the columns that are named.
func (v *verdict) survey(all []word, tags [][]meaning) {
	own, lastUnknown := false, -2
	for at := 0; at < len(all); {
		if len(tags[at]) == 0 {
			if lastUnknown != at-1 {
				v.unknown = append(v.unknown, nil)
			}
			v.unknown[len(v.unknown)-1] = append(v.unknown[len(v.unknown)-1], all[at])
			lastUnknown, at = at, at+1
			continue
		}
		m := tags[at][0]
		it := m.items[len(m.items)-1]
		if own = own || it.is("column", "value", "rows", "source"); it.kind == "column" {
			v.columns = append(v.columns, it.column)
		}
		if !light(it.kind) {
			v.understood += m.size
		}
		at += m.size
	}
	if !own {
		v.understood = min(v.understood, 1)
	}
}

// taggings returns every way through the tags, best first.
func taggings(tags [][]meaning) (found []meaning, complete bool) {
	steps := 0
	var extend func(meaning)
	extend = func(so meaning) {
		if steps++; so.size == len(tags) {
			found = append(found, so)
			return
		}
		for _, m := range tags[so.size] {
			if complete = len(found) < maxTaggings && steps < 20*maxTaggings; complete {
				extend(meaning{slices.Concat(so.items, m.items), so.size + m.size, so.cost + m.cost + costSpan})
			}
		}
	}
	extend(meaning{})
	slices.SortStableFunc(found, func(a, b meaning) int { return a.cost - b.cost })
	return found, complete
}

// choose parses the taggings until one makes sense, and then those that are as good.
func (v *verdict) choose(text string, all []word, taggings []meaning) {
	l := v.lexicon
	var objection *record.Refusal
	var selection record.Selection
	cost, left, sound := 0, 0, false
	for _, tagging := range taggings {
		if v.firm && tagging.cost > cost {
			break
		}
		p := parse{lexicon: l, text: text, words: all, tagged: tagging.items, selection: record.Selection{Table: l.table.Name}}
		if p.read(); p.refusal != nil {
			if v.refusal == nil || len(p.items) < left {
				v.refusal, left = p.refusal, len(p.items)
			}
			continue
		}
		v.firm, cost, selection = true, tagging.cost, p.selection
		v.bySource = slices.ContainsFunc(tagging.items, func(it item) bool { return it.is("source") && it.arg != "file" })
		objection, sound = cmp.Or(objection, p.objection), sound || p.objection == nil
		if reading := l.reading(selection); !slices.Contains(v.readings, reading) {
			v.readings = append(v.readings, reading)
		}
	}
	switch {
	case !v.firm:
	case len(v.readings) > 1 && sound:
		v.refusal = &record.Refusal{Code: "ambiguous", Reason: fmt.Sprintf(`that could mean "%s" or "%s"`, v.readings[0], v.readings[1])}
	case objection != nil:
		v.refusal = objection
	default:
		v.refusal = nil
		v.call = &record.Call{Probe: l.probes[selection.Operation].Name, Source: l.table.Source, Selection: &selection, Reading: v.readings[0]}
	}
}
