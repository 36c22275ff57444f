package history

import (
	"hash/crc32"
	"slices"
	"strings"
	"unicode"
)

const (
	orderWords = " add allow avoid bump change clean correct delete deprecate disable don't drop enable ensure extract fix handle" +
		" implement improve introduce make migrate move prevent refactor remove rename replace revert simplify support update upgrade use "
	courtesies    = " please can could would you let's lets now also need want to should "
	questionWords = " how where what why which when "
	minTaskWords  = 3
	// A word marks a task once it has opened this many of the project's commits.
	minOpened = 2
)

// IsTask reports whether a text orders a change, and does not ask a question or name a thing. It does
// if it cites a ticket, or opens with a usual verb, a label such as "fix(parser):", or as this project's commits do.
func (h *History) IsTask(text string) bool {
	fields := strings.Fields(strings.ToLower(text))
	if len(fields) > 1 && among(" i we ", fields[0]) && among(courtesies, fields[1]) {
		fields = fields[1:]
	}
	for len(fields) > 0 && among(courtesies, fields[0]) {
		fields = fields[1:]
	}
	switch {
	case len(fields) < minTaskWords || slices.ContainsFunc(fields[:2], func(word string) bool { return among(questionWords, word) }):
		return false
	case isOrder(fields[0]) || isLabel(fields[0]) || slices.ContainsFunc(fields, isTicket):
		return true
	}
	return h.opensCommits(fields[0])
}

func among(list, word string) bool {
	return strings.Contains(list, " "+strings.TrimRight(word, ",")+" ")
}

// isOrder also takes "fixes" and "added", but not "adding" or "implementation", which name things.
func isOrder(word string) bool {
	return slices.ContainsFunc([]string{"", "s", "es", "d", "ed"}, func(ending string) bool {
		verb, ok := strings.CutSuffix(word, ending)
		return ok && among(orderWords, verb)
	})
}

func isTicket(word string) bool {
	number, marked := strings.CutPrefix(strings.Trim(word, "().,"), "#")
	return marked && number != "" && strings.Trim(number, "0123456789") == ""
}

// isLabel does not take "ValueError:" or "panic:", which open a pasted error.
func isLabel(word string) bool {
	name, labels := strings.CutSuffix(word, ":")
	return labels && !slices.ContainsFunc([]string{"error", "exception", "warning", "panic", "fatal", "question"}, func(end string) bool { return strings.HasSuffix(name, end) })
}

// opensCommits recognises verbs in any language: unlike a noun, a verb opens most of the subjects that have it.
func (h *History) opensCommits(word string) bool {
	terms, first := Terms{}.Of(word), opening(word)
	opened, used := 0, 0
	for _, commit := range h.Commits {
		if commit.Opening == first {
			opened++
		}
		if len(terms) == 1 && slices.Contains(commit.Subject, terms[0]) {
			used++
		}
	}
	return first != 0 && opened >= minOpened && used > 0 && 2*opened >= used
}

// opening is the hash of a text's first word, or 0 if that is more than letters.
func opening(text string) uint32 {
	word, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(text)), " ")
	if strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) }) {
		return 0
	}
	return crc32.ChecksumIEEE([]byte(word))
}
