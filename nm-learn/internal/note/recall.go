package note

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"neuralmind/nm-learn/internal/memory"
	"neuralmind/schema/record"
)

// Mode says what a question is compared by.
type Mode string

// The modes. Without a vector of the notes' model, Both is Words.
const (
	Both    Mode = "both"
	Words   Mode = "words"
	Vectors Mode = "vectors"
)

// DefaultLimit is how many notes are recalled unless a limit is given.
const DefaultLimit = 5

// Question is what to recall. Its zero Mode is [Both].
type Question struct {
	record.Query
	Filter
	Mode Mode
}

// Recall returns the notes that answer a question, the best first, each with its
// Score, Similarity and Coverage. A question about something else recalls nothing.
func (s Store) Recall(q Question) ([]record.Note, error) {
	all, err := s.table()
	if err != nil || all.len() == 0 {
		return nil, err
	}
	allowed, coverage, total := all.allowed(q.Filter), map[int]float64{}, 0.0
	for _, t := range slices.Compact(slices.Sorted(slices.Values(vocabulary{}.terms(q.Text)))) {
		var holders []int
		if err := s.eachPosting(t, func(number, _ int) { holders = append(holders, number) }); err != nil {
			return nil, err
		}
		weight := math.Log(1 + float64(all.len())/float64(1+len(holders)))
		total += weight
		for _, number := range holders {
			if allowed[number] && q.Mode != Vectors {
				coverage[number] += weight
			}
		}
	}
	cosines := map[int]float64{}
	model, err := memory.Meta(s.tx, modelKey)
	if len(q.Vector) > 0 && q.Mode != Words && model == q.Model {
		near, err := s.nearest(quantise(q.Vector), all, allowed)
		if err != nil {
			return nil, err
		}
		if cosines, err = s.cosines(quantise(q.Vector), near); err != nil {
			return nil, err
		}
	}
	rows, _ := s.numbered(slices.AppendSeq(slices.Collect(maps.Keys(coverage)), maps.Keys(cosines)))
	var notes []record.Note
	for _, r := range slices.Backward(rows) {
		r.Coverage, r.Similarity = coverage[r.number]/max(total, 1e-9), cosines[r.number]
		if r.Score = (r.Coverage + max(0, r.Similarity)) / 2; r.Coverage > 0.2 || r.Similarity > 0.3 {
			notes = append(notes, r.Note)
		}
	}
	slices.SortStableFunc(notes, func(a, b record.Note) int { return cmp.Compare(b.Score, a.Score) })
	return notes[:min(len(notes), cmp.Or(q.Limit, DefaultLimit))], err
}
