// Package words splits source text and questions into the terms that are
// indexed and searched. One splitter serves both, in every script.
package words

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"golang.org/x/text/unicode/norm"
)

// Version changes whenever the same text gives different terms. Indexes carry it.
const Version = 1

// maxTerm is the longest term, in bytes. Longer ones are hashes and encoded data.
const maxTerm = 64

// Identifiers yields each run of letters, digits and underscores in text.
func Identifiers(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := -1
		for i, size := 0, 0; i < len(text); i += size {
			inside := asciiIdentifier[text[i]]
			if size = 1; text[i] >= utf8.RuneSelf {
				var r rune
				r, size = utf8.DecodeRuneInString(text[i:])
				inside = isIdentifierRune(r)
			}
			switch {
			case inside && start < 0:
				start = i
			case !inside && start >= 0:
				if !yield(text[start:i]) {
					return
				}
				start = -1
			}
		}
		if start >= 0 {
			yield(text[start:])
		}
	}
}

// asciiIdentifier is a table because every byte of a project passes through it.
var asciiIdentifier = func() (table [256]bool) {
	for _, c := range "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_" {
		table[c] = true
	}
	return table
}()

func isIdentifierRune(r rune) bool {
	if r < utf8.RuneSelf {
		return asciiIdentifier[r]
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

type class uint8

const (
	separator class = iota
	lower
	upper
	digit
	unspaced // scripts that do not put spaces between words, or glue particles to them
)

func classOf(r rune) class {
	switch {
	case !isIdentifierRune(r) || r == '_':
		return separator
	case unicode.IsUpper(r):
		return upper
	case unicode.IsDigit(r):
		return digit
	case r >= 0x0e00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)):
		return unspaced
	}
	return lower
}

// Parts splits text into lower-case words at punctuation, underscores, digits
// and changes of case or script: "parseHTTP2Frame" gives parse, http, 2, frame.
func Parts(text string) []string {
	runes := []rune(norm.NFKC.String(text))
	var parts []string
	start := 0
	for i := 1; i <= len(runes); i++ {
		if i < len(runes) && !startsWord(runes, i) {
			continue
		}
		if classOf(runes[start]) != separator {
			parts = append(parts, strings.ToLower(string(runes[start:i])))
		}
		start = i
	}
	return parts
}

func startsWord(runes []rune, i int) bool {
	before, here := classOf(runes[i-1]), classOf(runes[i])
	if before == upper && here == upper {
		// The last capital of "HTTPServer" starts a word; that of "URLs" does not.
		rest := runes[i+1:]
		plural := len(rest) > 0 && rest[0] == 's' && (len(rest) == 1 || classOf(rest[1]) != lower)
		return len(rest) > 0 && classOf(rest[0]) == lower && !plural
	}
	return before != here && (before != upper || here != lower)
}

// Plain rewrites code as lower-case words, which a sentence model reads far better.
func Plain(text string) string { return strings.Join(Parts(text), " ") }

// Terms returns what an identifier is found by: the terms of each part and,
// last, of all its parts joined.
func Terms(identifier string) []string {
	parts := Parts(identifier)
	var terms []string
	for _, part := range parts {
		terms = append(terms, PartTerms(part)...)
	}
	if whole, ok := Joined(parts); ok {
		terms = append(terms, whole)
	}
	return terms
}

// Joined returns the one term for several words written together, so that
// "rate limit", "RateLimit" and "ratelimit" meet.
func Joined(parts []string) (term string, ok bool) {
	whole := strings.Join(parts, "")
	if len(parts) < 2 || len(whole) > maxTerm {
		return "", false
	}
	return Stem(whole), true
}

// PartTerms returns the terms of one word from [Parts]: its stem or, in a script
// without spaces, each pair of neighbouring characters.
func PartTerms(part string) []string {
	first, size := utf8.DecodeRuneInString(part)
	if classOf(first) == unspaced && size < len(part) {
		runes := []rune(part)
		pairs := make([]string, len(runes)-1)
		for i := range pairs {
			pairs[i] = string(runes[i : i+2])
		}
		return pairs
	}
	if len(part) > maxTerm {
		return nil
	}
	return []string{Stem(part)}
}

// Stem reduces a lower-case word to its English stem, without accents.
func Stem(word string) string {
	env := snowballstem.NewEnv(withoutAccents(word))
	english.Stem(env)
	return env.Current()
}

func withoutAccents(word string) string {
	if utf8.RuneCountInString(word) == len(word) {
		return word
	}
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if 0x0300 <= r && r <= 0x036f { // other combining marks, such as Indic vowels, are letters
			return -1
		}
		return r
	}, norm.NFD.String(word)))
}
