package search

import (
	"math/bits"
	"slices"
	"strings"

	"neuralmind/nm-index/internal/pasted"
	"neuralmind/nm-index/internal/segment"
	"neuralmind/schema/words"
)

const (
	// sureQuote is the length from which a string that the question repeats is no accident.
	sureQuote = 14
	// maxStopWords bounds the long lists that are read for them.
	maxStopWords = 12
)

// scoreQuotes looks for a string that the question repeats, in the given chunks. If the question may
// be a message, those with most of its words are read too: "no such option" is mostly stop words.
func (s *scores) scoreQuotes(picked []candidate, chunks []fileChunk) {
	if text := s.question.text; strings.ContainsAny(text, ":\"\n") || len(s.question.words) < minPhrase && strings.Contains(text, " ") {
		stops := s.stopWordsByChunk()
		chunks = slices.Concat(chunks, bestChunks(picked, func(l *layerScores, chunk uint32) float32 {
			found := l.chunkFound[chunk]
			return oneIf(found != 0) * (float32(bits.OnesCount64(uint64(found))) + s.share(found) + stops[l][chunk])
		}))
	}
	text := pasted.NewText(s.question.text)
	for i, c := range chunks {
		if c.file.Row().Flags&segment.FileDocument != 0 || slices.Contains(chunks[:i], c) {
			continue
		}
		chunk := c.file.Layer.Chunk(c.number)
		if letters, line := text.Quote(chunk.Text); float32(letters) > c.file.quoted {
			c.file.quoted, c.file.quoteLine = float32(letters), chunk.Lines.First()+line
		}
	}
	scaleQuotes(picked)
}

// stopWordsByChunk counts the question's stop words in each chunk, each by how rare it is, up to 1.
func (s *scores) stopWordsByChunk() map[*layerScores][]float32 {
	var terms []string
	for _, word := range s.question.identifiers {
		if own := words.Terms(word); len(own) == 1 && words.IsStop(words.Plain(word)) && !slices.Contains(terms, own[0]) {
			terms = append(terms, own[0])
		}
	}
	counts := map[*layerScores][]float32{}
	for _, l := range s.layers {
		counts[l] = make([]float32, len(l.Chunks()))
	}
	found := make([]occurrences, len(s.layers))
	for _, term := range terms[max(0, len(terms)-maxStopWords):] {
		with := 0
		for i, l := range s.layers {
			l.find(l.Lookup(segment.FieldText, term), &found[i], nil)
			with += len(found[i].chunks)
		}
		rarity := min(1, inverseFrequency(with, s.chunks)/3)
		for i, l := range s.layers {
			for _, o := range found[i].chunks {
				counts[l][o.row] += rarity
			}
		}
	}
	return counts
}

// scaleQuotes turns letters into a share of the longest quote in the project's own
// code. A test that expects the message has its values too, but it is not the source, and gets half.
func scaleQuotes(picked []candidate) {
	longest := float32(sureQuote)
	for _, c := range picked {
		if c.Row().Flags == 0 {
			longest = max(longest, c.quoted)
		}
	}
	for _, c := range picked {
		c.quoted = ratio(c.quoted, longest) / (1 + oneIf(c.Row().Flags != 0))
	}
}
