package merge

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"neuralmind/nm-select/internal/gate"
	"neuralmind/schema/record"
)

const (
	// halving is the lag in log-odds, behind the likeliest project, that halves a project's scores.
	halving = 4
	// tracedLead is the log-odds that a frame of a pasted trace adds, which settles where it is from.
	tracedLead = 10
	// belowExact is what "rank" divides other scores by in a project that defines the name.
	belowExact = 3
)

// order returns all hits, best first. A hit's own score says how it compares within its project, where
// something is best even for nonsense. The gate's evidence is on one scale everywhere, and so weighs the projects.
func order(answers []*answer) ([]record.Hit, error) {
	odds := make([]float64, len(answers))
	likeliest, named := math.Inf(-1), false
	for i, a := range answers {
		own, err := gate.LogOdds(a.searched.Evidence)
		if err != nil {
			return nil, err
		}
		if odds[i] = own + tracedLead*a.searched.Evidence["traced"]; len(a.hits) > 0 {
			likeliest, named = max(likeliest, odds[i]), named || isExact(a.hits[0])
		}
	}
	var hits []record.Hit
	for i, a := range answers {
		weight := math.Exp2((odds[i] - likeliest) / halving)
		if named && !slices.ContainsFunc(a.hits, isExact) {
			weight /= belowExact
		}
		for _, hit := range a.hits {
			if isExact(hit) { // it stays above the hits that are not
				hit.Score = 1.0/belowExact + (hit.Score-1.0/belowExact)*weight
			} else {
				hit.Score *= weight
			}
			if weight < 1 {
				hit.Reasons = append(hit.Reasons, fmt.Sprintf("weighed %.2f, as another project matches better", weight))
			}
			hits = append(hits, hit)
		}
	}
	slices.SortStableFunc(hits, func(a, b record.Hit) int {
		return cmp.Or(cmp.Compare(b.Signals[record.SignalExact], a.Signals[record.SignalExact]), cmp.Compare(b.Score, a.Score))
	})
	ceiling := 1.0 // no score is higher than one before it
	for i := range hits {
		ceiling = min(ceiling, math.Round(hits[i].Score*1000)/1000)
		hits[i].Score = ceiling
	}
	return hits, nil
}

func isExact(hit record.Hit) bool { return hit.Signals[record.SignalExact] > 0 }
