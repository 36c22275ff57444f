package render

import (
	"slices"
	"strings"

	"neuralmind/nm-select/internal/tokens"
	"neuralmind/schema/record"
)

const (
	// typeOpening is how many lines of a type too long to show stand for it.
	typeOpening = 12
	// typeHead is how many of those are shown even when the match is elsewhere.
	typeHead = 5
	// maxHeadLines bounds the opening of a definition that is kept when its body is cut.
	maxHeadLines = 4
	// commentLines is how much of a long comment is shown before any of the body.
	commentLines = 4
)

// pickAround chooses the lines of a definition that does not fit: its opening, and those around the centre.
func (s *source) pickAround(centre int) {
	s.room -= 3 * gapWeight
	start := s.index(s.hit.Lines.First())
	if start < 0 {
		s.room -= tokens.Weight(s.signature())
	}
	body := s.pickSignature(start)
	switch {
	case s.hit.Kind.IsType() && s.hit.Kind != record.KindEnum:
		s.pickText(body, typeHead)
		s.keepToOwnLines(start)
	case s.hit.Kind.IsCallable() && start >= 0 && start < len(s.lines):
		centre = s.pickComment(start, body, centre)
	}
	s.grow(centre)
}

// pickSignature shows the signature and its nearest decorators. It returns the line after it.
func (s *source) pickSignature(start int) (next int) {
	if start < 0 {
		return start
	}
	head := start + max(0, slices.IndexFunc(s.lines[min(start, len(s.lines)):], func(line string) bool {
		code := strings.TrimSpace(line)
		return len(code) > 1 && s.hit.Signature != "" && (strings.HasPrefix(s.hit.Signature, code) || strings.HasPrefix(code, s.hit.Signature))
	}))
	next = head
	for length := 0; next < head+maxHeadLines && length < len(s.hit.Signature) && s.pick(next); next++ {
		length += len(strings.TrimSpace(s.lines[next])) + 1
	}
	for i := max(start, head-maxHeadLines); i < head; i++ {
		s.pick(i)
	}
	return next
}

// pickText shows lines from the given one until so many of them have text.
func (s *source) pickText(from, count int) {
	for i := from; count > 0 && s.pick(i); i++ {
		if s.lines[i] != "\n" {
			count--
		}
	}
}

// pickComment keeps a function's long comment, above it or at the top of its body, from crowding
// out its code: a match there gets a few lines. It returns the line of code from which to go on.
func (s *source) pickComment(start, body, centre int) int {
	first, end := 0, start
	if open, after, ok := s.docstring(body); ok {
		first, end, body = open, after, after
	}
	if end-first <= commentLines {
		return centre
	}
	if centre >= end && centre != start {
		s.withhold(first, end) // the tail of a comment says nothing
		return centre
	}
	if centre < first+commentLines || centre >= end {
		centre = first
	}
	forCode := s.room / 2
	s.room -= forCode + gapWeight
	s.pickText(centre, min(commentLines, end-centre))
	s.room += forCode
	s.withhold(first, end)
	return min(body, len(s.lines)-1)
}

func (s *source) withhold(first, end int) {
	for i := first; i < end; i++ {
		s.taken[i] = true
	}
}

// docstring finds a triple-quoted string that opens the body, and the line after it.
func (s *source) docstring(body int) (open, after int, ok bool) {
	const quotes = `"""`
	for open = body; open < len(s.lines); open++ {
		if code := strings.TrimSpace(s.lines[open]); strings.HasPrefix(strings.TrimPrefix(code, "r"), quotes) {
			length := slices.IndexFunc(s.lines[open+1:], func(line string) bool { return strings.Contains(line, quotes) })
			return open, open + length + 2, length >= 0 && strings.Count(code, quotes) == 1 && strings.HasSuffix(s.lines[max(0, open-1)], ":\n")
		}
	}
	return 0, 0, false
}

// grow shows lines outward from the centre, twice as fast downward.
func (s *source) grow(centre int) {
	for up, down, step := centre-1, centre, 0; up >= 0 || down < len(s.lines); step++ {
		switch {
		case up >= 0 && (step%3 == 2 || down >= len(s.lines)):
			if up--; !s.pick(up + 1) {
				up = -1
			}
		case s.pick(down):
			down++
		default:
			down = len(s.lines)
		}
	}
}

// keepToOwnLines stops a long type's excerpt from running on into whichever members come next.
func (s *source) keepToOwnLines(start int) {
	own := record.Span{s.hit.TextLines.First(), s.number(start + typeOpening)}
	if s.hit.TextLines.Contains(s.hit.Focus) {
		own = record.Span{s.hit.Focus.First() - 1, s.hit.Focus.Last() + typeOpening/2}
	}
	for i := range s.taken {
		s.taken[i] = s.taken[i] || !own.Contains(record.Span{s.number(i), s.number(i)})
	}
}

// bestLine is the line of the focus with the most words of the question, or else the definition's first.
func (s *source) bestLine(terms map[string]bool) int {
	if !s.hit.TextLines.Contains(s.hit.Focus) {
		return max(0, s.index(s.hit.Lines.First()))
	}
	best, most := s.index(s.hit.Focus.First()), 0
	for i := best; i <= min(s.index(s.hit.Focus.Last()), len(s.lines)-1); i++ {
		found := 0
		for term := range termsOf(s.lines[i]) {
			if terms[term] {
				found += len(term) // longer words are the rarer ones
			}
		}
		if found > most {
			best, most = i, found
		}
	}
	return min(best, len(s.lines)-1)
}
