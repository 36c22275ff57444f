package feed

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
)

func prepared(t *testing.T) (project.Project, *Tail) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	p := project.Project{Root: t.TempDir()}
	tail := NewTail(p)
	t.Cleanup(tail.Close)
	expect(t, tail, "")
	if err := p.Prepare(); err != nil {
		t.Fatal(err)
	}
	return p, tail
}

func expect(t *testing.T, tail *Tail, want string) {
	t.Helper()
	got := ""
	activities, err := tail.Next()
	for _, a := range activities {
		got += a.ID
	}
	if err != nil || got != want {
		t.Fatalf("got %q, %v; want %q", got, err, want)
	}
}

func TestRacingWritersAreEachSeenOnceAcrossRotations(t *testing.T) {
	const rounds, writers, each = 10, 4, 100
	p, tail := prepared(t)
	seen := map[string]int{}
	look := func() {
		activities, err := tail.Next()
		if err != nil {
			t.Fatal(err)
		}
		for _, a := range activities {
			seen[a.ID]++
		}
	}
	for round := range rounds {
		var writing sync.WaitGroup
		for writer := range writers {
			writing.Go(func() {
				for i := range each {
					Tell(p, record.Activity{ID: fmt.Sprint(round, writer, i), Text: strings.Repeat("x", 999)})
				}
			})
		}
		for range each {
			look()
		}
		writing.Wait()
	}
	look()
	for id, count := range seen {
		if count != 1 {
			t.Errorf("%s was seen %d times", id, count)
		}
	}
	// Two full files hold half of all, and each may gain a round while its renaming waits.
	if kept, _ := NewTail(p).Next(); len(seen) != rounds*writers*each || len(kept) == 0 || len(kept) > len(seen)*3/4 {
		t.Errorf("%d were seen, and %d are kept", len(seen), len(kept))
	}
}

func TestALineWaitsForItsEndAndALateWriterIsHeard(t *testing.T) {
	p, tail := prepared(t)
	line := func(id string) string { return `{"id":"` + id + `","time":"2026-03-01T09:00:00.000Z"}` + "\n" }
	safefile.Append(location(p), []byte("junk\n"+line("a")[:9]))
	expect(t, tail, "")
	safefile.Append(location(p), []byte(line("a")[9:]))
	expect(t, tail, "a")
	os.Rename(location(p), location(p)+olderSuffix)
	Tell(p, record.Activity{ID: "b"})
	expect(t, tail, "b")
	safefile.Append(location(p)+olderSuffix, []byte(line("c")))
	expect(t, tail, "c")
	if err := Clear(p); err != nil {
		t.Fatal(err)
	}
	Tell(p, record.Activity{ID: "d"}, record.Activity{ID: "d"})
	expect(t, tail, "d")
}
