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

// scorePhrases reads the best chunks for what postings cannot see: a run of the
// question's words in order, and a string that the question repeats.
func (s *scores) scorePhrases(picked []candidate) {
	chunks := bestChunks(picked, func(l *layerScores, chunk uint32) float32 {
		return l.chunkWords[chunk] * oneIf(bits.OnesCount64(uint64(l.chunkFound[chunk])) >= minPhrase)
	})
	matcher := phraseMatcher{question: &s.question, known: map[string][]int{}}
	for _, c := range chunks {
		chunk := c.file.Layer.Chunk(c.number)
		if run, line := matcher.longestRun(chunk.Text); s.share(run) > c.file.phrase {
			c.file.phrase, c.file.phraseLine = s.share(run), chunk.Lines.First()+line
		}
	}
	s.scoreQuotes(picked, chunks)
}

type fileChunk struct {
	file   *fileScores
	number uint32
}

// bestChunks returns the files' chunks with the highest scores above 0.
func bestChunks(picked []candidate, score func(*layerScores, uint32) float32) (chunks []fileChunk) {
	for _, c := range picked {
		for chunk := c.Row().FirstChunk; chunk < c.Row().FirstChunk+c.Row().Chunks; chunk++ {
			if score(c.layer, chunk) > 0 {
				chunks = append(chunks, fileChunk{c.fileScores, chunk})
			}
		}
	}
	slices.SortStableFunc(chunks, func(a, b fileChunk) int {
		return cmp.Compare(score(b.file.layer, b.number), score(a.file.layer, a.number))
	})
	return chunks[:min(len(chunks), phraseChunks)]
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
