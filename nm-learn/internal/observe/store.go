package observe

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"

	"neuralmind/nm-learn/internal/activity"
	"neuralmind/nm-learn/internal/feed"
	"neuralmind/nm-learn/internal/fix"
	"neuralmind/nm-learn/internal/lesson"
	"neuralmind/nm-learn/internal/memory"
	"neuralmind/nm-learn/internal/outputs"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// mayRepeat reports whether an entry is a read that could be replaced.
func (c *command) mayRepeat(e activity.Entry) bool {
	return e.Digest != "" && e.Session != "" && !c.NoDedup
}

func (c *command) store(ctx context.Context, pipe *stream.Pipe, p project.Project, batch activity.Batch) error {
	// The end of an agent's turn is when nobody waits.
	due := func(e activity.Entry) bool { return c.mayRepeat(e) || e.Kind == record.EventStop }
	mending := slices.DeleteFunc(slices.Clone(batch.Entries), func(e activity.Entry) bool { return !fix.Watch(p, e) })
	switch {
	case len(batch.Entries) == 0:
		return nil
	case c.Hurry && len(mending) == 0 && !slices.ContainsFunc(batch.Entries, due) && activity.QueueIsShort(p):
		return activity.Enqueue(p, batch)
	}
	var repeated []string
	var learned []lesson.Change
	err := activity.Update(ctx, p, activity.HookPatience, func(tx *sql.Tx) (err error) {
		if err = batch.Store(tx); err == nil {
			learned, err = lesson.Learn(tx, p, activity.HookPatience)
		}
		for _, e := range mending {
			err = errors.Join(err, fix.Capture(tx, p, e))
		}
		if err == nil {
			repeated, err = c.repeats(tx, batch.Entries)
		}
		return err
	})
	if err != nil {
		if !memory.Busy(err) {
			pipe.Emit(record.Diagnostic{Code: "memory", Reason: err.Error()})
		}
		return activity.Enqueue(p, batch)
	}
	feed.Tell(p, activity.NewsOfLearning(learned)...)
	for _, path := range repeated {
		pipe.Emit(record.Replacement{Text: fmt.Sprintf("[neuralmind: this text of %s is identical to what an earlier read in this "+
			"conversation returned, so it is left out. Reading it once more returns it in full.]", memory.Local(p, path))})
	}
	return nil
}

func (c *command) repeats(tx *sql.Tx, entries []activity.Entry) (paths []string, err error) {
	for _, e := range entries {
		if !c.mayRepeat(e) {
			continue
		}
		repeat, err := activity.Repeats(tx, e)
		if err != nil {
			return nil, err
		}
		if repeat {
			paths = append(paths, e.Path)
		}
	}
	return paths, nil
}

func (c *command) keepOutputs(pipe *stream.Pipe, p project.Project, printed []record.Output) error {
	if c.NoOutput {
		return nil
	}
	for _, output := range printed {
		replacement, err := outputs.Keeper{Project: p, MaxBytes: *c.MaxOutput, Unmasked: c.Unmasked}.Keep(output)
		if err != nil {
			return err
		}
		if replacement != nil {
			pipe.Emit(*replacement)
		}
	}
	return nil
}
