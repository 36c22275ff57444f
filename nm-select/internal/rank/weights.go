package rank

import (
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
	weights := commonWeights()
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
func (w Weights) of(signal string) (weight float64, known bool) {
	if weight, ok := w[signal]; ok {
		return weight, true
	}
	if weight, ok := handSet[signal]; ok {
		return weight.points, true
	}
	return 1, false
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
