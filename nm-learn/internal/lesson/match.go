package lesson

import (
	"cmp"
	"database/sql"
	"math"
	"slices"
	"time"

	"neuralmind/nm-learn/internal/memory"
	"neuralmind/nm-learn/internal/synapse"
)

// Likeness rises from nothing to full between these cosines: of the terms, and of the vectors.
const (
	termsFrom, termsFull   = 0.25, 0.65
	vectorFrom, vectorFull = 0.43, 0.75
)

const (
	minLikeness = 0.15
	maxMatches  = 20
	// routineShare is what a word such as "fix" weighs beside others.
	routineShare = 0.4
	// retellings is how many wordings may have a term before it counts as common.
	retellings = 4
)

// Match is a lesson whose prompt is like a question.
type Match struct {
	id, at int64
	// Likeness is between 0 and 1. Weight is what age and the view leave of the lesson.
	Likeness, Weight float64
	// Asked is set for a question to a command or a tool.
	Asked    bool
	Outcomes []Outcome
}

// Similar returns the lessons that are most like a question, newest first.
func Similar(store synapse.Store, view synapse.View, question Wording) (matches []Match, err error) {
	candidates, err := alike(store.Tx, question)
	if err != nil {
		return nil, err
	}
	for _, m := range candidates {
		if err := m.fill(store, view); err != nil {
			return nil, err
		}
		if m.Weight > 0 {
			matches = append(matches, m)
		}
		if len(matches) == maxMatches {
			break
		}
	}
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(b.at, a.at) })
	return matches, nil
}

// alike returns the lessons of any namespace that are like a question, likest first.
// It reads all of them for every question, so it reads no column that it can do without.
func alike(tx *sql.Tx, question Wording) (matches []Match, err error) {
	rows, err := tx.Query("SELECT id, terms, iif(model = ?, vector, NULL) FROM lessons ORDER BY id DESC", question.Model)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	type known struct {
		id    int64
		terms []term
		meaning
	}
	lessons, common, seen := make([]known, 0, synapse.MaxLessons), new(rarity), map[string]bool{}
	var id int64
	var terms, vector sql.RawBytes
	for rows.Next() {
		if err := rows.Scan(&id, &terms, &vector); err != nil {
			return nil, err
		}
		lessons = append(lessons, known{id, unpack(terms), compare(question.Vector, vector)})
		if !seen[string(terms)] {
			seen[string(terms)] = true
			common.count(lessons[len(lessons)-1].terms)
		}
	}
	asked := unpack(question.Terms)
	for _, l := range lessons {
		if likeness := l.likeness(common.overlap(asked, l.terms)); likeness >= minLikeness {
			matches = append(matches, Match{id: l.id, Likeness: likeness})
		}
	}
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(b.Likeness, a.Likeness) })
	return matches, rows.Err()
}

func (m *Match) fill(store synapse.Store, view synapse.View) error {
	var namespace string
	err := store.Tx.QueryRow("SELECT namespace, at, cause GLOB ? FROM lessons WHERE id = ?", questionPrefix+"*", m.id).Scan(&namespace, &m.at, &m.Asked)
	if m.Weight = view[namespace] * store.Fade(namespace, time.UnixMicro(m.at)); err != nil || m.Weight == 0 {
		return err
	}
	m.Outcomes, err = memory.Select(store.Tx, func(o *Outcome) []any { return []any{&o.Path, &o.Kind, &o.Node, &o.Anchor} },
		"SELECT path, kind, node, anchor FROM outcomes WHERE lesson = ?", m.id)
	return err
}

// likeness lets words and meaning correct each other, where there are both.
func (m meaning) likeness(overlap float64) float64 {
	byTerms := (overlap - termsFrom) / (termsFull - termsFrom)
	if !m.known {
		return min(1, byTerms)
	}
	const termsShare = 0.35
	byMeaning := (m.cosine - vectorFrom) / (vectorFull - vectorFrom)
	return min(1, termsShare*max(0, byTerms)+(1-termsShare)*byMeaning)
}

// rarity counts the wordings that have each term. The few terms that share a place only seem a little more common.
type rarity [1 << 15]uint16

func (r *rarity) of(t term) *uint16 { return &r[int(t>>1)%len(r)] }

func (r *rarity) count(terms []term) {
	for _, t := range terms {
		*r.of(t)++
	}
}

func (r *rarity) weight(t term) float64 {
	weight := 1 / (1 + math.Log(max(1, float64(*r.of(t))/retellings)))
	if t.routine() {
		return weight * routineShare
	}
	return weight
}

// overlap is the cosine of two sets of terms. One shared word, or only routine
// ones, is too often chance, unless the sets are the same.
func (r *rarity) overlap(a, b []term) float64 {
	var both float64
	shared, telling := 0, false
	for _, t := range a {
		if slices.ContainsFunc(b, t.same) {
			both, shared, telling = both+r.weight(t), shared+1, telling || !t.routine()
		}
	}
	if same := shared > 0 && 2*shared == len(a)+len(b); !same && (shared < 2 || !telling) {
		return 0
	}
	return both / math.Sqrt(r.sum(a)*r.sum(b))
}

func (r *rarity) sum(terms []term) (sum float64) {
	for _, t := range terms {
		sum += r.weight(t)
	}
	return sum
}
