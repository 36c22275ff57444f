package search

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"neuralmind/nm-index/internal/lookup"
	"neuralmind/nm-index/internal/segment"
	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/words"
)

const (
	maxMentions = 16
	// maxMembers bounds the work on a name such as "get", since each owner is read from its file.
	maxMembers = 200
)

// namesCode reports whether identifier i is spelt as code is, and not as a word of a sentence.
func (q *question) namesCode(i int) bool {
	identifier := q.identifiers[i]
	if len(q.identifiers) == 1 || len(words.Parts(identifier)) > 1 {
		return true
	}
	return i > 0 && len(identifier) > 1 && strings.IndexFunc(identifier, unicode.IsUpper) == 0
}

// marksAsCode reports whether a plain word is written as "send()" or in backticks.
func (q *question) marksAsCode(word string) bool {
	return strings.Contains(q.text, "`"+word+"`") || slices.ContainsFunc([]string{" ", "`", "."}, func(before string) bool {
		return strings.Contains(" "+q.text, before+word+"()")
	})
}

// dotted returns the question's first few words that look like qualified names or paths.
func (q *question) dotted() []string {
	var mentions []string
	for _, word := range strings.FieldsFunc(q.text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("`'\",;()?", r) }) {
		if len(lookup.Split(word)) > 1 && len(mentions) < maxMentions {
			mentions = append(mentions, word)
		}
	}
	return mentions
}

// markNamed credits what the question mentions as code or by path. "Cart.total" names the
// method: not the class, nor every other "total".
func (s *scores) markNamed() {
	spent := map[string]bool{}
	for _, mention := range s.question.dotted() {
		found := lookup.Named(s.snapshot, mention)
		if len(found) == 0 && !s.creditPath(mention) {
			found = s.membersOfVariable(lookup.Split(mention))
		}
		s.credit(found, true)
		for identifier := range words.Identifiers(mention) {
			spent[identifier] = spent[identifier] || len(found) > 0
		}
	}
	for i, identifier := range s.question.identifiers {
		if s.question.namesCode(i) || !spent[identifier] && s.question.marksAsCode(identifier) {
			s.credit(lookup.Bare(s.snapshot, identifier), !spent[identifier])
		}
	}
}

// creditPath credits the files that a mention is the path of, and reports whether there are any.
func (s *scores) creditPath(mention string) bool {
	name, _, _ := strings.Cut(strings.TrimRight(mention, "."), ":")
	files := lookup.Files(s.snapshot, name)
	for _, found := range files {
		file := s.scoresOf(found)
		file.defines, file.exactPath = max(file.defines, shared(len(files))), mention == s.question.text
		file.exact = file.exactPath
	}
	return len(files) > 0
}

// membersOfVariable reads "client.send" as the method of the type that the variable is named after.
func (s *scores) membersOfVariable(name []string) []lookup.Definition {
	variable, member := name[len(name)-2], name[len(name)-1]
	var found []lookup.Definition
	best := 1
	members := lookup.Bare(s.snapshot, member)
	for _, d := range members[:min(len(members), maxMembers)] {
		qualified := lookup.Split(d.Symbol().Qualified)
		if len(qualified) < 2 {
			continue
		}
		if fit := namedAfter(variable, qualified[len(qualified)-2]); fit > best {
			best, found = fit, []lookup.Definition{d}
		} else if fit == best {
			found = append(found, d)
		}
	}
	return found
}

// namedAfter is 2 for "client" and Client, 1 for "req" and HTTPRequest, and otherwise 0.
func namedAfter(variable, typeName string) int {
	short, long := words.Parts(variable), words.Parts(typeName)
	if len(short) == 0 || len(long) == 0 {
		return 0
	}
	if slices.Equal(short, long) {
		return 2
	}
	if last := short[len(short)-1]; len(last) >= 3 && strings.HasPrefix(long[len(long)-1], last) || slices.Contains(spellings(long[len(long)-1]), last) {
		return 1
	}
	return 0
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
