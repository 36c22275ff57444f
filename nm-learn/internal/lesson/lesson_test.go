package lesson

import (
	"database/sql"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"neuralmind/nm-learn/internal/memory"
	"neuralmind/nm-learn/internal/synapse"
	"neuralmind/schema/project"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// withFirstVersion runs a test on the memory that the first release wrote.
func withFirstVersion(t testing.TB, test func(project.Project, synapse.Store)) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	p, err := project.Find(t.TempDir())
	check(t, err)
	check(t, p.Prepare())
	data, err := os.ReadFile("../memory/testdata/version1.sqlite")
	check(t, err)
	check(t, os.WriteFile(memory.Path(p), data, 0o600))
	check(t, memory.Use(t.Context(), p, memory.Access{}, func(tx *sql.Tx) error { test(p, synapse.In(tx)); return nil }))
}

func TestEventsOfTheFirstVersionAreLearnedFromOnce(t *testing.T) {
	withFirstVersion(t, func(p project.Project, store synapse.Store) {
		_, err := store.Tx.Exec("UPDATE events SET branch = '', at = ? + id", store.Now.UnixMicro())
		check(t, err)
		_, err = Learn(store.Tx, p, time.Hour)
		check(t, err)
		behind, err := Behind(store.Tx)
		check(t, err)
		matches, err := Similar(store, synapse.Only(synapse.Personal), Wording{Terms: Terms("adding taxes to net amounts")})
		check(t, err)
		if behind || len(matches) != 1 || !slices.Equal(matches[0].Outcomes, []Outcome{{Path: "shop/tax.py", Kind: "edit"}}) {
			t.Errorf("behind: %v, matches: %+v", behind, matches)
		}
	})
}

func TestLikeness(t *testing.T) {
	wording := func(text, model string, vector ...float32) Wording {
		return Wording{Terms(text), model, Quantize(vector)}
	}
	const prompt = "please fix the rounding of invoice totals"
	for name, c := range map[string]struct {
		question Wording
		alike    bool
	}{
		"other forms of the words":     {wording("invoices are rounded wrongly", ""), true},
		"only routine words":           {wording("please fix the login page", ""), false},
		"one word":                     {wording("email an invoice", ""), false},
		"other words, the same sense":  {wording("bills are a cent off", "m", 0.9, 0.3), true},
		"a vector of another model":    {wording("bills are a cent off", "n", 0.9, 0.3), false},
		"the same words, other sense":  {wording("invoice totals", "m", 0, 1), false},
		"nothing but words that stop":  {wording("what is the", ""), false},
		"a vector that points nowhere": {wording("login page", "m", 0, 0), false},
	} {
		withFirstVersion(t, func(_ project.Project, store synapse.Store) {
			check(t, Teach(store.Tx, synapse.Personal, Cause{Text: prompt, Wording: wording(prompt, "m", 1, 0)}))
			if got, err := alike(store.Tx, c.question); err != nil || len(got) > 0 != c.alike {
				t.Errorf("%s: %+v, %v", name, got, err)
			}
		})
	}
}

// overfill teaches more lessons than are kept, and returns the wording of the last.
func overfill(t testing.TB, store synapse.Store) (last Wording) {
	random := rand.New(rand.NewPCG(1, 2))
	for n := range synapse.MaxLessons + 10 {
		cause, vector := Cause{Name: fmt.Sprint(n), At: store.Now.UnixMicro() + int64(n)}, make([]float32, 384)
		for i := range vector {
			vector[i] = float32(random.NormFloat64())
		}
		for range 10 {
			cause.Text += fmt.Sprint(random.IntN(3000), " ")
		}
		cause.Wording = Wording{Terms(cause.Text), "m", Quantize(vector)}
		check(t, Teach(store.Tx, synapse.Personal, cause, Outcome{Path: cause.Name, Kind: "edit"}))
		last = cause.Wording
	}
	return last
}

func TestTheOldestLessonsGoWhenTheStoreIsFull(t *testing.T) {
	withFirstVersion(t, func(_ project.Project, store synapse.Store) {
		last := overfill(t, store)
		pruned, err := store.Decay()
		check(t, err)
		matches, err := Similar(store, synapse.Only(synapse.Personal), last)
		if err != nil || pruned.Lessons != 10 || len(matches) != 1 {
			t.Errorf("pruned %+v, and found %d: %v", pruned, len(matches), err)
		}
	})
}

func BenchmarkSimilarInAFullStore(b *testing.B) {
	withFirstVersion(b, func(_ project.Project, store synapse.Store) {
		last := overfill(b, store)
		for b.Loop() {
			_, err := Similar(store, synapse.Only(synapse.Personal), last)
			check(b, err)
		}
	})
}
