package search

import (
	"math"
	"path"
	"slices"
	"strings"

	"neuralmind/nm-index/internal/segment"
	"neuralmind/schema/record"
)

// minPrefix is the shortest abbreviation, as in "auth" or "cfg", that counts as its word.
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
	for i := range s.question.identifiers {
		s.markNamed(i)
	}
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

// definition is a symbol, found by its name.
type definition struct {
	file   *fileScores
	number uint32
	flags  segment.SymbolFlags
}

func (s *scores) definitions(name string) []definition {
	var found []definition
	for _, l := range s.layers {
		for number := range l.Lookup(segment.FieldExact, name).All() {
			row := l.SymbolRows()[number]
			if file := &l.files[row.File]; file.live && row.Flags&(segment.SymbolSection|segment.SymbolExtension) == 0 {
				found = append(found, definition{file, number, row.Flags})
			}
		}
	}
	return found
}

// markNamed credits the files that define what the question mentions.
// A name with many definitions says little about any one of them.
func (s *scores) markNamed(identifier int) {
	if !s.question.namesCode(identifier) {
		return
	}
	found := s.definitions(s.question.identifiers[identifier])
	for _, d := range found {
		d.file.layer.named[d.number] = true
		if d.flags&segment.SymbolDeclaration == 0 {
			d.file.defines = max(d.file.defines, float32(1/math.Sqrt(float64(len(found)))))
		}
		if d.flags&segment.SymbolType != 0 {
			d.file.definesType = 1
		}
	}
}

// markExact finds the symbols whose name, bare or qualified, is the whole question.
func (s *scores) markExact() {
	found := s.definitions(s.question.text)
	if name := s.question.qualifiedName(); len(found) == 0 && len(name) > 0 {
		found = slices.DeleteFunc(s.definitions(name[len(name)-1]), func(d definition) bool {
			return len(name) > 1 && !d.isQualifiedBy(name)
		})
	}
	for _, d := range found {
		d.file.exact, d.file.layer.exact[d.number] = true, true
	}
}

// isQualifiedBy accepts a name that starts at the symbol's type, its package, its file or its folder.
func (d definition) isQualifiedBy(name []string) bool {
	head := d.file.Layer.Head(d.file.Number)
	symbol := d.file.symbols()[d.number-d.file.Row().FirstSymbol]
	for _, scope := range []string{head.Package, strings.TrimSuffix(head.Path, path.Ext(head.Path)), path.Dir(head.Path)} {
		full := splitQualified(scope + "." + symbol.Qualified)
		if len(full) >= len(name) && slices.Equal(full[len(full)-len(name):], name) {
			return true
		}
	}
	return false
}

func (f *fileScores) symbols() []record.Symbol { return f.Layer.Symbols(f.Number) }
