package indexing

import (
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"
)

func TestSweepsArePutOffAndNeverDropped(t *testing.T) {
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		lock, begin := filepath.Join(dir, sweepLock), time.Now()
		if err := os.WriteFile(lock, nil, 0o600); err != nil {
			t.Fatal(err)
		}
		if err := os.Chtimes(lock, begin, begin); err != nil {
			t.Fatal(err)
		}
		starts := make(chan time.Duration, 10)
		// The second read comes during the first sweep, and the next two during the rest after it.
		for range 4 {
			go func() {
				err := paced(t.Context(), dir, func() error {
					starts <- time.Since(begin)
					time.Sleep(time.Second)
					return nil
				})
				if err != nil {
					t.Error(err)
				}
			}()
			time.Sleep(700 * time.Millisecond)
		}
		time.Sleep(time.Minute)
		if len(starts) != 2 {
			t.Fatalf("%d sweeps ran, want 2", len(starts))
		}
		if first, second := <-starts, <-starts; first != 0 || second != (1+restFactor)*time.Second {
			t.Errorf("the sweeps started at %v and %v", first, second)
		}
	})
}
