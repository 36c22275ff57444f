package search

import (
	"neuralmind/nm-index/internal/segment"
)

// minPrefix is the shortest abbreviation, as in "auth" or "req", that counts as its word.
const minPrefix = 3

// nameMatch is what a name and the question have in common.
type nameMatch struct {
	asked wordSet
	// words counts the name's words that the question has.
	words int
}

func (m nameMatch) covered(nameWords uint16) float32 {
	return min(1, float32(m.words)/float32(max(nameWords, 1)))
}

// scoreNames compares the question with the names of symbols, files and folders.
func (s *scores) scoreNames() {
	for _, l := range s.layers {
		for symbol, match := range s.matchNames(l, segment.FieldName) {
			row := l.SymbolRows()[symbol]
			if file := &l.files[row.File]; file.live {
				l.symbolNames[symbol] = s.share(match.asked) * match.covered(row.NameWords)
				file.name = max(file.name, l.symbolNames[symbol])
				s.best.name = max(s.best.name, file.name)
			}
		}
		for number, match := range s.matchNames(l, segment.FieldStem) {
			l.files[number].fileName = match.covered(l.Files()[number].StemWords)
			l.files[number].fileNameAsked = s.share(match.asked)
		}
		for number, match := range s.matchNames(l, segment.FieldFolder) {
			l.files[number].folder = s.share(match.asked)
		}
	}
	s.markNamed()
	s.markExact()
}

func (s *scores) matchNames(l *layerScores, field segment.Field) map[uint32]nameMatch {
	matches := map[uint32]nameMatch{}
	add := func(postings segment.Postings, covers wordSet, singleWords bool) {
		for row, words := range postings.All() {
			match := matches[row]
			switch {
			case words > 1 && singleWords:
				continue
			case covers&^match.asked != 0:
				match.words += words
			default:
				match.words = max(match.words, words)
			}
			match.asked |= covers
			matches[row] = match
		}
	}
	for i, term := range s.question.terms {
		add(l.Lookup(field, term.text), term.covers, false)
		if i >= len(s.question.words) || len(term.text) < minPrefix || field == segment.FieldName {
			continue
		}
		for n := minPrefix; n < len(term.text); n++ {
			add(l.Lookup(field, term.text[:n]), term.covers, true)
		}
		for _, postings := range l.WithPrefix(field, term.text) {
			add(postings, term.covers, true)
		}
	}
	return matches
}
