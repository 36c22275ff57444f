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
	words int32
	found bool
}

func (m nameMatch) covered(nameWords uint16) float32 {
	return min(1, float32(m.words)/float32(max(nameWords, 1)))
}

// namedSymbol is how well a symbol's name fits the question.
type namedSymbol struct {
	file, symbol uint32
	score        float32
}

// nameMatches has an entry for each row of a table, and serves one table after another.
type nameMatches struct {
	byRow []nameMatch
	found []uint32
}

// drain yields the rows that match, and forgets them.
func (m *nameMatches) drain(yield func(uint32, nameMatch) bool) {
	more := true
	for _, row := range m.found {
		more = more && yield(row, m.byRow[row])
		m.byRow[row] = nameMatch{}
	}
	m.found = m.found[:0]
}

// scoreNames compares the question with the names of symbols, files and folders.
func (s *scores) scoreNames() {
	rows := 0
	for _, l := range s.layers {
		rows = max(rows, len(l.SymbolRows()), len(l.files))
	}
	matches := &nameMatches{byRow: make([]nameMatch, rows)}
	for _, l := range s.layers {
		s.matchNames(l, segment.FieldName, matches)
		s.scoreSymbolNames(l, matches)
		s.matchNames(l, segment.FieldStem, matches)
		for number, match := range matches.drain {
			l.files[number].fileName = match.covered(l.Files()[number].StemWords)
			l.files[number].fileNameAsked = s.share(match.asked)
		}
		s.matchNames(l, segment.FieldFolder, matches)
		for number, match := range matches.drain {
			l.files[number].folder = s.share(match.asked)
		}
	}
	s.markNamed()
	s.markExact()
}

func (s *scores) scoreSymbolNames(l *layerScores, matches *nameMatches) {
	rows := l.SymbolRows()
	l.symbolNames = make([]namedSymbol, 0, len(matches.found))
	for symbol, match := range matches.drain {
		if file := &l.files[rows[symbol].File]; file.live {
			score := s.share(match.asked) * match.covered(rows[symbol].NameWords)
			l.symbolNames = append(l.symbolNames, namedSymbol{file.Number, symbol, score})
			file.name, s.best.name = max(file.name, score), max(s.best.name, score)
		}
	}
}

func (s *scores) matchNames(l *layerScores, field segment.Field, matches *nameMatches) {
	add := func(postings segment.Postings, covers wordSet, singleWords bool) {
		for row, words := range postings.All() {
			if words > 1 && singleWords {
				continue
			}
			match := &matches.byRow[row]
			if !match.found {
				matches.found = append(matches.found, row)
			}
			if covers&^match.asked != 0 {
				match.words += int32(words)
			} else {
				match.words = max(match.words, int32(words))
			}
			match.asked, match.found = match.asked|covers, true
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
}
