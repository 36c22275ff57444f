package search

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"neuralmind/schema/words"
)

const (
	// phraseChunks is how many of the best chunks are read to look for a phrase.
	phraseChunks = 24
	minPhrase    = 3
)

// scorePhrases looks in the best chunks for a run of the question's words, in
// order. Postings cannot see that, and it is how a pasted message is recognised.
func (s *scores) scorePhrases(picked []candidate) {
	type place struct {
		file  *fileScores
		chunk uint32
	}
	var places []place
	for _, c := range picked {
		for chunk := c.Row().FirstChunk; chunk < c.Row().FirstChunk+c.Row().Chunks; chunk++ {
			if bits.OnesCount64(uint64(c.layer.chunkFound[chunk])) >= minPhrase {
				places = append(places, place{c.fileScores, chunk})
			}
		}
	}
	slices.SortStableFunc(places, func(a, b place) int {
		return cmp.Compare(b.file.layer.chunkWords[b.chunk], a.file.layer.chunkWords[a.chunk])
	})
	matcher := phraseMatcher{question: &s.question, known: map[string][]int{}}
	for _, p := range places[:min(len(places), phraseChunks)] {
		chunk := p.file.Layer.Chunk(p.chunk)
		if run, line := matcher.longestRun(chunk.Text); s.share(run) > p.file.phrase {
			p.file.phrase, p.file.phraseLine = s.share(run), chunk.Lines.First()+line
		}
	}
}

type phraseMatcher struct {
	question *question
	// known holds each identifier's words as positions in the question's words, or -1. Stop words are left out.
	known map[string][]int
}

// longestRun returns the words of the longest run, and the line on which it ends, counted from 0.
func (m phraseMatcher) longestRun(text string) (best wordSet, at int) {
	sequence := m.question.sequence
	// runs[i] holds the words of the run that has just reached sequence[i-1].
	runs := make([]wordSet, len(sequence)+1)
	for number, line := range strings.Split(text, "\n") {
		for identifier := range words.Identifiers(line) {
			for _, word := range m.positions(identifier) {
				for i := len(sequence); i > 0; i-- {
					if runs[i] = 0; sequence[i-1] == word {
						runs[i] = runs[i-1] | 1<<word
					}
					if n := bits.OnesCount64(uint64(runs[i])); n >= minPhrase && n > bits.OnesCount64(uint64(best)) {
						best, at = runs[i], number
					}
				}
			}
		}
	}
	return best, at
}

func (m phraseMatcher) positions(identifier string) []int {
	positions, seen := m.known[identifier]
	if seen {
		return positions
	}
	parts := words.Parts(identifier)
	for _, part := range parts {
		if len(parts) > 1 || !words.IsStop(part) {
			for _, term := range words.PartTerms(part) {
				positions = append(positions, slices.Index(m.question.words, term))
			}
		}
	}
	m.known[identifier] = positions
	return positions
}
