package activity

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"time"

	"neuralmind/nm-learn/internal/feed"
	"neuralmind/nm-learn/internal/lesson"
	"neuralmind/nm-learn/internal/memory"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

// How long other writers are waited for: by a hook, which holds up an agent, and by a person's command.
const (
	HookPatience    = 150 * time.Millisecond
	CommandPatience = 5 * time.Second
)

// Update runs work as one transaction, after the batches that were waiting were stored and learned from.
func Update(ctx context.Context, p project.Project, patience time.Duration, work func(*sql.Tx) error) error {
	var taken []string
	var learned []lesson.Change
	var notes []record.Activity
	err := memory.Use(ctx, p, memory.Access{Patience: patience}, func(tx *sql.Tx) (err error) {
		if taken, learned, err = takeIn(tx, p, patience); err != nil {
			return err
		}
		if notes, err = notesKept(tx, work); err != nil {
			return err
		}
		return prune(tx, settings.Get(p, settings.MaxEvents).Int())
	})
	if err != nil {
		return err
	}
	for _, path := range taken {
		os.Remove(path) // one that stays is added again, which changes nothing
	}
	feed.Tell(p, append(NewsOfLearning(learned), notes...)...)
	return nil
}

// rehearse lets work see what [Update] would, and leaves no trace.
func rehearse(ctx context.Context, p project.Project, patience time.Duration, work func(*sql.Tx) error) error {
	return memory.Use(ctx, p, memory.Access{Undo: true, Patience: patience}, func(tx *sql.Tx) error {
		if _, _, err := takeIn(tx, p, patience); err != nil {
			return err
		}
		return work(tx)
	})
}

// takeIn stores the batches that are waiting, and learns from them.
func takeIn(tx *sql.Tx, p project.Project, patience time.Duration) (taken []string, learned []lesson.Change, err error) {
	taken = waiting(p)
	for _, path := range taken {
		var batch Batch
		data, _ := safefile.Read(path)
		if json.Unmarshal(data, &batch) != nil {
			continue // the last writer took it, or a power cut emptied it
		}
		if err := batch.Store(tx); err != nil {
			return nil, nil, err
		}
	}
	// Only a memory whose events were never learned from has more to learn than fits in this time.
	learned, err = lesson.Learn(tx, p, patience/2)
	return taken, learned, err
}

// Exists reports whether anything was ever remembered.
func Exists(p project.Project) bool { return stored(p) || len(queued(p)) > 0 }

// stored reports whether the memory's file was created.
func stored(p project.Project) bool {
	_, err := os.Lstat(memory.Path(p))
	return !errors.Is(err, fs.ErrNotExist)
}

// Consult runs work that only reads, if there is anything to read. Beside a writer that
// will not finish, or where nothing can be written, it goes without the batches that are waiting.
func Consult(ctx context.Context, p project.Project, patience time.Duration, work func(*sql.Tx) error) error {
	if len(queued(p)) == 0 {
		return Peek(ctx, p, work)
	}
	return catchUp(ctx, p, patience, !frozen(p), work)
}

// catchUp runs work after taking in the queue, for good if keep is set.
func catchUp(ctx context.Context, p project.Project, patience time.Duration, keep bool, work func(*sql.Tx) error) error {
	run := rehearse
	if keep {
		run = Update
	}
	if err := run(ctx, p, patience, work); !memory.Unavailable(err) {
		return err
	}
	return Peek(ctx, p, work)
}

// Recall is [Consult] for a question that waits: it takes in the queue only if
// there is something to learn. Without keep, work sees those lessons, but nothing is written.
func Recall(ctx context.Context, p project.Project, keep bool, work func(*sql.Tx) error) error {
	if behind := teaching(p); !behind {
		err := Peek(ctx, p, func(tx *sql.Tx) (err error) {
			if behind, err = lesson.Behind(tx); behind || err != nil {
				return err
			}
			return work(tx)
		})
		if !behind {
			return err
		}
	}
	return catchUp(ctx, p, HookPatience, keep && !frozen(p), work)
}

// Peek runs work on what is stored, if anything is, beside any writer and without the queue.
func Peek(ctx context.Context, p project.Project, work func(*sql.Tx) error) error {
	if !stored(p) {
		return nil
	}
	return memory.Use(ctx, p, memory.Reading, work)
}

// Survey is [Consult] for work that may read the whole memory, and so must not keep writers waiting.
// While learning is off, it goes without the batches in the queue.
func Survey(ctx context.Context, p project.Project, work func(*sql.Tx) error) error {
	if len(queued(p)) > 0 && !frozen(p) {
		if err := drain(ctx, p); err != nil {
			return err
		}
	}
	return Peek(ctx, p, work)
}

// Audit is [Survey] for work that needs every use that was counted.
func Audit(ctx context.Context, p project.Project, work func(*sql.Tx) error) error {
	switch {
	case len(waiting(p)) == 0:
	case frozen(p):
		if err := rehearse(ctx, p, HookPatience, work); !memory.Unavailable(err) {
			return err
		}
	default:
		if err := drain(ctx, p); err != nil {
			return err
		}
	}
	return Peek(ctx, p, work)
}

// LearnNow stores the queue if there is something to learn from it, and learning is on.
func LearnNow(ctx context.Context, p project.Project) error {
	if !teaching(p) || frozen(p) {
		return nil
	}
	return drain(ctx, p)
}

// drain stores the queue, unless another writer is at work or nothing can be written.
func drain(ctx context.Context, p project.Project) error {
	if err := Update(ctx, p, HookPatience, func(*sql.Tx) error { return nil }); !memory.Unavailable(err) {
		return err
	}
	return nil
}

// frozen reports whether a read must leave the memory and its queue as they are.
func frozen(p project.Project) bool { return settings.Get(p, settings.NoLearn).On() }
