package fact

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"neuralmind/nm-learn/internal/note"
	"neuralmind/schema/record"
)

// maxRecalled is how many of the facts that best answer a text are looked at.
const maxRecalled = 1000

// filter chooses facts. With no time, it chooses those that hold now.
type filter struct {
	subject, predicate, object string
	// all takes in the facts that were invalidated.
	all                 bool
	asOf, after, before period
	zone                *time.Location
}

// clause is a condition of SQL with its arguments.
type clause struct {
	terms []string
	args  []any
}

func (c clause) and(term string, args ...any) clause {
	return clause{append(slices.Clip(c.terms), term), slices.Concat(c.args, args)}
}

func (c clause) among(column string, values []string) clause {
	list, _ := json.Marshal(values) // strings always encode
	return c.and(column+" IN (SELECT value FROM json_each(?))", string(list))
}

func (f filter) clause() clause {
	c := clause{terms: []string{"true"}}
	for _, name := range [][2]string{{"subject", entityKey(f.subject)}, {"predicate", predicateKey(f.predicate)}, {"object", entityKey(f.object)}} {
		if name[1] != "" {
			c = c.and(name[0]+"_key = ?", name[1])
		}
	}
	switch at := f.asOf.last.UnixMicro(); {
	case f.asOf.given() && f.all:
		return c.and("valid_from <= ?", at)
	case f.asOf.given():
		return c.and("valid_from <= ? AND (valid_to IS NULL OR valid_to > ?)", at, at)
	case !f.all:
		return c.and("valid_to IS NULL")
	}
	return c
}

// occurred reports whether the whole of a fact's period is within the bounds.
func (f filter) occurred(r row) bool {
	when, _ := parsePeriod(r.OccurredAt, time.Now().In(f.zone)) // it was read when it was stored
	return when.given() && !(f.after.given() && when.first.Before(f.after.first)) && !(f.before.given() && when.last.After(f.before.last))
}

// matching returns at most limit facts, the newest first. A negative limit is none.
func (s store) matching(f filter, c clause, limit int) ([]row, error) {
	query := strings.Join(c.terms, " AND ") + " ORDER BY valid_from DESC, rowid DESC"
	if !f.after.given() && !f.before.given() {
		return s.rows(query+" LIMIT ?", append(c.args, limit)...)
	}
	rows, err := s.rows(query, c.args...)
	return first(slices.DeleteFunc(rows, func(r row) bool { return !f.occurred(r) }), limit), err
}

func first(rows []row, limit int) []row {
	if limit < 0 {
		return rows
	}
	return rows[:min(len(rows), limit)]
}

// answering returns the facts that a question recalls, the best first.
func (s store) answering(question record.Query, f filter, limit int) ([]row, error) {
	wanted := note.Filter{Kinds: []record.NoteKind{record.NoteFact}, Limit: maxRecalled, Statuses: note.Active}
	if f.all || f.asOf.given() {
		wanted.Statuses = []record.NoteStatus{record.NoteActive, record.NoteInvalidated}
	}
	notes, err := s.notes.Recall(note.Question{Query: question, Filter: wanted})
	if err != nil {
		return nil, err
	}
	ids, scores := make([]string, len(notes)), map[string]float64{}
	for i, n := range notes {
		ids[i], scores[n.ID] = n.ID, n.Score
	}
	rows, err := s.matching(f, f.clause().among("note", ids), -1)
	for i := range rows {
		rows[i].Score = scores[rows[i].ID]
	}
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(b.Score, a.Score) })
	return first(rows, limit), err
}

// around returns at most limit facts within depth steps of an entity, the nearest first.
// The filter applies at every step, so a fact that does not hold cuts the paths beyond it.
func (s store) around(entity, direction string, depth int, f filter, limit int) (found []row, err error) {
	frontier, reached, listed := []string{entityKey(entity)}, map[string]bool{entityKey(entity): true}, []string{}
	ends := map[string][]string{"out": {"subject_key"}, "in": {"object_key"}, "both": {"subject_key", "object_key"}}[direction]
	for hop := 1; hop <= depth && len(frontier) > 0 && len(found) < limit; hop++ {
		var next []string
		for _, end := range ends {
			rows, err := s.matching(f, f.clause().among(end, frontier).among("note NOT", listed), limit-len(found))
			if err != nil {
				return nil, err
			}
			for _, r := range rows {
				r.Hop = hop
				found, listed = append(found, r), append(listed, r.ID)
				for _, key := range []string{r.subjectKey, r.objectKey} {
					if !reached[key] {
						reached[key], next = true, append(next, key)
					}
				}
			}
		}
		frontier = next
	}
	return found, nil
}
