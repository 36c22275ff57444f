package rank

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"strings"

	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

// Weights give the points that each signal is worth at full strength.
type Weights map[string]float64

// Profiles are the weights for each stage of embedding.
type Profiles struct {
	Words  Weights `json:"words"`
	Cards  Weights `json:"cards"`
	Chunks Weights `json:"chunks"`
	// Task adds to any of them, as far as the question is an order to change something.
	Task Weights `json:"task"`
}

// fitted is written by "make fit".
//
//go:embed weights.json
var fitted []byte

// chosen holds the weights that benchmarks cannot teach. Their answers are
// always code, so a fit would bury documents even when one is the answer, and
// few of their questions name a symbol or quote one.
var chosen = Weights{
	"test": -3.3, "example": -2.5, "generated": -2, "vendored": -2, "document": -0.5, "data": -1, "wanted": 1.5,
	"usage": 2, "other_platform": -1.2, "history_partner": 0.3,

	"span_phrase": 2.5, record.SignalNamed: 2.5, "span_declaration": -2, "span_test": -2.5,

	record.SignalUnpreferred: -6,

	record.SignalExact: 0, // a tier of its own, above any sum of points

	// These only steer other points.
	record.SignalTask: 0, "words_found": 0,
}

// remembered holds the weights of what past work says. Few hits have these
// signals, so they do not count towards the ceiling.
var remembered = Weights{"worked_on": 10, "recalled": 2, "works_with": 0.6, "rejected": -7, "span_worked_on": 7}

const (
	spanPrefix    = "span_"
	historyPrefix = "history_"
	vectorPrefix  = "vector_"
)

func loadProfiles(path string) (Profiles, error) {
	var profiles Profiles
	data := fitted
	if path != "" {
		var err error
		if data, err = os.ReadFile(path); err != nil {
			return profiles, err
		}
	}
	if err := json.Unmarshal([]byte(settings.Text(data)), &profiles); err != nil {
		return profiles, fmt.Errorf(`%s: %w; expected {"words": {SIGNAL: WEIGHT}, "cards": {...}, "chunks": {...}}`, path, err)
	}
	return profiles, nil
}

// weightsFor picks the profile that matches the vectors behind the hits.
func (p Profiles) weightsFor(hits []record.Hit) Weights {
	profile := p.Words
	for _, hit := range hits {
		if _, ok := hit.Signals[record.SignalVectorBest]; ok {
			profile = p.Chunks
			break
		}
		if _, ok := hit.Signals[record.SignalCard]; ok {
			profile = p.Cards
		}
	}
	weights := maps.Clone(chosen)
	maps.Copy(weights, spanWeights(hits))
	maps.Copy(weights, profile)
	task := 0.0
	for _, hit := range hits {
		task = max(task, hit.Signals[record.SignalTask])
	}
	for name, change := range p.Task {
		weights[name] += task * change
	}
	return weights
}

// of gives a signal that it has never heard of one point, so that a new stage works at once.
func (w Weights) of(signal string) float64 {
	if weight, ok := w[signal]; ok {
		return weight
	}
	return cmp.Or(remembered[signal], pointed[signal], 1)
}

// ceiling is the points of a file that is best at everything.
func (w Weights) ceiling() float64 {
	sum := 0.0
	for _, name := range sortedKeys(w) {
		if !strings.HasPrefix(name, spanPrefix) && !strings.HasPrefix(name, historyPrefix) {
			sum += max(0, w[name])
		}
	}
	return max(sum, 1)
}
