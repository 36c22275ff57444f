// Package notes judges which notes belong with a question or a place, and words them as data.
package notes

import (
	"slices"
	"strings"

	"neuralmind/schema/record"
	"neuralmind/schema/words"
)

// The thresholds were set on half of scripts/bench/notes.txt.
const (
	// With vectors, a note needs this similarity, and a closeness that depends on whether code matches too.
	minSimilarity         = 0.25
	closeWith, closeAlone = 0.48, 0.54
	// By words alone it needs this coverage, and more if they share only one word.
	coveredWith, coveredAlone, coveredByOne = 0.33, 0.4, 0.55
	// runnerUp is how near a further note must come to the closest.
	runnerUp = 0.75
)

// closeness counts meaning for more than words.
func closeness(n record.Note) float64 { return n.Similarity + n.Coverage/2 }

// Matching returns the recalled notes that are close to a question about this project. A fact is offered only when its subject is named.
func Matching(offered []record.Note, question string) []record.Note {
	matching := slices.DeleteFunc(slices.Clone(offered), func(n record.Note) bool {
		return n.Kind != record.NoteFact && !near(n, question, closeWith, coveredWith)
	})
	return slices.DeleteFunc(slices.Clone(matching), func(n record.Note) bool {
		return n.Kind != record.NoteFact && slices.ContainsFunc(matching, func(other record.Note) bool { return outshines(other, n) })
	})
}

// outshines goes by words unless both notes have a vector.
func outshines(a, b record.Note) bool {
	if a.Similarity == 0 || b.Similarity == 0 {
		return b.Coverage < runnerUp*a.Coverage
	}
	return closeness(b) < runnerUp*closeness(a)
}

// StandsAlone reports whether a note is so close to a prompt that it is worth showing though no code matches.
func StandsAlone(n record.Note, question string) bool {
	return near(n, question, closeAlone, coveredAlone)
}

func near(n record.Note, question string, minCloseness, minCoverage float64) bool {
	switch {
	case n.Similarity != 0:
		return n.Similarity >= minSimilarity && closeness(n) >= minCloseness
	case n.Coverage < minCoverage:
		return false
	case sharedWords(question, Wording(n)) > 1:
		return true
	}
	// One routine word is enough in "how do we deploy?", and not in "run it".
	return n.Coverage >= coveredByOne && (!words.IsChat(question) || strings.HasPrefix(strings.ToLower(question), "how "))
}

func sharedWords(a, b string) (shared int) {
	known := stems(b)
	for stem := range stems(a) {
		if known[stem] {
			shared++
		}
	}
	return shared
}

func stems(text string) map[string]bool {
	found := map[string]bool{}
	for _, part := range words.Parts(text) {
		if !words.IsStop(part) {
			found[words.Stem(part)] = true
		}
	}
	return found
}
