package note

import (
	"slices"
	"strings"

	"neuralmind/schema/record"
	"neuralmind/schema/words"
)

const (
	// Two lessons are about one thing if they share this much of the shorter one's terms, or have this cosine.
	sameSubjectShare  = 0.5
	sameSubjectCosine = 0.7
	// closeScore is the share of an older lesson's score that a newer one needs to go before it.
	closeScore = 0.35
	// maxRivals is how many of the best candidates are compared, and maxClaim how much of each.
	maxRivals = 40
	maxClaim  = 2000
)

// claim is a lesson, ready to be compared with others.
type claim struct {
	statement
	// subject is its terms, without numbers.
	subject []term
	vector  quantised
}

func claimOf(text string, vector quantised) claim {
	c := claim{statement: parse(text[:min(len(text), maxClaim)]), vector: vector}
	for _, w := range c.statement {
		if w.class == number || w.class == turning {
			continue
		}
		for _, part := range words.Parts(w.key) {
			for _, stem := range words.PartTerms(part) {
				c.subject = append(c.subject, termOf(stem))
			}
		}
	}
	c.subject = slices.Compact(slices.Sorted(slices.Values(c.subject)))
	return c
}

// rivals reports whether two lessons say different things about one subject.
func (c claim) rivals(other claim) bool {
	shared := 0
	for _, t := range c.subject {
		if _, found := slices.BinarySearch(other.subject, t); found {
			shared++
		}
	}
	fewer, more := min(len(c.subject), len(other.subject)), max(len(c.subject), len(other.subject))
	alike := shared >= max(1, min(2, fewer-1)) && float64(shared) >= sameSubjectShare*float64(fewer) && 3*shared >= more
	return alike || c.vector.cosine(other.vector) >= sameSubjectCosine
}

// lightVerbs are stems that name no subject, and that a rewording often changes.
const lightVerbs = " use run get set call take go goe live happen keep kept store work prefer requir "

// singlesOut reports whether a question asks for a word of the old lesson that the new
// one has another in place of. Then they are about two things, such as two services' ports.
func (question statement) singlesOut(old, newer statement) bool {
	_, added := newer.split(old)
	for i, w := range old {
		if !question.has(w) || newer.has(w) || w.class == turning || strings.Contains(lightVerbs, " "+w.key+" ") {
			continue
		}
		if w.class != plain && added.holds(w.class, w.class) || replaced(old, newer, i) {
			return true
		}
	}
	return false
}

// replaced reports whether the words around old[i] that newer lacks have others in their place there.
func replaced(old, newer statement, i int) bool {
	own := gapAt(old, newer, i)
	for j, w := range newer {
		if !old.has(w) && w.class != turning && w.class != number && gapAt(newer, old, j) == own {
			return true
		}
	}
	return false
}

// gap is a run of words that another statement lacks, with the keys on either side. Numbers do not count.
type gap struct {
	before, after string
	// long means more than two words.
	long bool
}

func gapAt(s, other statement, i int) gap {
	size := 0
	edge := func(from, step int) string {
		for j := from; j >= 0 && j < len(s); j += step {
			if other.has(s[j]) {
				return s[j].key
			}
			if s[j].class != number {
				size++
			}
		}
		return ""
	}
	before, after := edge(i, -1), edge(i+1, 1)
	return gap{before, after, size > 2}
}

func canConflict(r row) bool {
	return r.Kind == record.NoteLesson && r.Status == record.NoteActive && !strings.EqualFold(r.Category, Episode)
}

// preferNewer moves each lesson ahead of the older ones that it conflicts with, and gives it their score.
func preferNewer(found []candidate, question string) {
	found = found[:min(len(found), maxRivals)]
	claims, scores := map[int]claim{}, map[int]float64{}
	for _, c := range found {
		if canConflict(c.row) && !c.turn {
			claims[c.number], scores[c.number] = claimOf(c.Text, c.vector), c.score
		}
	}
	asked := parse(question[:min(len(question), maxClaim)])
	overrules := func(c, old candidate) bool {
		a, b := claims[c.number], claims[old.number]
		return old.answers && a.statement != nil && b.statement != nil && c.compareAge(old.row) > 0 &&
			scores[c.number] >= closeScore*scores[old.number] && a.rivals(b) && !asked.singlesOut(b.statement, a.statement)
	}
	for i, c := range found {
		if place := slices.IndexFunc(found[:i], func(old candidate) bool { return overrules(c, old) }); place >= 0 {
			c.score, c.answers = found[place].score, true
			copy(found[place+1:], found[place:i])
			found[place] = c
		}
	}
}
