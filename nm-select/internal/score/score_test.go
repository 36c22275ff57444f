package score

import (
	"math"
	"strings"
	"testing"

	"neuralmind/schema/record"
)

func TestMcNemar(t *testing.T) {
	for _, c := range []struct {
		wins, losses int
		want         float64
	}{{0, 0, 1}, {3, 3, 1}, {6, 0, 2.0 / 64}, {1, 9, 22.0 / 1024}, {1000, 1000, 1}} {
		if got := mcNemar(c.wins, c.losses); math.Abs(got-c.want) > 1e-9 {
			t.Errorf("%d to %d: p = %v, want %v", c.wins, c.losses, got, c.want)
		}
	}
}

func TestOnlySourceFromAGoldFileSaves(t *testing.T) {
	a := answer{
		trial:   record.Trial{Gold: []string{"b.go", "z.go"}},
		hits:    []record.Hit{{Path: "a.go", Shown: record.ShownSource}, {Path: "a.go"}, {Path: "b.go", Shown: record.ShownSignature}},
		context: record.Context{Tokens: 100},
		grepped: record.Grepped{Read: []record.Reading{{Text: strings.Repeat("some words ", 500)}}},
	}
	listed := a.score(10)
	if listed.Rank != 2 || listed.Saved != -100 || listed.Recall["3"] != 0.5 || listed.NDCG["3"] != 0.3869 || listed.HitRate["1"] != 0 {
		t.Errorf("with the gold file only listed: %+v", listed)
	}
	if m := mean([]record.Scored{listed}); m.GrepRatio >= 1 || m.MRR != 0.5 {
		t.Errorf("mean: %+v", m)
	}
	if rank := a.score(1).Rank; rank != 0 {
		t.Errorf("rank %d is beyond the depth", rank)
	}
	a.hits[2].Shown = record.ShownSource
	if shown := a.score(10); shown.GrepTokens < 900 || shown.Saved != shown.GrepTokens-100 {
		t.Errorf("with its source shown: %+v", shown)
	}
}

func TestRunsAreComparedOnSharedQuestions(t *testing.T) {
	ranked := func(id string, rank int) record.Scored { return record.Scored{Trial: record.Trial{ID: id}, Rank: rank} }
	c := compare(
		[]record.Scored{ranked("won", 0), ranked("lost", 5), ranked("up", 2), ranked("gone", 1)},
		[]record.Scored{ranked("won", 1), ranked("lost", 6), ranked("up", 1), ranked("new", 0), ranked("newer", 0)},
	)
	if got := [...]int{c.Better, c.Worse, c.Wins, c.Losses, c.Added, c.Dropped}; got != [...]int{2, 1, 1, 1, 2, 1} || c.Control.MRR != 0.2333 || c.Current.Found != 1 {
		t.Errorf("%+v", c)
	}
}
