// Package question cuts a question into tokens, and says what a matcher may make of them.
package question

import (
	"strings"
	"unicode"

	"neuralmind/schema/record"
)

// Token is a word, a number, a sign or a quoted phrase.
type Token struct {
	// Text is as typed, without quotation marks. Word is the same in lower case, with plain apostrophes.
	Text, Word string
	// Start and End are byte offsets in the question, quotation marks included.
	Start, End int
	Quoted     bool
}

// Question is what was asked.
type Question struct {
	Text   string
	Tokens []Token
}

// Outcome is a matcher's call or its refusal. With neither, the question is none of its business.
type Outcome struct {
	Call    *record.Call
	Refusal *record.Refusal
	// Understood counts the tokens, fillers aside, that a refusing matcher did consume.
	// The refusal of the matcher that understood most is the one given.
	Understood int
	// Final makes a refusal stand even if a later matcher has a call.
	Final bool
}

// Matcher reads a question. It offers a call only if it consumed every word.
type Matcher func(Question) Outcome

// New cuts text into tokens. Spaces part them, and sentence punctuation around a word
// is dropped, but what is inside stays: "1,000.5", "2019-03-04" and "pkg/a.go" are one token
// each. Commas, semicolons and the signs < <= > >= = != are tokens of their own.
func New(text string) Question {
	q := Question{Text: text}
	for at := 0; at < len(text); {
		rest := strings.TrimLeftFunc(text[at:], unicode.IsSpace)
		if at = len(text) - len(rest); rest == "" {
			break
		}
		inner, size, quoted := quotation(rest)
		if quoted {
			q.add(Token{Text: inner, Start: at, End: at + size, Quoted: true})
		} else {
			size = wordSize(rest)
			q.add(trimmed(rest[:size], at))
		}
		at += size
	}
	return q
}

func (q *Question) add(t Token) {
	if t.Text != "" {
		t.Word = strings.ReplaceAll(strings.ToLower(t.Text), "’", "'")
		q.Tokens = append(q.Tokens, t)
	}
}

var quotationMarks = [][2]string{{`"`, `"`}, {"'", "'"}, {"`", "`"}, {"“", "”"}, {"‘", "’"}}

// quotation reads the quoted phrase that text starts with, if it does.
func quotation(text string) (inner string, size int, ok bool) {
	for _, marks := range quotationMarks {
		body, opened := strings.CutPrefix(text, marks[0])
		for from := 0; opened; {
			i := strings.Index(body[from:], marks[1])
			if i < 0 {
				break
			}
			end := from + i
			from = end + len(marks[1])
			// A mark inside a word is an apostrophe.
			if from == len(body) || strings.ContainsRune(" \t\r\n?!.,;:)", rune(body[from])) {
				return body[:end], len(marks[0]) + from, true
			}
		}
	}
	return "", 0, false
}

// wordSize is the length of the word or sign that text starts with.
func wordSize(text string) int {
	for _, sign := range []string{"<=", ">=", "!=", "<>", "==", "<", ">", "=", ",", ";"} {
		if strings.HasPrefix(text, sign) {
			return len(sign)
		}
	}
	digit := func(i int) bool { return i < len(text) && '0' <= text[i] && text[i] <= '9' }
	for i, r := range text {
		inside := r == ',' && i > 0 && digit(i-1) && digit(i+1) || r == '>' && i > 0 && text[i-1] == '-' && !digit(i+1)
		if unicode.IsSpace(r) || strings.ContainsRune(",;<>=", r) && !inside || strings.HasPrefix(text[i:], "!=") {
			return i
		}
	}
	return len(text)
}

func trimmed(word string, at int) Token {
	rest := strings.TrimLeft(word, "(¿")
	at += len(word) - len(rest)
	rest = strings.TrimRight(rest, "?!.:()")
	return Token{Text: rest, Start: at, End: at + len(rest)}
}
