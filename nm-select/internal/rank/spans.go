package rank

import (
	_ "embed"
	"encoding/json"
	"slices"

	"neuralmind/schema/record"
)

// fittedSpans is written by "make fit".
//
//go:embed spans.json
var fittedSpans []byte

// spanWeights returns the weights that choose among the symbols of one file.
func spanWeights(hits []record.Hit) Weights {
	var profiles struct{ Words, Vectors Weights }
	_ = json.Unmarshal(fittedSpans, &profiles) // a test reads it
	if slices.ContainsFunc(hits, func(hit record.Hit) bool { return hit.Signals[record.SignalVectorBest] > 0 }) {
		return profiles.Vectors
	}
	return profiles.Words
}
