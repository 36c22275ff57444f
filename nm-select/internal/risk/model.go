package risk

import (
	_ "embed"
	"encoding/json"
	"slices"

	"neuralmind/schema/record"
)

// model is a logistic regression: the points of a file's signals, plus Bias, are its log odds.
type model struct {
	Bias    float64
	Weights map[string]float64
	// floor is the likelihood below which a file is not worth a look.
	floor float64
}

// chosen holds the weights that a replay of commits cannot teach: it names whole
// files, has no agents in it, and asks only for source.
var chosen = map[string]float64{
	"affected": 3, "left_behind": 5, "lost_name": 3, "learned": 3,
	"document": -1.5, "data": -1.5, "example": 0, "generated": -1, "vendored": -2,
}

// fitted is written by "make fit".
//
//go:embed models.json
var fitted []byte

// modelFor lets the graph count for more where there is no history to consult.
func modelFor(hits []record.Hit) (model, error) {
	var models struct{ History, Graph model }
	err := json.Unmarshal(fitted, &models)
	models.History.floor, models.Graph.floor = 0.02, 0.01
	if slices.ContainsFunc(hits, func(hit record.Hit) bool { return hit.Signals[record.SignalLately] > 0 }) {
		return models.History, err
	}
	return models.Graph, err
}

// weight gives a signal that it has never heard of one point, so that a new stage works at once.
func (m model) weight(signal string) float64 {
	if weight, ok := m.Weights[signal]; ok {
		return weight
	}
	if weight, ok := chosen[signal]; ok {
		return weight
	}
	return 1
}
