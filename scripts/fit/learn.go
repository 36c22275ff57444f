package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"neuralmind/scripts/internal/suite"
)

const (
	steps    = 120
	stepSize = 1.0
	momentum = 0.9
)

// learner says what weights may be.
type learner struct {
	// shrinkage pulls weights toward prior, because a few hundred questions cannot tell correlated signals apart.
	prior, shrinkage float64
	least            float64
}

// evidence fits signals that each speak for a file.
var evidence = learner{prior: 0.8, shrinkage: 0.01}

// problem is a sample as numbers.
type problem struct {
	features [][]float64
	offsets  []float64
	// targets share a total of 1 among the right files.
	targets []float64
}

func newProblem(s sample, signals []string) (problem, bool) {
	var p problem
	total := 0.0
	for _, file := range s.files {
		features := make([]float64, len(signals))
		for i, name := range signals {
			features[i] = file.signals[name]
		}
		isFile := func(t suite.Target) bool { return t.Path == file.path }
		target := 0.0
		switch {
		case slices.ContainsFunc(s.Gold, isFile):
			target = 1
		case slices.ContainsFunc(s.Also, isFile):
			target = 0.5
		}
		p.features, p.offsets, p.targets = append(p.features, features), append(p.offsets, file.offset), append(p.targets, target)
		total += target
	}
	for i := range p.targets {
		p.targets[i] /= total
	}
	return p, total > 0
}

// addGradient adds that of the softmax loss over the problem's files.
func (p problem) addGradient(w, gradient []float64) {
	odds, total := make([]float64, len(p.features)), 0.0
	for i, features := range p.features {
		odds[i] = math.Exp(p.offsets[i] + dot(w, features))
		total += odds[i]
	}
	for i, features := range p.features {
		for j, x := range features {
			gradient[j] += (odds[i]/total - p.targets[i]) * x
		}
	}
}

// fit descends the loss.
func (l learner) fit(samples []sample, signals []string) weights {
	var problems []problem
	for _, s := range samples {
		if p, ok := newProblem(s, signals); ok {
			problems = append(problems, p)
		}
	}
	w, velocity := slices.Repeat([]float64{l.prior}, len(signals)), make([]float64, len(signals))
	for range steps {
		gradient := make([]float64, len(w))
		for _, p := range problems {
			p.addGradient(w, gradient)
		}
		for j := range w {
			velocity[j] = momentum*velocity[j] - stepSize*(gradient[j]/float64(len(problems))+l.shrinkage*(w[j]-l.prior))
			w[j] = max(l.least, w[j]+velocity[j])
		}
	}
	return named(signals, w)
}

func dot(a, b []float64) (sum float64) {
	for i, x := range a {
		sum += x * b[i]
	}
	return sum
}

func named(signals []string, w []float64) weights {
	fitted := weights{}
	for j, name := range signals {
		fitted[name] = math.Round(w[j]*100) / 100
	}
	return fitted
}

func (w weights) points(file candidate) float64 {
	sum := file.offset
	for name, weight := range w {
		sum += weight * file.signals[name]
	}
	return sum
}

func (w weights) rank(s sample) []string {
	scores := map[string]float64{}
	var paths []string
	for _, file := range s.files {
		scores[file.path] = w.points(file)
		paths = append(paths, file.path)
	}
	slices.SortStableFunc(paths, func(a, b string) int { return cmp.Compare(scores[b], scores[a]) })
	return paths[:min(len(paths), suite.Depth)]
}

// heldOut is NDCG@10 on semble's sets and MRR on the others, each a mean over questions.
type heldOut struct{ ndcg, mrr []float64 }

func (h heldOut) String() string {
	return strings.ReplaceAll(fmt.Sprintf("%.3f | %.3f", suite.Mean(h.ndcg), suite.Mean(h.mrr)), "NaN", "")
}

func (l learner) leaveOneOut(samples []sample, signals []string) heldOut {
	var result heldOut
	fits := map[string]weights{}
	for _, s := range samples {
		repository := s.set.Repository.GitHub
		if fits[repository] == nil {
			others := slices.DeleteFunc(slices.Clone(samples), func(o sample) bool { return o.set.Repository.GitHub == repository })
			fits[repository] = l.fit(others, signals)
		}
		if files := fits[repository].rank(s); s.set.Family == suite.Semble {
			result.ndcg = append(result.ndcg, s.FileNDCG(files))
		} else {
			result.mrr = append(result.mrr, s.ReciprocalRank(files))
		}
	}
	return result
}
