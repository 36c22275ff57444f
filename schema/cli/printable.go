package cli

import (
	"fmt"
	"strings"
	"unicode"
)

// Printable replaces the characters that a terminal would obey rather than show,
// because file names and source text come from untrusted repositories.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if isObeyed(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// OneLine makes each run of white space one space, and leaves none at the ends.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func isObeyed(r rune) bool {
	return r != '\n' && r != '\t' && (unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r))
}

// PrintableJSON escapes what JSON allows in a string and [Printable] would replace, so that nothing is lost.
func PrintableJSON(text string) string {
	var escaped strings.Builder
	escaped.Grow(len(text))
	for _, r := range text {
		if isObeyed(r) {
			fmt.Fprintf(&escaped, `\u%04x`, r)
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}
