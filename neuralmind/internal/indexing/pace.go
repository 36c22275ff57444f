package indexing

import (
	"context"
	"os"
	"path/filepath"
	"time"

	"neuralmind/schema/safefile"
)

const (
	// sweepLock is held by the detached sweep that runs. Its time says when the next may start.
	sweepLock = "sweep.lock"
	// nextSweepLock is held by the one that waits, which serves every read made meanwhile.
	nextSweepLock = "next-sweep.lock"

	// After a sweep comes a rest of restFactor times its length, up to longestRest.
	restFactor  = 9
	longestRest = 15 * time.Second
)

// paced sweeps once the last sweep and its rest are over, unless another process is waiting to.
// A sweep is put off and never dropped, so one starts after every call.
func paced(ctx context.Context, dir string, sweep func() error) error {
	leaveQueue, first, err := safefile.TryLock(filepath.Join(dir, nextSweepLock))
	if !first {
		return err
	}
	lock := filepath.Join(dir, sweepLock)
	unlock, err := safefile.Lock(ctx, lock)
	if err != nil {
		leaveQueue()
		return err
	}
	defer unlock()
	if info, err := os.Lstat(lock); err == nil {
		select {
		case <-time.After(min(time.Until(info.ModTime()), longestRest)):
		case <-ctx.Done():
		}
	}
	leaveQueue()
	started := time.Now()
	err = sweep()
	due := time.Now().Add(min(restFactor*time.Since(started), longestRest))
	_ = os.Chtimes(lock, due, due) // without it, the next sweep only comes sooner
	return err
}
