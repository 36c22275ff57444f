package segment

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestKeysAreSortedWhateverTheyShare(t *testing.T) {
	random, w := rand.New(rand.NewPCG(1, 2)), NewBuilder().keys
	pieces := []string{"a", "\x00", "\xff", "register", "reg", strings.Repeat("long", 1100)}
	for range 2000 {
		var key string
		for range random.IntN(6) {
			key += pieces[random.IntN(len(pieces))]
		}
		w.list(FieldExact, key).add(1, 1)
	}
	lists, _ := w.sorted()
	for i, want := range slices.Sorted(maps.Keys(w.lists)) {
		if lists[i].key != want {
			t.Fatalf("key %d is %.40q, want %.40q", i, lists[i].key, want)
		}
	}
}
