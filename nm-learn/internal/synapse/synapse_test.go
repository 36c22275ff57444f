package synapse

import (
	"database/sql"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"

	"neuralmind/nm-learn/internal/memory"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

const day = 24 * time.Hour

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func withStore(t *testing.T, test func(s Store)) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	p := must(project.Find(t.TempDir()))
	check(p.Prepare())
	check(memory.Use(t.Context(), p, memory.Access{}, func(tx *sql.Tx) error { test(In(tx)); return nil }))
}

func TestHowLongAnEdgeLastsDependsOnItsUse(t *testing.T) {
	for name, c := range map[string]struct {
		uses, apart, idle int
		holds             func(l Link, kept bool) bool
	}{
		"daily":         {10, 1, 14, func(l Link, kept bool) bool { return kept && l.HalfLife > 60 && l.Weight > 0.8 }},
		"weekly":        {6, 7, 365, func(l Link, kept bool) bool { return kept && l.LongTerm() && l.Weight == LongTermFloor }},
		"monthly":       {3, 30, 60, func(l Link, kept bool) bool { return kept && l.HalfLife < 15 }},
		"monthly, left": {3, 30, 150, func(_ Link, kept bool) bool { return !kept }},
	} {
		withStore(t, func(s Store) {
			for range c.uses {
				s.Now = s.Now.Add(time.Duration(c.apart) * day)
				check(s.Reinforce(Edge, Personal, "b.py", "a.py", 0.3))
			}
			s.Now = s.Now.Add(time.Duration(c.idle) * day)
			if link := must(s.List(Edge, Personal))[0]; !c.holds(link, must(s.Decay()).Edges == 0) {
				t.Errorf("%s: %+v", name, link)
			}
		})
	}
}

func TestNamespacesAreMergedByTheirShares(t *testing.T) {
	withStore(t, func(s Store) {
		for _, namespace := range []string{Personal, Shared, "branch:x", "branch:other"} {
			link := Link{Kind: Edge, Namespace: namespace, Source: "b_py__f_fn", Target: "a_py", Weight: 0.1, Count: 2}
			check(s.Merge(link, link))
		}
		check(s.Name("b.py"))
		got := must(s.Neighbours(Edge, Merged("branch:x"), "a.py"))
		if len(got) != 1 || got[0].Path != "b.py" || got[0].Count != 6 || math.Abs(got[0].Weight-0.23) > 1e-6 {
			t.Errorf("got %+v", got)
		}
		if held := must(s.Reset(Shared)); held.Edges != 1 || must(s.Count("")).Edges != 3 {
			t.Errorf("reset removed %+v", held)
		}
	})
}

func TestActivationSpreadsAndHubsAreDamped(t *testing.T) {
	withStore(t, func(s Store) {
		for _, pair := range [][2]string{{"a", "hub"}, {"a", "near"}, {"near", "far"}} {
			check(s.Reinforce(Edge, Personal, pair[0], pair[1], 1))
		}
		for i := range 4*hubDegree - 1 {
			check(s.Reinforce(Edge, Personal, "hub", fmt.Sprint("other", i), 1))
		}
		got := must(s.Spread(Only(Personal), map[string]float64{"a": 1}, 2))
		for i, want := range []Neighbour{{"near", "near", 1, 1, "a"}, {"far", "far", hopShare, 1, "near"}, {"hub", "hub", 0.5, 1, "a"}} {
			if got[i].File != want.File || got[i].From != want.From || math.Abs(got[i].Weight-want.Weight) > 1e-6 {
				t.Errorf("place %d is %+v, not %+v", i, got[i], want)
			}
		}
	})
}

func TestTheActiveNamespace(t *testing.T) {
	root := t.TempDir()
	write := func(path, text string) {
		check(os.MkdirAll(filepath.Dir(filepath.Join(root, path)), 0o700))
		check(os.WriteFile(filepath.Join(root, path), []byte(text), 0o600))
	}
	expect := func(want string) {
		t.Helper()
		if got := Active(must(project.Find(root)), record.Stream{}); got != want {
			t.Errorf("got %s, not %s", got, want)
		}
	}
	t.Setenv("NEURALMIND_NAMESPACE", "")
	write(".git/HEAD", "ref: refs/heads/trunk\n")
	expect(Personal)
	write(".git/refs/heads/master", "1234\n")
	expect("branch:trunk")
	write(".git/refs/remotes/origin/HEAD", "ref: refs/remotes/origin/trunk\n")
	expect(Personal)
	write("neuralmind-backend.yaml", "\ufeffmemory_namespace: mine\r\n")
	expect("mine")
	t.Setenv("NEURALMIND_NAMESPACE", Ephemeral)
	expect(Ephemeral)
}
