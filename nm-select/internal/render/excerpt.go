package render

import (
	"fmt"
	"slices"
	"strings"

	"neuralmind/nm-select/internal/tokens"
	"neuralmind/schema/record"
	"neuralmind/schema/words"
)

const (
	// A line is cut at maxLineLength, unless it is prose or has the question's words.
	maxLineLength = 240
	maxKeptLength = 1500
	// gapWeight is room for one line that says which lines were left out.
	gapWeight = 32
)

// source is a hit's lines, and which of them are to be shown.
type source struct {
	hit    record.Hit
	lines  []string
	picked []bool
	// taken marks lines that an earlier hit already showed.
	taken []bool
	room  int
}

// excerpt writes a hit under its place and label: whole if it fits, else its
// opening and the lines around the best match. It returns the lines it showed.
func excerpt(hit record.Hit, room int, terms map[string]bool, shown []record.Span) (string, []record.Span) {
	if hit.Text == "" {
		return "", nil
	}
	title := hit.Place()
	if !isNameless(hit) {
		title += " " + hit.Label
	}
	title += roleNote(hit) + "\n"
	s := newSource(hit, room-tokens.Weight(title)-1, terms, shown)
	if !s.pickAll() {
		if room < minExcerpt {
			return "", nil
		}
		s.pickAround(s.bestLine(terms))
	}
	body, spans := s.write()
	if len(spans) == 0 {
		return "", nil
	}
	return title + body + "\n", spans
}

func newSource(hit record.Hit, room int, terms map[string]bool, shown []record.Span) *source {
	if hit.TextLines.First() == 0 {
		hit.TextLines = hit.Lines
	}
	lines := strings.Split(strings.TrimRight(hit.Text, " \t\n"), "\n")
	indent := commonIndent(lines)
	s := &source{hit: hit, lines: lines, picked: make([]bool, len(lines)), taken: make([]bool, len(lines)), room: room}
	for i, line := range lines {
		lines[i] = s.shorten(strings.TrimRight(strings.TrimPrefix(line, indent), " \t"), terms) + "\n"
		number := s.number(i)
		s.taken[i] = slices.ContainsFunc(shown, func(span record.Span) bool { return span.Contains(record.Span{number, number}) })
	}
	return s
}

// shorten keeps the part of a long line that starts just before its longest word of the question.
func (s *source) shorten(line string, terms map[string]bool) string {
	if len(line) <= maxLineLength {
		return line
	}
	match := ""
	for identifier := range words.Identifiers(line) {
		if len(identifier) > len(match) && slices.ContainsFunc(words.Terms(identifier), func(term string) bool { return terms[term] }) {
			match = identifier
		}
	}
	if match == "" && s.hit.FileKind != record.FileDocument {
		return clip(line, maxLineLength)
	}
	limit := max(maxLineLength/2, min(maxKeptLength, s.room/2))
	if start := strings.Index(line, match) - limit/2; start > 0 && len(line) > limit {
		line = "…" + strings.ToValidUTF8(line[start:], "")
	}
	return clip(line, limit)
}

func commonIndent(lines []string) string {
	indent, first := "", true
	for _, line := range lines {
		if rest := strings.TrimLeft(line, " \t"); rest != "" && first {
			indent, first = line[:len(line)-len(rest)], false
		} else if rest != "" {
			for !strings.HasPrefix(line, indent) {
				indent = indent[:len(indent)-1]
			}
		}
	}
	return indent
}

func (s *source) number(i int) int { return s.hit.TextLines.First() + i }

func (s *source) index(number int) int { return number - s.hit.TextLines.First() }

func (s *source) pickAll() bool {
	whole := s.hit.TextLines.Contains(s.hit.Lines) && !slices.Contains(s.taken, true)
	if !whole || tokens.Weight(strings.Join(s.lines, "")) > s.room {
		return false
	}
	s.picked = slices.Repeat([]bool{true}, len(s.lines))
	return true
}

// pick shows line i if there is room. It reports whether the excerpt may grow past it.
func (s *source) pick(i int) bool {
	if i < 0 || i >= len(s.lines) || s.taken[i] {
		return false
	}
	if weight := tokens.Weight(s.lines[i]); !s.picked[i] && weight <= s.room {
		s.picked[i], s.room = true, s.room-weight
	}
	return s.picked[i]
}

func (s *source) signature() string { return clip(s.hit.Signature, maxLineLength) + "\n" }

func (s *source) write() (string, []record.Span) {
	var text strings.Builder
	var spans []record.Span
	next := s.hit.Lines.First()
	if next < s.hit.TextLines.First() && s.hit.Signature != "" {
		text.WriteString(s.signature())
		next++
	}
	gap := func(until int) {
		switch {
		case next >= until:
		case s.hit.Page > 0:
			text.WriteString("…\n")
		default:
			fmt.Fprintf(&text, "… cut %s\n", lineRange(record.Span{next, until - 1}))
		}
	}
	for i, line := range s.lines {
		if !s.picked[i] {
			continue
		}
		number := s.number(i)
		if len(spans) == 0 || spans[len(spans)-1].Last() != number-1 {
			gap(number)
			spans = append(spans, record.Span{number, number})
		}
		text.WriteString(line)
		spans[len(spans)-1][1], next = number, number+1
	}
	if !s.picked[len(s.lines)-1] || s.hit.TextLines.Last() < s.hit.Lines.Last() {
		gap(s.hit.Lines.Last() + 1)
	}
	return text.String(), spans
}

func questionTerms(queries []record.Query) map[string]bool {
	if len(queries) == 0 {
		return nil
	}
	return termsOf(clip(queries[0].Text, 4000))
}

func termsOf(text string) map[string]bool {
	terms := map[string]bool{}
	for identifier := range words.Identifiers(text) {
		for _, term := range words.Terms(identifier) {
			terms[term] = true
		}
	}
	return terms
}
