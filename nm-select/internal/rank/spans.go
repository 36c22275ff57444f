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

// pointed holds the weights of a pasted trace's frames and of a pasted message's
// string. They outweigh any words, and being rare do not count towards the ceiling.
var pointed = Weights{"traced": 20, "span_traced": 20, "quoted": 8, "span_quoted": 8}

// spanWeights returns the weights that choose among the symbols of one file.
func spanWeights(hits []record.Hit) Weights {
	var profiles struct{ Words, Vectors Weights }
	_ = json.Unmarshal(fittedSpans, &profiles) // a test reads it
	if slices.ContainsFunc(hits, func(hit record.Hit) bool { return hit.Signals[record.SignalVectorBest] > 0 }) {
		return profiles.Vectors
	}
	return profiles.Words
}
