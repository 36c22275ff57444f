package grammar

import (
	"strings"
	"unicode"

	"neuralmind/nm-select/internal/route/question"
)

// word is a token, or one part of a compound such as "non-smoking" or "total_bill".
type word struct {
	text, lower string
	start, end  int // the whole token's place in the question
	quoted      bool
}

// split cuts questions and values alike, so that they meet however they are punctuated.
func split(q question.Question) []word {
	var all []word
	for _, token := range q.Tokens {
		texts := []string{token.Text}
		if token.Quoted {
			texts = nil
			for _, inner := range question.New(token.Text).Tokens {
				texts = append(texts, inner.Text)
			}
		}
		for _, text := range texts {
			for _, part := range parts(strings.ReplaceAll(text, "’", "'")) {
				all = append(all, word{part, strings.ToLower(part), token.Start, token.End, token.Quoted})
			}
		}
	}
	return all
}

func parts(token string) []string {
	if _, ok := vocabulary()[strings.ToLower(token)]; ok || len(literals(strings.ToLower(token))) > 0 {
		return []string{token}
	}
	token = strings.TrimSuffix(strings.TrimSuffix(strings.TrimRight(token, "*"), "'s"), "'")
	if number, ok := strings.CutPrefix(token, "#"); ok && number != "" {
		token = number
	}
	// A sign at either end belongs to the word: "A-" is not "A".
	if strings.HasSuffix(token, "-") || strings.HasPrefix(token, "-") {
		return []string{token}
	}
	return strings.FieldsFunc(token, func(r rune) bool { return strings.ContainsRune("-–_/", r) })
}

func lowered(phrase []word) []string {
	all := make([]string, len(phrase))
	for i, w := range phrase {
		all[i] = w.lower
	}
	return all
}

// nounKey is the form by which a value or a noun is looked up.
func nounKey(phrase []string) string {
	var key []string
	for _, w := range phrase {
		if w != "," {
			key = append(key, singular(w))
		}
	}
	return strings.Join(key, " ")
}

func wordsOf(text string) []string { return lowered(split(question.New(text))) }

func isCapitals(text string) bool { return !strings.ContainsFunc(text, unicode.IsLower) }

func isPlain(word string) bool { return !strings.ContainsAny(word, ",;<>=") }
