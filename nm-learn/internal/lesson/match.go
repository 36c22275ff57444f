package lesson

import (
	"cmp"
	"math"
	"slices"
	"time"

	"neuralmind/nm-learn/internal/memory"
	"neuralmind/nm-learn/internal/synapse"
)

// Likeness rises from nothing to full between these cosines: of the terms, and of the vectors.
const (
	termsFrom, termsFull   = 0.25, 0.65
	vectorFrom, vectorFull = 0.45, 0.80
)

const (
	minLikeness = 0.15
	maxMatches  = 20
	// routineShare is what a word such as "fix" weighs beside others.
	routineShare = 0.4
	// retellings is how many wordings may have a term before it counts as common.
	retellings = 4
)

// Match is a lesson whose prompt is like a question.
type Match struct {
	id        int64
	namespace string
	at        int64
	wording   Wording
	// Likeness is between 0 and 1. Weight is what age and the view leave of the lesson.
	Likeness, Weight float64
	// Asked is set for a question to a command or a tool.
	Asked    bool
	Outcomes []Outcome
}

// Similar returns the lessons that are most like a question, newest first.
func Similar(store synapse.Store, view synapse.View, question Wording) ([]Match, error) {
	all, err := memory.Select(store.Tx, func(m *Match) []any {
		return []any{&m.id, &m.namespace, &m.at, &m.wording.Terms, &m.wording.Model, &m.wording.Vector, &m.Asked}
	}, "SELECT id, namespace, at, terms, model, vector, cause GLOB ? FROM lessons", questionPrefix+"*")
	if err != nil {
		return nil, err
	}
	rarity := rarities(all)
	var matches []Match
	for _, m := range all {
		m.Weight = view[m.namespace] * store.Fade(m.namespace, time.UnixMicro(m.at))
		if m.Likeness = rarity.likeness(question, m.wording); m.Likeness >= minLikeness && m.Weight > 0 {
			matches = append(matches, m)
		}
	}
	newestFirst := func(a, b Match) int { return cmp.Compare(b.at, a.at) }
	slices.SortFunc(matches, func(a, b Match) int {
		return cmp.Or(cmp.Compare(b.Likeness*b.Weight, a.Likeness*a.Weight), newestFirst(a, b))
	})
	matches = matches[:min(len(matches), maxMatches)]
	slices.SortStableFunc(matches, newestFirst)
	for i, m := range matches {
		matches[i].Outcomes, err = memory.Select(store.Tx, func(o *Outcome) []any { return []any{&o.Path, &o.Kind, &o.Node, &o.Anchor} },
			"SELECT path, kind, node, anchor FROM outcomes WHERE lesson = ?", m.id)
		if err != nil {
			return nil, err
		}
	}
	return matches, nil
}

// rarity has the squared weight of each term that is common in the lessons.
type rarity map[term]float64

func rarities(lessons []Match) rarity {
	counts, seen := map[term]int{}, map[string]bool{}
	for _, l := range lessons {
		if !seen[string(l.wording.Terms)] {
			seen[string(l.wording.Terms)] = true
			for _, t := range l.wording.terms() {
				counts[t]++
			}
		}
	}
	r := rarity{}
	for t, count := range counts {
		if count > retellings {
			r[t] = 1 / (1 + math.Log(float64(count)/retellings))
		}
	}
	return r
}

func (r rarity) weight(t term) float64 {
	if t.routine() {
		return cmp.Or(r[t], 1) * routineShare
	}
	return cmp.Or(r[t], 1)
}

// likeness lets words and meaning correct each other, where there are both.
func (r rarity) likeness(a, b Wording) float64 {
	byTerms := (r.overlap(a.terms(), b.terms()) - termsFrom) / (termsFull - termsFrom)
	cosine, comparable := a.cosine(b)
	if !comparable {
		return min(1, byTerms)
	}
	const termsShare = 0.35
	byMeaning := (cosine - vectorFrom) / (vectorFull - vectorFrom)
	return min(1, termsShare*max(0, byTerms)+(1-termsShare)*byMeaning)
}

// overlap is the cosine of two sets of terms. One shared word is too often chance, unless it is all there is.
func (r rarity) overlap(a, b []term) float64 {
	var both, allOfA, allOfB float64
	shared := 0
	for _, t := range a {
		if slices.Contains(b, t) {
			both, shared = both+r.weight(t), shared+1
		}
	}
	if shared == 0 || shared == 1 && len(a)+len(b) > 2 {
		return 0
	}
	for _, t := range a {
		allOfA += r.weight(t)
	}
	for _, t := range b {
		allOfB += r.weight(t)
	}
	return both / math.Sqrt(allOfA*allOfB)
}
