package secrets

import (
	"iter"
	"strings"
)

type keyword struct {
	text string
	rule *rule
}

// keywordIndex holds the rules' keywords by their first two bytes, without case.
type keywordIndex [1 << 12][]keyword

func slotOf(text string) int { return int(text[0]&0x1f)<<7 | int(text[1]&0x5f) }

func indexKeywords(rules []*rule) *keywordIndex {
	index := new(keywordIndex)
	for _, r := range rules {
		for _, word := range r.Keywords {
			index[slotOf(word)] = append(index[slotOf(word)], keyword{word, r})
		}
	}
	return index
}

// rulesIn yields a rule each time one of its keywords occurs in text.
func (index *keywordIndex) rulesIn(text string) iter.Seq[*rule] {
	return func(yield func(*rule) bool) {
		for i := 0; i+1 < len(text); i++ {
			for _, word := range index[slotOf(text[i:])] {
				if end := i + len(word.text); end <= len(text) && strings.EqualFold(text[i:end], word.text) && !yield(word.rule) {
					return
				}
			}
		}
	}
}

// span is a range of a text's bytes.
type span struct{ start, end int }

func (s span) overlaps(other span) bool { return s.start < other.end && other.start < s.end }

// windows yields the parts of text that could hold a key: a run of a key's characters
// that is no plain word, with what is near it on its line. Expressions run only there.
func windows(text string) iter.Seq[span] {
	const before, after = 200, 200
	return func(yield func(span) bool) {
		var window span
		for i := 0; i < len(text); i++ {
			start := i
			for i < len(text) && isKeyByte(text[i]) {
				i++
			}
			if !couldBeKey(text[start:i]) {
				continue
			}
			next := lineAround(text, span{start, i}, before, after)
			if next.overlaps(window) {
				window.end = next.end
				continue
			}
			if window.end > 0 && !yield(window) {
				return
			}
			window = next
		}
		if window.end > 0 {
			yield(window)
		}
	}
}

func couldBeKey(run string) bool {
	return len(run) >= 8 && strings.ContainsAny(run, "0123456789") || len(run) >= 16 && isRandom(run)
}

// lineAround widens a span to the ends of its line, by no more than the given bytes.
func lineAround(text string, s span, before, after int) span {
	start, end := max(0, s.start-before), min(len(text), s.end+after)
	start += strings.LastIndexByte(text[start:s.start], '\n') + 1
	if i := strings.IndexByte(text[s.end:end], '\n'); i >= 0 {
		end = s.end + i
	}
	return span{start, end}
}
