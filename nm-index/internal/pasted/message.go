package pasted

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"neuralmind/schema/cli"
)

const (
	// A string counts from minWords when it is all that stands between two
	// stops in the text, and from sureWords anywhere.
	minWords, sureWords = 2, 5
	// minLetters is the least that a string must have in common with the text.
	minLetters = 9
)

var (
	literal     = pattern(`"(?:[^"\\]|\\.)*"|\B'(?:[^'\\]|\\.)*'|\b[fFbr]'(?:[^'\\]|\\.)*'|\x60[^\x60]*\x60`)
	placeholder = pattern(`[$#]?\{[^{}]*\}+|\\\([^)]*\)+|%(?:\(\w+\)|\[\d\]|\d\$)?[-+#\d.*]*l*[a-zA-Z@]|\$\w+(?:->\w+)*|\\[nrt]`)
)

// Text is a question in which to look for a program's strings.
type Text struct {
	// spaced has single spaces within lines, and flat has them between lines too, in lower case.
	spaced, flat string
}

// NewText prepares a question. A terminal may have wrapped its lines anywhere between words.
func NewText(question string) Text {
	var spaced strings.Builder
	for line := range strings.Lines(question) {
		spaced.WriteString(cli.OneLine(line) + "\n")
	}
	return Text{spaced.String(), lower(strings.ReplaceAll(spaced.String(), "\n", " "))}
}

// Quote finds the strings in source that the text repeats, whatever fills their placeholders.
// It returns the most letters that neighbouring lines share so, and the first of those lines, from 0.
func (t Text) Quote(source string) (letters, at int) {
	var run match
	start := 0
	for number, line := range strings.Split(source, "\n") {
		found := t.matchLine(line)
		if found.letters == 0 {
			run, start = match{}, number+1
			continue
		}
		if run.add(found); run.counts() && run.letters > letters {
			letters, at = run.letters, start
		}
	}
	return letters, at
}

// match is what some strings have in common with the text.
type match struct {
	letters, words int
	// opens and closes say whether it starts and ends where a message could.
	opens, closes bool
	// end is where it ends in the text.
	end int
}

func (m *match) add(next match) {
	if m.letters == 0 {
		*m = next
	} else if next.end > m.end {
		m.letters, m.words, m.closes, m.end = m.letters+next.letters, m.words+next.words, next.closes, next.end
	}
}

func (m match) counts() bool {
	return m.letters >= minLetters && (m.words >= sureWords || m.words >= minWords && m.opens && m.closes)
}

func (t Text) matchLine(line string) (all match) {
	if code := strings.TrimSpace(line); !strings.ContainsAny(code, "\"'`") || strings.ContainsAny(code[:1], "/*") || strings.HasPrefix(code, "# ") {
		return all
	}
	for _, quoted := range literal().FindAllString(line, -1) {
		if !strings.Contains(quoted, " ") {
			continue
		}
		if found := t.matchString(quoted[strings.IndexAny(quoted, "\"'`")+1 : len(quoted)-1]); found.letters > 0 {
			all.add(found)
		}
	}
	return all
}

// matchString needs all of a string's fixed parts, in order.
func (t Text) matchString(body string) (m match) {
	parts := placeholder().Split(body, -1)
	for i, part := range parts {
		fixed := cli.OneLine(strings.ReplaceAll(part, `\`, ""))
		fixed = strings.TrimFunc(fixed, func(r rune) bool { return !unicode.IsLetter(r) })
		if fixed == "" {
			continue
		}
		offset := strings.Index(t.flat[m.end:], lower(fixed))
		if offset < 0 {
			return match{}
		}
		start := m.end + offset
		if m.letters == 0 {
			m.opens = i > 0 || strings.HasPrefix(part, " ") || isStop(utf8.DecodeLastRuneInString(strings.TrimRight(t.spaced[:start], " ")))
		}
		m.letters, m.words, m.end = m.letters+len(fixed), m.words+len(strings.Fields(fixed)), start+len(fixed)
		m.closes = i+1 < len(parts) || strings.HasSuffix(part, " ") || isStop(utf8.DecodeRuneInString(strings.TrimLeft(t.spaced[m.end:], " ")))
	}
	return m
}

// lower changes only ASCII, so that offsets stay as they are.
func lower(text string) string {
	letters := []byte(text)
	for i, b := range letters {
		if 'A' <= b && b <= 'Z' {
			letters[i] += 'a' - 'A'
		}
	}
	return string(letters)
}

// isStop reports whether a message could start after, or end before, this. Size 0 is the text's edge.
func isStop(r rune, size int) bool { return size == 0 || !unicode.IsLower(r) }
