package store

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"neuralmind/schema/project"
	"neuralmind/schema/safefile"
)

const (
	lockName = "lock"
	// linger is how long a replaced generation stays, for readers that started on it.
	linger = time.Minute
	// abandoned is the age at which another writer's unfinished files are taken for a dead one's.
	abandoned = 6 * time.Hour
)

// sweep deletes what no recent generation needs. The caller holds the lock.
// Whatever cannot be deleted now is tried again by the next sweep.
func sweep(p project.Project, current Manifest, now time.Time) {
	sweepStaged(p, now)
	p.ClearLitter(now)
	entries, _ := os.ReadDir(segmentDir(p))
	keep := map[string]bool{lockName: true}
	for _, generation := range recentGenerations(entries, current.Generation, now) {
		keep[filepath.Base(generationPath(p, generation))] = true
		manifest, err := readManifest(p, generationPath(p, generation))
		if errors.Is(err, ErrNoIndex) {
			continue // of another format, so no reader can be on it
		}
		for _, entry := range slices.Concat(manifest.Content, manifest.Edges) {
			keep[entry.Name] = true
		}
	}
	for _, entry := range entries {
		name := entry.Name()
		if keep[name] {
			continue
		}
		unfinished := strings.HasPrefix(name, stagedPrefix) || filepath.Ext(name) == ""
		if info, err := entry.Info(); err == nil && (!unfinished || now.Sub(info.ModTime()) > abandoned) {
			os.Remove(filepath.Join(segmentDir(p), name))
		}
	}
}

// sweepStaged deletes the segments of writers that were killed, which may be as large as the index.
func sweepStaged(p project.Project, now time.Time) {
	entries, _ := os.ReadDir(segmentDir(p))
	for _, entry := range entries {
		rest, staged := strings.CutPrefix(entry.Name(), stagedPrefix)
		owner, _, owned := strings.Cut(rest, "-")
		if !staged || !owned {
			continue
		}
		// A new lock file may be about to be locked.
		info, err := entry.Info()
		if err == nil && now.Sub(info.ModTime()) > linger && !safefile.Locked(stagedPath(p, owner, lockName)) {
			os.Remove(filepath.Join(segmentDir(p), entry.Name()))
		}
	}
}

// sweepIdle sweeps for an update that changed nothing, unless a writer is about to.
// Otherwise an index that was built again would stay twice its size until the next edit.
func sweepIdle(p project.Project, now time.Time) {
	if currentGeneration(p) == 0 {
		return
	}
	unlock, ok, _ := safefile.TryLock(filepath.Join(segmentDir(p), lockName))
	if !ok {
		return
	}
	defer unlock()
	if current, err := readManifest(p, manifestPath(p)); err == nil {
		sweep(p, current, now)
	}
}

// recentGenerations returns those that were current within the last minute.
// A generation's number is the time at which it replaced the one before.
func recentGenerations(entries []os.DirEntry, current int64, now time.Time) []int64 {
	var generations []int64
	for _, entry := range entries {
		if n, err := strconv.ParseInt(strings.TrimSuffix(entry.Name(), ".json"), 10, 64); err == nil && n <= current {
			generations = append(generations, n)
		}
	}
	slices.Sort(generations)
	recent, _ := slices.BinarySearch(generations, now.Add(-linger).UnixMilli())
	return generations[max(0, recent-1):]
}
