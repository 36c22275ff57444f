package legacy

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"neuralmind/nm-learn/internal/synapse"
)

// The Python NeuralMind wrote the files in testdata; make.py there says how.

func edgeIn(t *testing.T, file, namespace string) synapse.Link {
	t.Helper()
	old, err := Read(t.Context(), filepath.Join("testdata", file))
	i := slices.IndexFunc(old.Links, func(l synapse.Link) bool { return l.Namespace == namespace })
	if err != nil || i < 0 {
		t.Fatalf("%s has nothing in %s: %v", file, namespace, err)
	}
	return old.Links[i]
}

func TestAWeightIsNotDecayedTwice(t *testing.T) {
	l := edgeIn(t, "synapses.db", "aged")
	if idle := l.Weighed.Sub(l.Used).Hours() / 24; math.Round(idle) != 30 || l.Weight > 0.15 || math.Round(l.HalfLife) != 19 {
		t.Errorf("an edge that was decayed after 30 idle days is %+v", l)
	}
}

func TestRowsInTheLogAreRead(t *testing.T) {
	if l := edgeIn(t, "synapses.db", "branch:login"); l.Target != "shop_network_py" {
		t.Errorf("got %+v", l)
	}
}

func TestAFileWithoutNamespacesIsPersonal(t *testing.T) {
	if l := edgeIn(t, "v0.db", synapse.Personal); l.Count != 6 || l.Weight != 0.9 || !l.Weighed.Equal(l.Used) {
		t.Errorf("got %+v", l)
	}
}

func TestACutFileIsRefused(t *testing.T) {
	whole, _ := os.ReadFile("testdata/v0.db")
	path := filepath.Join(t.TempDir(), "synapses.db")
	if err := os.WriteFile(path, whole[:len(whole)/4], 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Read(t.Context(), path); err == nil || !strings.Contains(err.Error(), "malformed") {
		t.Errorf("got %v", err)
	}
}
