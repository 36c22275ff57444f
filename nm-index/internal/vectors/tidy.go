package vectors

import (
	"os"
	"path/filepath"
	"slices"

	"neuralmind/schema/safefile"
)

// spareVectors is how many vectors are kept for texts that the index no longer
// holds, beyond one for each that it does. Other branches may want them.
const spareVectors = 5000

// Merge joins the newest batches while they are about as large as the next, so
// that a long run leaves few batches and rewrites each vector only a few times.
func (s *Store) Merge() error {
	return s.exclusively(func() error {
		count, total := 0, 0
		for count < len(s.batches) && (count == 0 || s.batches[count].Len() <= 2*total) {
			total += s.batches[count].Len()
			count++
		}
		if count < 2 {
			return nil
		}
		return s.rewrite(s.batches[:count], func(uint64) bool { return true })
	})
}

// Convert rewrites the vectors if an earlier version stored some in more bits than they need.
func (s *Store) Convert() error {
	wasteful := func() bool {
		return takesCodes(s.Model) && slices.ContainsFunc(s.batches, func(b *storedBatch) bool { return b.codes == nil })
	}
	if !wasteful() {
		return nil
	}
	return s.exclusively(func() error {
		if !wasteful() {
			return nil
		}
		return s.rewrite(s.batches, func(uint64) bool { return true })
	})
}

// Prune drops the oldest vectors that are not live, once there are too many. With all, it keeps none.
func (s *Store) Prune(live map[uint64]bool, all bool) error {
	return s.exclusively(func() error {
		var spare []uint64
		for _, batch := range s.batches {
			for _, key := range slices.Backward(batch.keys) {
				if !live[key] {
					spare = append(spare, key)
				}
			}
		}
		allowed := len(live) + spareVectors
		if all {
			allowed = 0
		}
		if len(spare) <= allowed {
			return nil
		}
		kept := make(map[uint64]bool)
		for _, key := range spare[:allowed/2] {
			kept[key] = true
		}
		return s.rewrite(s.batches, func(key uint64) bool { return live[key] || kept[key] })
	})
}

// exclusively runs tidy on a fresh listing, unless another process is tidying.
func (s *Store) exclusively(tidy func() error) error {
	unlock, ok, err := safefile.TryLock(filepath.Join(s.dir, "lock"))
	if !ok {
		return err
	}
	defer unlock()
	before, _ := os.ReadDir(s.dir)
	s.load()
	for _, entry := range before {
		path := filepath.Join(s.dir, entry.Name())
		if isBatch(path) && !slices.ContainsFunc(s.batches, func(b *storedBatch) bool { return b.path == path }) {
			os.Remove(path) // damaged, or of another width
		}
	}
	return tidy()
}

func (s *Store) rewrite(batches []*storedBatch, keep func(key uint64) bool) error {
	var merged Batch
	for _, batch := range slices.Backward(batches) {
		for row, key := range batch.keys {
			if keep(key) {
				s.Add(&merged, key, batch.at(row, batch.width))
			}
		}
	}
	if err := s.Commit(&merged); err != nil {
		return err
	}
	for _, batch := range batches {
		os.Remove(batch.path) // one that stays is only a duplicate
	}
	return nil
}
