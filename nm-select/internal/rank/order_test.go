package rank

import (
	"strings"
	"testing"

	"neuralmind/schema/record"
)

func hit(name string, signals record.Signals) record.Hit {
	path, _, _ := strings.Cut(name, ".")
	return record.Hit{Path: path, ID: name, Signals: signals}
}

func TestOrder(t *testing.T) {
	weights := Weights{"words": 4, "span_words": 2, "test": -3, "exact": 0, record.SignalVectorBest: 4}
	type s = record.Signals
	for _, c := range []struct {
		name   string
		spread float64
		hits   []record.Hit
		want   string
	}{
		{"an exact name beats any sum, and a definition its declaration", 1, []record.Hit{
			hit("a", s{"words": 1, "mine": 1}), hit("b", s{"exact": 1, "span_declaration": 1, "words": 1}), hit("c", s{"exact": 1, "test": 1}),
		}, "c b a"},
		{"span signals choose inside a file, not between files", 0, []record.Hit{
			hit("a.1", s{"words": 0.9}), hit("a.2", s{"words": 0.9, "span_words": 0.1}), hit("b", s{"words": 0.8, "span_words": 1}),
		}, "a.2 a.1 b"},
		{"spread makes room for other files", 2, []record.Hit{
			hit("a.1", s{"words": 1}), hit("a.2", s{"words": 1}), hit("b", s{"words": 0.6}),
		}, "a.1 b a.2"},
		{"a repeated hit adds a new signal", 1, []record.Hit{
			hit("a", s{"words": 0.6}), hit("b", s{"words": 0.5}), hit("b", s{"mine": 1}),
		}, "b a"},
		{"a file without vectors keeps its place", 1, []record.Hit{
			hit("a", s{"words": 1}), hit("b", s{"words": 0.7, "vector_best": 0.9}), hit("c", s{"words": 0.5, "vector_best": 0.9}), hit("d", s{"words": 0.1}),
		}, "a b c d"},
	} {
		var ids []string
		previous := 1.0
		for _, h := range order(c.hits, weights, c.spread) {
			if ids = append(ids, h.ID); h.Score > previous || h.Score < 0 {
				t.Errorf("%s: score %v after %v", c.name, h.Score, previous)
			}
			previous = h.Score
		}
		if got := strings.Join(ids, " "); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestTheProfileFollowsTheVectors(t *testing.T) {
	profiles, err := loadProfiles("")
	if err != nil {
		t.Fatal(err)
	}
	for _, signal := range []string{"name", record.SignalCard, record.SignalVectorBest} {
		weights := profiles.weightsFor([]record.Hit{hit("a", record.Signals{signal: 0})})
		_, chunks := weights[record.SignalVectorBest]
		if weights[signal] <= 0 || chunks != (signal == record.SignalVectorBest) {
			t.Errorf("%s: got %v", signal, weights)
		}
	}
}
