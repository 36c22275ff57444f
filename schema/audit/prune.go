package audit

import (
	"fmt"
	"os"

	"neuralmind/schema/settings"
)

// planPruning picks the oldest archives, so that the rest and a full newest file fit the user's limit.
// The newest archive always stays.
func (w *writer) planPruning() error {
	limit := int64(settings.Own(settings.AuditMegabytes).Int()) << 20
	if limit == 0 {
		return nil
	}
	entries, err := os.ReadDir(string(w.Log))
	if err != nil {
		return err
	}
	size, through := int64(rotateAt), 0
	for i := len(entries) - 1; i >= 0; i-- {
		last := 0
		if _, err := fmt.Sscanf(entries[i].Name(), "log-%d.jsonl", &last); err != nil {
			continue
		}
		info, err := entries[i].Info()
		if err != nil {
			return err
		}
		if size += info.Size(); size > limit && last != w.last.seq {
			w.surplus, through = append([]string{info.Name()}, w.surplus...), max(through, last)
		}
	}
	if through > 0 {
		w.note(actionPrune, prunedKey, through)
	}
	return nil
}

// prune starts with the oldest, so that the chain has no gap wherever it is stopped.
func (w *writer) prune() error {
	for _, archive := range w.surplus {
		if err := os.Remove(w.path(archive)); err != nil {
			return err
		}
	}
	return nil
}
