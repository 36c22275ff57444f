package declared

import (
	"cmp"
	"slices"
	"strconv"

	"neuralmind/schema/record"
)

const (
	// maxIgnored is how many words a refusal may name and still be about a probe.
	maxIgnored = 4
	// maxVisits bounds the search of one trigger.
	maxVisits = 50_000
)

// fit is one way to read a question as a trigger.
type fit struct {
	probe  *probe
	values []value
	// key spells values, for comparing.
	key string
	// words counts the trigger's words that mean something, caged the enums and integers, and empties the rest.
	words, caged, empties int
	// ignored holds the positions of the words that nothing consumed.
	ignored []int
}

// compare puts the closer fit first.
func (f fit) compare(other fit) int {
	return cmp.Or(len(f.ignored)-len(other.ignored), f.faults()-other.faults(), other.words-f.words, other.caged-f.caged, other.empties-f.empties)
}

// faults is 0 for a fit that can be called, 1 for a number out of range and 2 for a missing argument.
func (f fit) faults() int {
	switch {
	case f.missing() >= 0:
		return 2
	case f.outOfRange() >= 0:
		return 1
	}
	return 0
}

func (f fit) missing() int {
	for i, c := range f.probe.cages {
		if c.required() && f.values[i].end == 0 {
			return i
		}
	}
	return -1
}

func (f fit) outOfRange() int {
	return slices.IndexFunc(f.values, func(v value) bool { return v.outOfRange })
}

func (f fit) with(argument int, v value) fit {
	f.values = slices.Clone(f.values)
	f.values[argument] = v
	f.key += strconv.Itoa(argument) + "=" + v.text + "\x00"
	if f.probe.cages[argument].Kind != record.ArgumentPattern {
		f.caged++
	}
	return f
}

// search finds the fits of one trigger.
type search struct {
	trigger *trigger
	words   []word
	// values holds, by argument and position, what starts there.
	values   [][][]value
	tolerate int
	seen     map[visit]bool
	fits     []fit
}

type visit struct {
	step                        *step
	at, words, empties, ignored int
	key                         string
}

func (s *search) exhausted() bool { return len(s.seen) > maxVisits }

// from goes on from a position: past words that need no step, and through each step that takes one.
func (s *search) from(next *step, at int, f fit) {
	here := visit{next, at, f.words, f.empties, len(f.ignored), f.key}
	if s.seen[here] || s.exhausted() {
		return
	}
	s.seen[here] = true
	s.take(next, at, f)
	if at == len(s.words) {
		return
	}
	s.takeUnplaced(next, at, f)
	if s.words[at].skippable {
		s.from(next, at+1, f)
	} else if len(f.ignored) < s.tolerate {
		f.ignored = append(slices.Clip(f.ignored), at)
		s.from(next, at+1, f)
	}
}

func (s *search) take(current *step, at int, f fit) {
	switch {
	case current == nil:
		if at == len(s.words) && f.words+f.caged+f.empties > 0 {
			s.fits = append(s.fits, f)
		}
	case current.slot > 0:
		for _, v := range s.values[current.slot-1][at] {
			if f.values[current.slot-1].end == 0 {
				s.from(current.next[0], v.end, f.with(current.slot-1, v))
			}
		}
	case current.word == "":
		for _, choice := range current.next {
			s.take(choice, at, f)
		}
	case current == s.trigger.start && at > 0 && openers.has(current.word):
		// "Is it called" is not "what is it called".
	case at < len(s.words) && current.takes(s.words[at]):
		if s.words[at].skippable {
			f.empties++
		} else {
			f.words++
		}
		s.from(current.next[0], at+1, f)
	}
}

// takeUnplaced consumes an argument that has no slot, with the words that introduce it: "in the region West".
func (s *search) takeUnplaced(next *step, at int, f fit) {
	for i, c := range f.probe.cages {
		if s.trigger.placed[i] || f.probe.slotsOnly || f.values[i].end != 0 {
			continue
		}
		for start := at; start < len(s.words); start++ {
			for _, v := range s.values[i][start] {
				s.from(next, v.end, f.with(i, v))
				if v.end < len(s.words) && sameNumber(s.words[v.end].Word, c.Name) {
					s.from(next, v.end+1, f.with(i, v))
				}
			}
			w := s.words[start]
			withName := w.Word == "with" && start+1 < len(s.words) && c.introduces(s.words[start+1])
			if !c.introduces(w) && !withName && (start == at || !w.skippable) {
				break
			}
		}
	}
}
