package search

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"
	"unicode"

	"neuralmind/nm-index/internal/pasted"
	"neuralmind/nm-index/internal/segment"
	"neuralmind/schema/words"
)

const (
	// phraseChunks is how many of the best chunks are read to look for a phrase.
	phraseChunks = 24
	minPhrase    = 3
	// sureQuote is the length from which a string that the question repeats is no accident.
	sureQuote = 20
)

// scorePhrases reads the best chunks for what postings cannot see: a run of the
// question's words in order, and a string that the question repeats.
func (s *scores) scorePhrases(picked []candidate) {
	if !strings.ContainsFunc(s.question.text, unicode.IsSpace) && len(s.question.words) < minPhrase {
		return
	}
	matcher := phraseMatcher{question: &s.question, known: map[string][]int{}}
	text := pasted.NewText(s.question.text)
	for _, c := range bestChunks(picked, min(minPhrase-1, len(s.question.words))) {
		file, chunk := c.file, c.file.Layer.Chunk(c.number)
		if run, line := matcher.longestRun(chunk.Text); s.share(run) > file.phrase {
			file.phrase, file.phraseLine = s.share(run), chunk.Lines.First()+line
		}
		if file.Row().Flags&segment.FileDocument != 0 {
			continue
		}
		if letters, line := text.Quote(chunk.Text); float32(letters) > file.quoted {
			file.quoted, file.quoteLine = float32(letters), chunk.Lines.First()+line
		}
	}
	scaleQuotes(picked)
}

// scaleQuotes turns letters into a share of the longest quote in the project's own
// code. A test that expects the message has its values too, which makes it no better.
func scaleQuotes(picked []candidate) {
	longest := float32(sureQuote)
	for _, c := range picked {
		if c.Row().Flags == 0 {
			longest = max(longest, c.quoted)
		}
	}
	for _, c := range picked {
		c.quoted = ratio(c.quoted, longest)
	}
}

type fileChunk struct {
	file   *fileScores
	number uint32
}

// bestChunks returns the files' best chunks that have at least so many of the question's words.
func bestChunks(picked []candidate, atLeast int) (chunks []fileChunk) {
	for _, c := range picked {
		for chunk := c.Row().FirstChunk; chunk < c.Row().FirstChunk+c.Row().Chunks; chunk++ {
			if bits.OnesCount64(uint64(c.layer.chunkFound[chunk])) >= atLeast {
				chunks = append(chunks, fileChunk{c.fileScores, chunk})
			}
		}
	}
	slices.SortStableFunc(chunks, func(a, b fileChunk) int {
		return cmp.Compare(b.file.layer.chunkWords[b.number], a.file.layer.chunkWords[a.number])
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
