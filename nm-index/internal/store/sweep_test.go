package store

import (
	"path/filepath"
	"testing"
	"time"

	"neuralmind/nm-index/internal/segment"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

func TestRetiredSegmentsLingerAMinute(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	p := project.Project{Root: t.TempDir()}
	for range 3 {
		update := NewUpdate(p)
		err := update.Replace(segment.Content{Head: segment.Head{File: record.File{Path: "a.py"}}})
		if err == nil {
			_, err = update.Commit(t.Context())
		}
		if update.Close(); err != nil {
			t.Fatal(err)
		}
	}
	current, err := readManifest(p, manifestPath(p))
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		later    time.Duration
		segments int
	}{{0, 3}, {2 * linger, 1}} {
		sweepIdle(p, current.BuiltAt.Add(step.later))
		if found, _ := filepath.Glob(filepath.Join(segmentDir(p), "*.seg")); len(found) != step.segments {
			t.Errorf("after %v: %d segments, want %d", step.later, len(found), step.segments)
		}
	}
	snapshot, err := Open(p)
	if err != nil {
		t.Fatal(err)
	}
	snapshot.Close()
}

func TestOnlyADeadWritersSegmentsAreSwept(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	p := project.Project{Root: t.TempDir()}
	living, dead := &staging{project: p}, &staging{project: p}
	for _, s := range []*staging{living, dead} {
		if _, err := s.write(segment.NewBuilder(), nil); err != nil {
			t.Fatal(err)
		}
		defer s.discard()
	}
	dead.unlock()
	sweepStaged(p, time.Now().Add(2*linger))
	for s, want := range map[*staging]int{living: 2, dead: 0} {
		if found, _ := filepath.Glob(s.path("*")); len(found) != want {
			t.Errorf("found %v, want %d files", found, want)
		}
	}
}
