package search

import (
	"math/bits"
	"slices"
	"strings"

	"neuralmind/nm-index/internal/segment"
	"neuralmind/schema/record"
	"neuralmind/schema/words"
)

// maxWords is how many distinct words of a question count. It is the width of a wordSet.
const maxWords = 64

// abbreviationWeight is what a word counts where the code only has it shortened.
const abbreviationWeight = 0.5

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
	terms    []term
	emphasis emphasis
	// usage is set for a question about using the project, which its documents may answer best.
	usage bool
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
	weight float32
}

func parse(text string, emphasis emphasis) question {
	q := question{text: strings.TrimSpace(text), emphasis: emphasis}
	for identifier := range words.Identifiers(text) {
		if len(q.identifiers) < maxEmphasised {
			q.identifiers = append(q.identifiers, identifier)
		}
	}
	q.addTerms(q.saysNothing)
	if len(q.words) == 0 {
		q.addTerms(func(string) bool { return false })
	}
	for _, identifier := range q.identifiers {
		// A long prompt may well say to run the tests, and not be about them.
		if word := strings.ToLower(identifier); wantedBy[word] != 0 && emphasis.of(words.Stem(word)) >= 0.5 {
			q.wants |= wantedBy[word]
		}
	}
	plain := " " + strings.ToLower(strings.Join(q.identifiers, " ")) + " "
	q.usage = slices.ContainsFunc(usagePhrases, func(phrase string) bool { return strings.Contains(plain, phrase) })
	return q
}

func (q *question) addTerms(skip func(string) bool) {
	var joined []term
	join := func(parts []string, covers wordSet) {
		if text, ok := words.Joined(parts); ok && covers != 0 {
			joined = append(joined, term{text, covers, q.weight(covers)})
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
			if covers != 0 {
				for _, short := range spellings(part)[1:] {
					joined = append(joined, term{words.Stem(short), covers, abbreviationWeight * q.weight(covers)})
				}
			}
			if covers != 0 && previousCovers != 0 {
				for _, first := range spellings(previous) {
					for _, second := range spellings(part) {
						join([]string{first, second}, previousCovers|covers)
					}
				}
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

// weight is how much some words count together: as much as the first.
func (q *question) weight(covers wordSet) float32 {
	return q.terms[bits.TrailingZeros64(uint64(covers))].weight
}

func (q *question) addWord(part string) (covers wordSet) {
	for _, text := range words.PartTerms(part) {
		i := slices.Index(q.words, text)
		if i < 0 && len(q.words) < maxWords && q.emphasis.of(text) > 0 {
			i = len(q.words)
			q.words, q.terms = append(q.words, text), append(q.terms, term{text, 1 << i, q.emphasis.of(text)})
		}
		if i >= 0 {
			covers, q.sequence = covers|1<<i, append(q.sequence, i)
		}
	}
	return covers
}

// saysNothing reports whether a word tells nothing of where to look: a stop word, a ticket's
// number, or the verb that opens an order and is seldom part of a name.
func (q *question) saysNothing(word string) bool {
	opens := strings.EqualFold(word, q.identifiers[0]) && slices.Contains(orderVerbs, word)
	return words.IsStop(word) || opens || '0' <= word[0] && word[0] <= '9' && strings.Contains(q.text, "#"+word)
}

var (
	orderVerbs   = strings.Fields("fix fixes fixed feat chore refactor perf improve implement simplify correct please")
	usagePhrases = []string{" do i ", " can i ", " should i ", " how to "}
)

var wantedBy = map[string]segment.FileFlags{
	"test": segment.FileTest, "tests": segment.FileTest, "tested": segment.FileTest, "specs": segment.FileTest,
	"example": segment.FileExample, "examples": segment.FileExample, "demo": segment.FileExample,
	"docs": segment.FileDocument, "documentation": segment.FileDocument, "documented": segment.FileDocument,
	"readme": segment.FileDocument, "changelog": segment.FileDocument, "guide": segment.FileDocument,
	"tutorial": segment.FileDocument,
	"vendored": segment.FileVendored,
}
