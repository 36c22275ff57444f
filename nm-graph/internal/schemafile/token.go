package schemafile

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"neuralmind/schema/record"
)

type tokenKind int

const (
	mark tokenKind = iota // any other single character
	word
	quotedName
	literal
	comment
	// separator ends a batch of SQL, within which semicolons may not end a statement.
	separator
	ignored
)

type token struct {
	kind tokenKind
	text string
	// spaced is set when something lies between this token and the one before.
	spaced bool
	lines  record.Span
	// above is the comment on the lines just above, and docLine where that starts.
	above   string
	docLine int
}

// is reports whether the token is one of some words, in any case, or marks.
func (t token) is(texts ...string) bool {
	for _, text := range texts {
		if t.kind <= word && strings.EqualFold(t.text, text) {
			return true
		}
	}
	return false
}

type tokens []token

// at returns an empty token past either end.
func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{}
	}
	return ts[i]
}

// String is the source on one line without comments, cut soon after the length of a signature.
func (ts tokens) String() string {
	var text strings.Builder
	for i := 0; i < len(ts) && text.Len() <= 2*longestSignature; i++ {
		if ts[i].spaced && i > 0 {
			text.WriteByte(' ')
		}
		text.WriteString(ts[i].text)
	}
	return text.String()
}

// scanner measures the token at the start of rest, which is not a space.
type scanner func(rest string, startsLine bool) (kind tokenKind, length int)

// tokenize splits the file. Comments become docs of what follows, and the first ones its prose.
func (b *builder) tokenize(scan scanner) (ts tokens) {
	const enoughProse = 12
	var doc token
	line, lastLine, spaced := 1, 0, false
	for rest := b.text.All; ; {
		trimmed := strings.TrimLeftFunc(rest, unicode.IsSpace)
		if trimmed == "" {
			return ts
		}
		line += strings.Count(rest[:len(rest)-len(trimmed)], "\n")
		kind, length := scan(trimmed, line > lastLine)
		t := token{kind: kind, text: strings.TrimRight(trimmed[:length], "\n"), spaced: spaced || len(trimmed) < len(rest)}
		t.lines = record.Span{line, line + strings.Count(t.text, "\n")}
		if doc.lines.Last() < line-1 || doc.docLine == 0 {
			if doc.above != "" && len(b.Prose) < enoughProse {
				b.Prose = append(b.Prose, doc.above)
			}
			doc = token{}
		}
		switch {
		case kind == comment && line > lastLine:
			doc.extend(t)
		case kind != comment && kind != ignored:
			t.above, t.docLine, doc.docLine = firstParagraph(doc.above), doc.docLine, 0
			ts = append(ts, t)
		}
		rest, line, lastLine, spaced = trimmed[len(t.text):], t.lines.Last(), t.lines.Last(), kind == comment || kind == ignored
	}
}

// extend adds a comment to a run of them, without its marks and rules.
func (t *token) extend(next token) {
	if t.docLine == 0 {
		t.docLine = next.lines.First()
	}
	t.lines = next.lines
	for line := range strings.Lines(strings.TrimSuffix(next.text, "*/")) {
		if len(t.above) < 2*longestDoc {
			t.above += strings.TrimSpace(strings.TrimLeft(line, "/*-#= \t")) + "\n"
		}
	}
}

func firstParagraph(text string) string {
	paragraph, _, _ := strings.Cut(strings.TrimSpace(text), "\n\n")
	return paragraph
}

// quoted is the length of the quotation that opens text. A doubled quote stays inside it.
func quoted(text string, escapes bool) int {
	for i := 1; i < len(text); i++ {
		switch {
		case escapes && text[i] == '\\', text[i] == text[0] && i+1 < len(text) && text[i+1] == text[0]:
			i++
		case text[i] == text[0]:
			return i + 1
		}
	}
	return len(text)
}

func wordOrMark(text string) (tokenKind, int) {
	length := strings.IndexFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || r < utf8.RuneSelf && r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	switch length {
	case 0:
		return mark, 1
	case -1:
		return word, len(text)
	}
	return word, length
}
