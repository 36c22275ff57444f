package share

import (
	"bytes"
	"testing"

	"neuralmind/nm-learn/internal/bundle"
	"neuralmind/nm-learn/internal/synapse"
	"neuralmind/schema/project"
)

func TestDecayAloneChangesNoByte(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	r := request{names: newNames(project.Project{Root: t.TempDir()}), ctx: t.Context()}
	err := r.update(func(store synapse.Store) error {
		if err := store.Reinforce(synapse.Edge, synapse.Personal, "a.py", "b.py", 0.6); err != nil {
			return err
		}
		b := bundle.New(synapse.Shared)
		_, err := r.contribute(store, b, nil)
		first := b.Encode()
		store.Now = store.Now.AddDate(0, 2, 0)
		if _, err := r.contribute(store, b, nil); err != nil || len(b.Synapses) != 1 || !bytes.Equal(b.Encode(), first) {
			t.Errorf("%s became %s (%v)", first, b.Encode(), err)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestWhatIsAdmitted(t *testing.T) {
	n := newNames(project.Project{Root: "/home/you/shop"})
	for _, file := range []string{"README.md", "src/a.py", "src/b.py", "query.py"} {
		n.add(file, synapse.FileID(file))
	}
	refused := [2]string{}
	for given, want := range map[[2]string][2]string{
		{"/home/you/shop/new.py", "./src/a.py"}:      {"new.py", "src/a.py"},
		{"/srv/ci/src/a.py", "/srv/ci/src/b.py"}:     {"src/a.py", "src/b.py"},
		{`C:\code\src\a.py`, `C:\code\README.md`}:    {"src/a.py", "README.md"},
		{"query_py", "query_gone_py__f_fn"}:          {"query_py", "query_gone_py__f_fn"},
		{"/srv/ci/src/a.py", "/srv/other/README.md"}: refused,
		{"src/a.py", "src/../../secret"}:             refused,
		{"src/a.py", `..\secret`}:                    refused,
		{"src/a.py", "~/.ssh/config"}:                refused,
		{"src_a_py", "query:password"}:               refused,
		{"src_a_py", "query_password"}:               refused,
		{"src_a_py", ""}:                             refused,
	} {
		got, ok := n.admit(synapse.Transition, bundle.Pair{Source: given[0], Target: given[1]})
		if ok != (want != refused) || ok && [2]string{got.Source, got.Target} != want {
			t.Errorf("%q gave %q, %v", given, got, ok)
		}
	}
}
