package search

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"neuralmind/nm-index/internal/segment"
	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/words"
)

const (
	// longPrompt is the number of distinct words from which a text is more than one question.
	longPrompt = 24
	// maxEmphasised bounds the work on a very long paste.
	maxEmphasised = 2000
)

// emphasis says how much each word of a long prompt counts, from 0 to 1. A short one has none.
type emphasis map[string]float32

// emphasise finds the sentences that are about the code, among greetings, background and
// house rules: their words are the ones that the project names its files and symbols with.
func emphasise(snapshot *store.Snapshot, text string) emphasis {
	named := map[string]float32{}
	var all [][]string
	for _, sentence := range sentences(text) {
		var terms []string
		for _, part := range words.Parts(sentence) {
			if !words.IsStop(part) && len(named) < maxEmphasised {
				terms = append(terms, words.PartTerms(part)...)
			}
		}
		for _, term := range terms {
			named[term] = 0
		}
		all = append(all, terms)
	}
	if len(named) < longPrompt {
		return nil
	}
	for term := range named {
		named[term] = naming(snapshot, term)
	}
	e, best := emphasis{}, float32(0)
	for _, terms := range all {
		var sum float32
		for _, term := range terms {
			sum += named[term]
		}
		share := sum / float32(len(terms)+3) // so that a short sentence needs more than luck
		for _, term := range terms {
			e[term], best = max(e[term], share), max(best, share)
		}
	}
	if best == 0 {
		return nil
	}
	for term, share := range e {
		e[term] = share / best * share / best
	}
	e.keepStrongest()
	return e
}

// naming is 1 for a term in a file's name, less for one in a symbol's, and otherwise 0.
func naming(snapshot *store.Snapshot, term string) (strength float32) {
	for _, l := range snapshot.Content {
		for file := range l.Lookup(segment.FieldStem, term).All() {
			if l.Live(file) && l.Files()[file].Flags == 0 {
				return 1
			}
		}
		for symbol := range l.Lookup(segment.FieldName, term).All() {
			if file := l.SymbolRows()[symbol].File; l.Live(file) && l.Files()[file].Flags == 0 {
				strength = 0.6
				break
			}
		}
	}
	return strength
}

// keepStrongest leaves as many words as a question can hold.
func (e emphasis) keepStrongest() {
	terms := slices.SortedFunc(maps.Keys(e), func(a, b string) int { return cmp.Or(cmp.Compare(e[b], e[a]), strings.Compare(a, b)) })
	for _, term := range terms[min(len(terms), maxWords):] {
		delete(e, term)
	}
}

// of returns how much a word counts.
func (e emphasis) of(term string) float32 {
	if e == nil {
		return 1
	}
	return e[term]
}

// sentences cuts text at line ends, and at punctuation that a space follows.
func sentences(text string) []string {
	return strings.Split(strings.NewReplacer(". ", "\n", "? ", "\n", "! ", "\n", ": ", "\n").Replace(text), "\n")
}
