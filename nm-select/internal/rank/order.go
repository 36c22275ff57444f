package rank

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"neuralmind/schema/record"
)

// neighbours is how many files on each side lend their vector points to one that has none.
const neighbours = 2

const (
	mostWords   = 0.5
	yieldMargin = 0.1
	// busyTest is how often a test must have changed for a task to be expected to change it too.
	busyTest = 0.5
)

// scored is a hit with its points, by where they come from.
type scored struct {
	record.Hit
	words, vectors, span float64
	embedded             bool
	// vouched is set by a signal of the user's own.
	vouched bool
	total   float64
}

func (s *scored) exact() bool { return s.Signals[record.SignalExact] > 0 }

// order returns the hits best first, with their scores and points.
func order(hits []record.Hit, weights Weights, spread float64) []record.Hit {
	var all []*scored
	for _, hit := range merge(hits) {
		all = append(all, weigh(hit, weights))
	}
	files := byFile(all)
	lendVectors(files)
	for _, file := range files {
		placeInFile(file, spread)
	}
	yieldToCode(all)
	slices.SortFunc(all, func(a, b *scored) int {
		return cmp.Or(cmp.Compare(tier(b), tier(a)), cmp.Compare(b.total, a.total), inSourceOrder(a, b))
	})
	ranked, ceiling := make([]record.Hit, len(all)), weights.ceiling()
	for _, s := range all {
		ceiling = max(ceiling, s.total)
	}
	for i, s := range all {
		score := max(0, s.total/ceiling)
		if tier(all[0]) > 0 {
			score = (score + float64(tier(s))) / float64(tier(all[0])+1)
		}
		s.Score = round(score)
		ranked[i] = s.Hit
	}
	return ranked
}

// tier puts the definitions of an exact name first, then its declarations, then the rest.
func tier(s *scored) int {
	switch {
	case !s.exact():
		return 0
	case s.Signals["span_declaration"] > 0:
		return 1
	}
	return 2
}

func inSourceOrder(a, b *scored) int {
	return cmp.Or(strings.Compare(a.Path, b.Path), a.Lines.First()-b.Lines.First(), strings.Compare(a.ID, b.ID))
}

// merge joins hits for the same node, keeping each signal's strongest value.
func merge(hits []record.Hit) []record.Hit {
	type node struct{ path, id string }
	var merged []record.Hit
	seen := map[node]int{}
	for _, hit := range hits {
		i, repeated := seen[node{hit.Path, hit.ID}]
		if !repeated {
			seen[node{hit.Path, hit.ID}], i = len(merged), len(merged)
			merged = append(merged, hit)
			merged[i].Signals = record.Signals{}
		}
		for name, value := range hit.Signals {
			if old, ok := merged[i].Signals[name]; !ok || value > old {
				merged[i].Signals[name] = value
			}
		}
	}
	return merged
}

func weigh(hit record.Hit, weights Weights) *scored {
	s := &scored{Hit: hit}
	s.Points = map[string]float64{}
	for _, name := range sortedKeys(hit.Signals) {
		weight, known := weights.of(name)
		points := hit.Signals[name] * weight
		switch {
		case strings.HasPrefix(name, spanPrefix):
			s.span += points
		case strings.HasPrefix(name, vectorPrefix):
			s.vectors += points
		default:
			s.words += points
		}
		if !known && points > 0 && !strings.HasPrefix(name, vectorPrefix) {
			s.vouched = true
		}
		if points != 0 {
			s.Points[name] = round(points)
		}
	}
	needed := record.SignalCard
	if _, ok := weights[record.SignalVectorBest]; ok {
		needed = record.SignalVectorBest
	}
	_, s.embedded = hit.Signals[needed]
	return s
}

// byFile groups hits by file, best span first, and orders the files by their word points.
func byFile(all []*scored) [][]*scored {
	groups := map[string][]*scored{}
	for _, s := range all {
		groups[s.Path] = append(groups[s.Path], s)
	}
	var files [][]*scored
	for _, file := range groups {
		slices.SortFunc(file, func(a, b *scored) int {
			return cmp.Or(tier(b)-tier(a), cmp.Compare(b.span, a.span), inSourceOrder(a, b))
		})
		files = append(files, file)
	}
	slices.SortFunc(files, func(a, b []*scored) int {
		return cmp.Or(cmp.Compare(b[0].words, a[0].words), inSourceOrder(a[0], b[0]))
	})
	return files
}

// lendVectors gives a file that is not embedded yet the vector points of those
// that match the words about as well, so that it neither gains nor loses by it.
func lendVectors(files [][]*scored) {
	var embedded []float64
	places := make([]int, len(files))
	for i, file := range files {
		if places[i] = len(embedded); file[0].embedded {
			embedded = append(embedded, file[0].vectors)
		}
	}
	for i, file := range files {
		near := embedded[max(0, places[i]-neighbours):min(len(embedded), places[i]+neighbours)]
		if file[0].embedded || len(near) == 0 {
			continue
		}
		sum := 0.0
		for _, points := range near {
			sum += points
		}
		for _, s := range file {
			estimate := sum / float64(len(near))
			s.Points["vector_estimate"], s.vectors = round(estimate-s.vectors), estimate
		}
	}
}

// placeInFile gives a file's best hit the file's points, and each further one less.
func placeInFile(file []*scored, spread float64) {
	for i, s := range file {
		behind := max(0, file[0].span-s.span) + spread*float64(i)
		// A test inside a source file is no better an answer than one in a test file.
		s.total = s.words + s.vectors - behind + file[0].Points["span_test"]
		if behind > 0 {
			s.Points["later_in_file"] = round(-behind)
		}
	}
}

// yieldToCode keeps tests that were not asked for behind the best code that has most of the
// question's words. Tests repeat a question in their names and paths, beyond any fixed penalty.
func yieldToCode(all []*scored) {
	best := math.Inf(-1)
	for _, s := range all {
		if s.FileKind == record.FileCode && s.Role == "" && s.Signals["words_found"] >= mostWords && s.Signals["rejected"] == 0 {
			best = max(best, s.total)
		}
	}
	var lead float64
	var tests []*scored
	for _, s := range all {
		if s.Signals["test"] > 0 && s.Signals[record.SignalNamed] == 0 && s.Signals[record.SignalBusyTest] < busyTest && !s.vouched && s.total >= best && !math.IsInf(best, -1) {
			tests, lead = append(tests, s), max(lead, s.total-best+yieldMargin)
		}
	}
	for _, s := range tests {
		s.total, s.Points["yields_to_code"] = s.total-lead, round(-lead)
	}
}

func sortedKeys(m map[string]float64) []string { return slices.Sorted(maps.Keys(m)) }

func round(x float64) float64 { return math.Round(x*1000) / 1000 }
