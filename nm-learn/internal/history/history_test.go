package history

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"neuralmind/schema/record"
)

func learned(newestFirst ...record.Commit) *History {
	l := newLearner()
	for _, commit := range newestFirst {
		commit.Size = len(commit.Files)
		l.add(commit)
	}
	return &l.History
}

func changing(subject string, files ...record.CommitFile) record.Commit {
	return record.Commit{Subject: subject, Files: files}
}

type file = record.CommitFile

func TestANameThatWasReusedKeepsItsHistoriesApart(t *testing.T) {
	h := learned(
		changing("new start", file{Path: "a"}),
		changing("move", file{Path: "b", From: "a"}),
		changing("walrus", file{Path: "a"}, file{Path: "c"}),
	)
	if got := h.Partners("c"); !slices.Equal(got, []Partner{{"b", 1, 1}}) {
		t.Errorf("the partners of c are %v", got)
	}
}

// Whatever was added and renamed, learning in two steps equals learning in one.
func TestLearningInStepsEqualsLearningAtOnce(t *testing.T) {
	for seed := range uint64(200) {
		random, exists := rand.New(rand.NewPCG(seed, 0)), map[string]bool{}
		var commits []record.Commit
		for i := range 30 {
			from, to := fmt.Sprint(random.IntN(6)), fmt.Sprint(random.IntN(6))
			change := file{Path: to}
			if exists[from] && !exists[to] {
				change.From, exists[from] = from, false
			}
			exists[to] = true
			commits = append(commits, changing(fmt.Sprint("step ", i), change))
		}
		slices.Reverse(commits)
		split := random.IntN(len(commits))
		l := newLearner()
		for _, commit := range commits[:split] {
			commit.Size = 1
			l.add(commit)
		}
		if l.addEarlier(learned(commits[split:]...)); !reflect.DeepEqual(&l.History, learned(commits...)) {
			t.Fatalf("seed %d: %v, and at once %v", seed, l.History, learned(commits...))
		}
	}
}

func TestTask(t *testing.T) {
	h := learned(slices.Repeat([]record.Commit{changing("Behebe den Fehler", file{Path: "a"})}, 5)...)
	for text, want := range map[string]bool{
		"fix the rounding": true, "Could you please add a retry?": true, "behebe die Rundung": true, "feat(tax): round once": true,
		"How do I add a retry?": false, "radix tree matching": false, "timer implementation and heap": false, "update": false,
		"ValueError: no such option": false, "Fehler beim Runden": false, "": false,
	} {
		if got := h.IsTask(text); got != want {
			t.Errorf("%q: %v, want %v", text, got, want)
		}
	}
}
