package linktable

import (
	"bytes"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"neuralmind/nm-graph/internal/facts"
)

func TestStoredPostingsFindWhatWasPosted(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const marks = 20 * listsPerRun
	entries, want := make([]*Entry, 50), make([][]int, marks+1)
	for slot := range entries {
		entries[slot] = new(Entry)
		for mark := 1; mark < marks; mark++ {
			if random.IntN(30) == 0 {
				entries[slot].uses, want[mark] = append(entries[slot].uses, fingerprint(mark)), append(want[mark], slot)
			}
		}
	}
	data := newPostings(entries, func(e *Entry) []fingerprint { return e.uses })
	stored := storedPostings{SectionReader: io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))}
	for mark, slots := range want {
		if got, err := stored.search(facts.Key(mark) << 32); err != nil || !slices.Equal(got, slots) {
			t.Fatalf("fingerprint %d: got %v, %v; want %v", mark, got, err, slots)
		}
	}
	cut := storedPostings{SectionReader: io.NewSectionReader(bytes.NewReader(data[:len(data)-1]), 0, int64(len(data)))}
	if _, err := cut.search(marks << 32); err == nil {
		t.Error("a file that was cut short was searched without an error")
	}
}
