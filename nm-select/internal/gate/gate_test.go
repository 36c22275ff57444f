package gate

import (
	"testing"

	"neuralmind/schema/record"
)

func TestJudge(t *testing.T) {
	words := record.Signals{"known": 1, "all_known": 1, "in_file": 1, "in_chunk": 0.9, "in_name": 0.5, "length": 0.4, "project_size": 0.5}
	vectors := record.Signals{"vector_best": 0.6, "vector_top": 0.55, "vector_file": 0.5, "vector_agreed": 0.7}
	for name, value := range words {
		vectors[name] = value
	}
	for _, c := range []struct {
		name     string
		text     string
		evidence record.Signals
		floor    float64
		want     bool
	}{
		{"good words", "retry limit", words, 0.9, true},
		{"good vectors", "retry limit", vectors, 0, true},
		{"below the user's floor", "retry limit", vectors, 0.7, false},
		{"chat that happens to match", "commit", vectors, 0, false},
		{"little in common", "blueberry pancakes", record.Signals{"known": 0.3, "length": 0.3, "vector_best": 0.15}, 0, false},
	} {
		if topic, err := (&command{MinSimilarity: c.floor}).judge(c.text, c.evidence); err != nil || topic.On != c.want {
			t.Errorf("%s: got %+v, %v", c.name, topic, err)
		}
	}
}
