package search

import (
	"slices"
	"strings"

	"neuralmind/nm-index/internal/segment"
	"neuralmind/schema/record"
	"neuralmind/schema/words"
)

// maxWords is how many distinct words of a question count. It is the width of a wordSet.
const maxWords = 64

// wordSet holds positions in question.words.
type wordSet uint64

// question is a query's text, taken apart.
type question struct {
	text string
	// words are the distinct terms of single words.
	words []string
	// sequence is the question as positions in words.
	sequence []int
	// terms are the words, then the terms of neighbouring words written together.
	terms []term
	// identifiers are as typed.
	identifiers []string
	// wants are the kinds of file that the question asks for by name.
	wants segment.FileFlags
	// preferred is the kind of file that the caller asked for, if any.
	preferred record.Preference
}

type term struct {
	text   string
	covers wordSet
}

func parse(text string) question {
	q := question{text: strings.TrimSpace(text)}
	for identifier := range words.Identifiers(text) {
		if len(q.identifiers) < 4*maxWords {
			q.identifiers = append(q.identifiers, identifier)
		}
	}
	q.addTerms(words.IsStop)
	if len(q.words) == 0 {
		q.addTerms(func(string) bool { return false })
	}
	for _, identifier := range q.identifiers {
		q.wants |= wantedBy[strings.ToLower(identifier)]
	}
	return q
}

func (q *question) addTerms(skip func(string) bool) {
	var joined []term
	join := func(parts []string, covers wordSet) {
		if text, ok := words.Joined(parts); ok && covers != 0 {
			joined = append(joined, term{text, covers})
		}
	}
	var previous string
	var previousCovers wordSet
	for _, identifier := range q.identifiers {
		parts := words.Parts(identifier)
		var whole wordSet
		for _, part := range parts {
			var covers wordSet
			if len(parts) > 1 || !skip(part) {
				covers = q.addWord(part)
			}
			if covers != 0 && previousCovers != 0 {
				join([]string{previous, part}, previousCovers|covers)
			}
			previous, previousCovers, whole = part, covers, whole|covers
		}
		join(parts, whole)
	}
	for _, candidate := range joined {
		if !slices.ContainsFunc(q.terms, func(t term) bool { return t.text == candidate.text }) {
			q.terms = append(q.terms, candidate)
		}
	}
}

func (q *question) addWord(part string) (covers wordSet) {
	for _, text := range words.PartTerms(part) {
		i := slices.Index(q.words, text)
		if i < 0 && len(q.words) < maxWords {
			i = len(q.words)
			q.words, q.terms = append(q.words, text), append(q.terms, term{text, 1 << i})
		}
		if i >= 0 {
			covers, q.sequence = covers|1<<i, append(q.sequence, i)
		}
	}
	return covers
}

var wantedBy = map[string]segment.FileFlags{
	"test": segment.FileTest, "tests": segment.FileTest, "tested": segment.FileTest, "specs": segment.FileTest,
	"example": segment.FileExample, "examples": segment.FileExample, "demo": segment.FileExample,
	"docs": segment.FileDocument, "documentation": segment.FileDocument, "documented": segment.FileDocument,
	"readme": segment.FileDocument, "changelog": segment.FileDocument, "guide": segment.FileDocument,
	"tutorial": segment.FileDocument,
	"vendored": segment.FileVendored,
}
