package linktable

import (
	"math/rand/v2"
	"slices"
	"testing"

	"neuralmind/nm-graph/internal/facts"
)

func TestPostingsFindWhatWasPosted(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, count := range []int{0, 1, listsPerRun, listsPerRun + 1, 500} {
		keys := []facts.Key{0, 1<<64 - 1}
		for range count {
			keys = append(keys, facts.Key(random.Uint64()))
		}
		slices.Sort(keys)
		entries, want, posted := make([]*Entry, count), map[facts.Key][]int{}, 0
		for slot := range entries {
			used := slices.DeleteFunc(slices.Clone(keys), func(facts.Key) bool { return random.IntN(count) > 1 })
			for _, key := range used {
				want[key] = append(want[key], slot)
			}
			entries[slot], posted = &Entry{uses: fingerprints(used)}, posted+len(used)
		}
		p := newPostings(entries, func(e *Entry) []fingerprint { return e.uses })
		for _, key := range keys {
			if got := p.search(key); !slices.Equal(got, want[key]) {
				t.Fatalf("%d entries: key %x has slots %v, want %v", count, key, got, want[key])
			}
		}
		for key, slot := range p.from(0) {
			if posted--; !slices.Contains(entries[slot].uses, key) {
				t.Fatalf("%d entries: slot %d never had %x", count, slot, key)
			}
		}
		if posted != 0 {
			t.Errorf("%d entries: %d postings were not listed", count, posted)
		}
	}
}
