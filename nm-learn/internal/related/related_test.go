package related

import (
	"database/sql"
	"slices"
	"testing"

	"neuralmind/nm-learn/internal/history"
	"neuralmind/nm-learn/internal/memory"
	"neuralmind/nm-learn/internal/synapse"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

func TestRecentAndSmallCommitsCountMost(t *testing.T) {
	const changed, recent, old, crowded, filler = 0, 1, 2, 3, 4
	h := &history.History{Paths: []string{"changed", "recent", "old", "crowded", "filler"}, Commits: slices.Concat(
		[]history.Commit{{Size: 15, Files: []uint32{changed, crowded}}, {Size: 2, Files: []uint32{changed, recent}}},
		slices.Repeat([]history.Commit{{Size: 1, Files: []uint32{filler}}}, 900),
		[]history.Commit{{Size: 2, Files: []uint32{changed, old}}},
	)}
	hits := fromCommits(h, []record.Change{{Path: "moved", OldPath: "changed"}})
	var order []string
	for _, hit := range hits {
		if hit.Signals["together"] > 0 {
			order = append(order, hit.Path)
		}
	}
	if len(order) != 3 || order[0] != "recent" || hits[0].Reasons[0] != "changed with moved in 1 of 3 commits" {
		t.Errorf("got %q, the first because %q", order, hits[0].Reasons)
	}
}

func TestPastWorkOffersItsFiles(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	p := project.Project{Root: t.TempDir()}
	if err := p.Prepare(); err != nil {
		t.Fatal(err)
	}
	err := memory.Use(t.Context(), p, memory.Access{}, func(tx *sql.Tx) error {
		return synapse.In(tx).Reinforce(synapse.Edge, synapse.Personal, "shop/tax.py", "web/form.js", 0.3)
	})
	if err != nil {
		t.Fatal(err)
	}
	hits, err := fromWork(t.Context(), p, record.Stream{}, []record.Change{{Path: "shop/tax.py"}})
	if err != nil || len(hits) != 1 || hits[0].Path != "web/form.js" || hits[0].Signals["learned"] == 0 {
		t.Errorf("got %+v, %v", hits, err)
	}
}
