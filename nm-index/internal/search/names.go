package search

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"neuralmind/nm-index/internal/lookup"
	"neuralmind/nm-index/internal/segment"
	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/words"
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

// markNamed credits what the question mentions as code or by path. "Cart.total" names the
// method: not the class, nor every other "total".
func (s *scores) markNamed() {
	spent := map[string]bool{}
	for _, mention := range s.question.dotted() {
		if found := lookup.Named(s.snapshot, mention); len(found) > 0 {
			s.credit(found, true)
			for identifier := range words.Identifiers(mention) {
				spent[identifier] = true
			}
			continue
		}
		name, place, _ := strings.Cut(strings.TrimRight(mention, "."), ":")
		line := 0
		_, _ = fmt.Sscanf(place, "%d", &line) // it stays 0 without one
		files := lookup.Files(s.snapshot, name)
		for _, found := range files {
			file := s.scoresOf(found)
			file.defines, file.exactPath = max(file.defines, shared(len(files))), mention == s.question.text && line == 0
			file.exact, file.line = file.exactPath, line
		}
	}
	for i, identifier := range s.question.identifiers {
		if s.question.namesCode(i) {
			s.credit(lookup.Bare(s.snapshot, identifier), !spent[identifier])
		}
	}
}

// shared is what a mention says of each thing that it could mean.
func shared(meanings int) float32 { return float32(1 / math.Sqrt(float64(meanings))) }

func (s *scores) credit(found []lookup.Definition, symbolsToo bool) {
	definitions := 0
	for _, d := range found {
		if d.Flags&segment.SymbolDeclaration == 0 {
			definitions++
		}
	}
	share := shared(max(1, definitions))
	for _, d := range found {
		file := s.scoresOf(d.File)
		if symbolsToo && (definitions == 0 || d.Flags&segment.SymbolDeclaration == 0) {
			file.layer.named[d.Number] = max(file.layer.named[d.Number], share)
		}
		if d.Flags&segment.SymbolDeclaration == 0 {
			file.defines = max(file.defines, share)
		}
		if d.Flags&segment.SymbolType != 0 {
			file.definesType = 1
		}
	}
}

// markExact finds the symbols whose name, bare or qualified, is the whole question.
func (s *scores) markExact() {
	for _, d := range lookup.Named(s.snapshot, s.question.text) {
		file := s.scoresOf(d.File)
		file.exact, file.layer.exact[d.Number] = true, true
	}
}

func (s *scores) scoresOf(file store.File) *fileScores {
	return &s.layers[slices.Index(s.snapshot.Content, file.Layer)].files[file.Number]
}
