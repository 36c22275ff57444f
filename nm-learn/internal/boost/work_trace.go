package boost

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"neuralmind/nm-learn/internal/lesson"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

const (
	edited = string(record.EventEdit)
	read   = string(record.EventRead)
	// maxFromReads is the most that a file gets for being read, however often.
	maxFromReads = 0.2
	// askedShare is what work counts after a question, which unlike a prompt may be only an aside.
	askedShare = 0.35
	// learningRate lets one edit after the same prompt give three quarters of the full strength.
	learningRate = 1.4
)

// trace is what the lessons that match a question say of one file.
type trace struct {
	path string
	// evidence and lessons add up, and count, the outcomes of each kind.
	evidence map[string]float64
	lessons  map[string]int
	spots    map[lesson.Outcome]float64
	// closest is the likeness of the best lesson.
	closest, rejection float64
}

// follow returns the traces of all files in the lessons, strongest first.
func follow(newestFirst []lesson.Match) []*trace {
	traces := map[string]*trace{}
	for _, m := range newestFirst {
		files := map[string]map[string]bool{edited: {}, read: {}, record.Good: {}, record.Bad: {}}
		for _, o := range m.Outcomes {
			files[o.Kind][o.Path] = true
		}
		counted := map[[2]string]bool{}
		for _, o := range m.Outcomes {
			if traces[o.Path] == nil {
				traces[o.Path] = &trace{path: o.Path, evidence: map[string]float64{}, lessons: map[string]int{}, spots: map[lesson.Outcome]float64{}}
			}
			traces[o.Path].add(m, o, worth(o.Kind, len(files[o.Kind]), len(files[edited])), counted[[2]string{o.Path, o.Kind}])
			counted[[2]string{o.Path, o.Kind}] = true
		}
	}
	return slices.SortedFunc(maps.Values(traces), func(a, b *trace) int {
		return cmp.Or(cmp.Compare(b.strength(), a.strength()), cmp.Compare(a.path, b.path))
	})
}

// worth is the evidence in one outcome. The more files share it, the less it says of each.
func worth(kind string, sharing, edits int) float64 {
	switch {
	case kind == read && edits > 0:
		return 0.02 / float64(sharing)
	case kind == read:
		return 0.15 / float64(sharing)
	case kind == record.Good:
		return 1 / float64(sharing)
	}
	return min(1, 2/float64(sharing))
}

// add takes in an outcome that is older than those before it. A verdict outweighs all that is older and says otherwise.
func (t *trace) add(m lesson.Match, o lesson.Outcome, worth float64, counted bool) {
	if o.Kind == record.Bad {
		if t.lessons[record.Good]+t.lessons[edited] == 0 {
			t.rejection = max(t.rejection, m.Likeness*m.Weight)
		}
		return
	}
	evidence := worth * m.Likeness * m.Weight * (1 - t.rejection)
	if m.Asked && o.Kind != record.Good {
		evidence *= askedShare
	}
	if t.spots[o] += evidence; !counted {
		t.evidence[o.Kind] += evidence
		t.lessons[o.Kind]++
		t.closest = max(t.closest, m.Likeness)
	}
}

// strength is between 0 and 1. Many distant prompts never add up to a close one.
func (t *trace) strength() float64 {
	evidence := t.evidence[edited] + t.evidence[record.Good] + min(maxFromReads, t.evidence[read])
	return t.closest * (1 - math.Exp(-learningRate*evidence))
}

func (t *trace) reason() string {
	did, kind := "read after", read
	switch {
	case t.evidence[record.Good] > t.evidence[edited]:
		return "marked good for a similar question"
	case t.lessons[edited] > 0:
		did, kind = "edited after", edited
	}
	if t.lessons[kind] == 1 {
		return did + " a similar prompt"
	}
	return fmt.Sprintf("%s %d similar prompts", did, t.lessons[kind])
}

// spot returns the id or the focus of the place with the most evidence that is still in the file.
func (t *trace) spot(p project.Project, path string) record.Hit {
	places := lesson.Places(p, path)
	for _, o := range slices.SortedFunc(maps.Keys(t.spots), func(a, b lesson.Outcome) int {
		return cmp.Or(cmp.Compare(t.spots[b], t.spots[a]), cmp.Compare(a.Node, b.Node), cmp.Compare(a.Anchor, b.Anchor))
	}) {
		if place, found := places[o.Anchor]; found {
			return record.Hit{Focus: record.Span{place.Line, place.Line}}
		}
		if o.Node != "" {
			return record.Hit{ID: o.Node}
		}
	}
	return record.Hit{}
}
