package rank

import (
	"testing"

	"neuralmind/schema/record"
)

func TestSymbolWeightsFollowTheVectors(t *testing.T) {
	words, vectors := spanWeights(nil), spanWeights([]record.Hit{{Signals: record.Signals{record.SignalVectorBest: 1}}})
	if words["span_words"] <= 0 || words["span_vector"] != 0 || vectors["span_vector"] <= 0 {
		t.Errorf("got %v and %v", words, vectors)
	}
}
