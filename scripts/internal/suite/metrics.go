package suite

import (
	"math"
	"slices"

	"neuralmind/schema/record"
)

// Depth is the number of results that NDCG counts.
const Depth = 10

// Hit is one result, as "neuralmind search --json" gives it.
type Hit struct {
	Path  string      `json:"source_file"`
	Lines record.Span `json:"lines"`
	Label string      `json:"label"`
}

// Files returns the distinct files of the hits, each at the place of its best hit.
func Files(hits []Hit) []string {
	var files []string
	for _, hit := range hits {
		if !slices.Contains(files, hit.Path) {
			files = append(files, hit.Path)
		}
	}
	return files
}

// Targets returns the gold and the secondary targets, which NDCG values alike.
func (q Question) Targets() []Target { return slices.Concat(q.Gold, q.Also) }

// FileNDCG is NDCG@10 over a ranking of distinct files, with spans ignored.
func (q Question) FileNDCG(files []string) float64 {
	return q.ndcg(func(target Target) int { return slices.Index(files, target.Path) })
}

// HitNDCG is NDCG@10 as semble scores itself: further hits in a file use up a
// rank, and a target with a span needs a hit that overlaps it.
func (q Question) HitNDCG(hits []Hit) float64 {
	return q.ndcg(func(target Target) int {
		return slices.IndexFunc(hits, func(hit Hit) bool {
			return hit.Path == target.Path && (target.Lines == record.Span{} || target.Lines.Overlaps(hit.Lines))
		})
	})
}

// ndcg takes each target's position, counted from 0, or -1 where it was not found.
func (q Question) ndcg(position func(Target) int) float64 {
	targets := q.Targets()
	var found [Depth]bool
	for _, target := range targets {
		if i := position(target); 0 <= i && i < Depth {
			found[i] = true
		}
	}
	var gain, ideal float64
	for i := range Depth {
		worth := 1 / math.Log2(float64(i+2))
		if found[i] {
			gain += worth
		}
		if i < len(targets) {
			ideal += worth
		}
	}
	return gain / ideal
}

// ReciprocalRank is one over the rank of the first gold file, or 0 if there is none.
func (q Question) ReciprocalRank(files []string) float64 {
	if i := slices.IndexFunc(files, q.isGold); i >= 0 {
		return 1 / float64(i+1)
	}
	return 0
}

// HitAt is 1 if a gold file is among the first n, and otherwise 0.
func (q Question) HitAt(n int, files []string) float64 {
	if slices.ContainsFunc(files[:min(n, len(files))], q.isGold) {
		return 1
	}
	return 0
}

// Recall is the share of the gold targets whose files are among files.
func (q Question) Recall(files []string) float64 {
	found := 0
	for _, target := range q.Gold {
		if slices.Contains(files, target.Path) {
			found++
		}
	}
	return float64(found) / float64(len(q.Gold))
}

func (q Question) isGold(file string) bool {
	return slices.ContainsFunc(q.Gold, func(target Target) bool { return target.Path == file })
}

// Mean returns the average of some values.
func Mean(values []float64) float64 {
	var sum float64
	for _, value := range values {
		sum += value
	}
	return sum / float64(len(values))
}

// Median returns the middle value, or the mean of the middle two.
func Median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
