package notes

import (
	"cmp"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// markup matches what a model may take for a tag of its own protocol.
var markup = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<[/|!?]|<[\pL_][\w:.-]*(\s[^<>]*)?/?>`) })

// Inert returns a text on one line, with nothing that could pass for a heading, a tag or a fence, or that a person could not see.
func Inert(text string) string {
	text = strings.Map(func(r rune) rune {
		if !unicode.IsSpace(r) && (unicode.IsControl(r) || unicode.Is(unicode.Cf, r)) {
			return -1
		}
		return r
	}, text)
	text = strings.ReplaceAll(cli.OneLine(text), "```", "`")
	for markup().MatchString(text) {
		text = markup().ReplaceAllStringFunc(text, strings.NewReplacer("<", "‹", ">", "›").Replace)
	}
	return text
}

// Label says what a note is, and warns if it no longer holds.
func Label(n record.Note) string {
	label := string(n.Kind)
	if n.Kind == record.NoteLesson && n.Category != "" {
		label = strings.ToLower(strings.ReplaceAll(n.Category, "_", " "))
	}
	warning := map[record.NoteStatus]string{
		record.NoteStale:       ", STALE: its code has changed since, so check before relying on it",
		record.NoteInvalidated: ", INVALIDATED: no longer holds",
	}[n.Status]
	return label + " " + n.ID + warning
}

// Wording is all that a note says.
func Wording(n record.Note) string {
	if n.Title == "" || n.Text == "" || strings.HasPrefix(n.Text, n.Title) {
		return cmp.Or(n.Text, n.Title)
	}
	return strings.TrimRight(n.Title, ".") + ": " + n.Text
}
