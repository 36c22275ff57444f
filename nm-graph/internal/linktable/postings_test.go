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

func TestManyPostingsAreSortedARangeAtATime(t *testing.T) {
	const each = sortedAtOnce / 2
	random, entries := rand.New(rand.NewPCG(3, 4)), make([]*Entry, 5)
	for slot := range entries {
		marks := make([]fingerprint, each)
		for i := range marks {
			marks[i] = fingerprint(i*(1<<32/each) + random.IntN(2))
		}
		marks[each-1] = 1<<32 - 1
		entries[slot] = &Entry{uses: marks}
	}
	total, last := 0, -1
	for some := range inOrder(entries, func(e *Entry) []fingerprint { return e.uses }) {
		if total += len(some); len(some) > sortedAtOnce {
			t.Errorf("%d postings were held at once", len(some))
		}
		for _, p := range some {
			rank := int(p.mark)*len(entries) + int(p.slot)
			if rank <= last {
				t.Fatalf("%v is out of order", p)
			}
			last = rank
		}
	}
	if total != each*len(entries) {
		t.Errorf("got %d postings, want %d", total, each*len(entries))
	}
}
