package associate

import (
	"fmt"
	"slices"
	"time"

	"neuralmind/nm-learn/internal/history"
	"neuralmind/nm-learn/internal/spell"
	"neuralmind/nm-learn/internal/synapse"
	"neuralmind/schema/record"
)

// minTogether is the fewest commits that make two files a pair.
const minTogether = 3

// committedPairs favours files that change together often and lately, and seldom apart.
func (r *recall) committedPairs() (pairs []record.Association) {
	together, recent := map[[2]uint32]int{}, map[[2]uint32]float64{}
	for position, commit := range r.past.Commits {
		recency := history.Recency(position)
		for i, a := range commit.Files {
			for _, b := range commit.Files[:i] {
				pair := [2]uint32{min(a, b), max(a, b)}
				together[pair]++
				recent[pair] += recency
			}
		}
	}
	commits := commitCounts(r.past)
	for pair, both := range together {
		if both < minTogether {
			continue
		}
		a, b := r.past.Paths[pair[0]], r.past.Paths[pair[1]]
		either := commits[a] + commits[b] - both
		pairs = append(pairs, record.Association{
			Path: max(a, b), Tie: record.TieWith, Other: min(a, b), Source: record.FromHistory,
			Strength: recent[pair] * float64(both) / float64(either), Reason: fmt.Sprintf("%d of their %d commits", both, either),
		})
	}
	return pairs
}

// workedPairs returns the strongest links of a kind that were used more than once, each by itself.
func (r *recall) workedPairs(store synapse.Store, kind synapse.Kind, tie record.Tie, most int) (pairs []record.Association, err error) {
	links, err := store.Strongest(kind, r.view, most)
	for _, l := range links {
		pairs = append(pairs, record.Association{
			Path: r.locate(synapse.FileOf(l.Target), l.TargetPath), Other: r.locate(synapse.FileOf(l.Source), l.SourcePath),
			Tie: tie, Source: record.FromWork, Strength: l.Weight, Reason: spell.Count(l.Count, "time"),
		})
	}
	return pairs, err
}

// summedPairs adds up the edges in view that join the same two files, whichever of their symbols they end at.
func (r *recall) summedPairs(edges []synapse.Link) (pairs []record.Association) {
	sums := map[[2]string]synapse.Link{}
	for _, l := range edges {
		a, b := r.locate(synapse.FileOf(l.Source), l.SourcePath), r.locate(synapse.FileOf(l.Target), l.TargetPath)
		if share, seen := r.view[l.Namespace]; seen && a != b {
			files := [2]string{min(a, b), max(a, b)}
			sum := sums[files]
			sums[files] = synapse.Link{
				SourcePath: files[0], TargetPath: files[1], Weight: sum.Weight + share*l.Weight, Count: sum.Count + l.Count,
				Used: slices.MaxFunc([]time.Time{sum.Used, l.Used}, time.Time.Compare),
			}
		}
	}
	for _, sum := range sums {
		pairs = append(pairs, record.Association{
			Path: sum.SourcePath, Other: sum.TargetPath, Tie: record.TieWith, Source: record.FromWork, Strength: min(sum.Weight, synapse.Edge.MaxWeight()),
			Reason: "worked on together " + spell.Count(sum.Count, "time") + ", last on " + sum.Used.Format(time.DateOnly),
		})
	}
	return pairs
}

// emitStrongest writes the strongest pairs of two files that are both still there.
func (r *recall) emitStrongest(pairs []record.Association, most int) {
	r.emit(strongestFirst(slices.DeleteFunc(pairs, func(a record.Association) bool {
		return a.Path == a.Other || !r.present(a.Other)
	})), most)
}
