package activity

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"neuralmind/nm-learn/internal/feed"
	"neuralmind/nm-learn/internal/ledger"
	"neuralmind/nm-learn/internal/lesson"
	"neuralmind/nm-learn/internal/memory"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

const (
	// How long other writers are waited for: by a hook, which holds up an agent, and by a person's command.
	HookPatience    = 150 * time.Millisecond
	CommandPatience = 5 * time.Second
	// dueQueued is how many batches wait before one that could wait is stored with
	// them, and maxQueued how many wait when the memory cannot be used.
	dueQueued = 64
	maxQueued = 1000
	// teachingSuffix marks a waiting batch that may change an answer.
	teachingSuffix = ".teaches.json"
	// countSuffix marks one that is only for the ledger, and so is no reason to create or open the memory.
	countSuffix = ".count"
)

// Batch is what one call has to store. Storing it twice changes nothing.
type Batch struct {
	Entries   []Entry
	Gifts     []Gift
	Questions []Question
	Counted   []ledger.Use
}

// Store applies the batch.
func (b Batch) Store(tx *sql.Tx) error {
	for _, question := range b.Questions {
		err := ask(tx, question)
		if err == nil && b.Counted == nil {
			err = ledger.AddQuestion(tx, question.Identity)
		}
		if err != nil {
			return err
		}
	}
	for _, use := range b.Counted {
		if err := ledger.Add(tx, use); err != nil {
			return err
		}
	}
	for _, entry := range b.Entries {
		if err := add(tx, entry); err != nil {
			return err
		}
	}
	for _, gift := range b.Gifts {
		if err := give(tx, gift); err != nil {
			return err
		}
	}
	return nil
}

// QueueIsShort reports whether a batch that needs no answer may join the queue.
func QueueIsShort(p project.Project) bool { return len(waiting(p)) < dueQueued }

func queueDir(p project.Project) string { return filepath.Join(p.SharedDir(), "memory-queue") }

// Enqueue leaves a batch in a file for the next [Update]. That waits for no lock and for no disk.
func Enqueue(p project.Project, batch Batch) error {
	if err := errors.Join(safefile.CheckDir(p.SharedDir()), safefile.Mkdir(queueDir(p))); err != nil {
		return err
	}
	if len(waiting(p)) >= maxQueued {
		return fmt.Errorf("%d calls already wait in %s, so this one was dropped", maxQueued, queueDir(p))
	}
	data, err := json.Marshal(batch)
	if err != nil {
		return err
	}
	suffix := ".json"
	if slices.ContainsFunc(batch.Entries, func(e Entry) bool { return e.Teaches && lesson.Heeds(e.Kind) }) {
		suffix = teachingSuffix
	} else if len(batch.Entries)+len(batch.Gifts)+len(batch.Questions) == 0 {
		suffix = countSuffix
	}
	return safefile.Write(filepath.Join(queueDir(p), fmt.Sprintf("%d-%d%s", time.Now().UnixMicro(), os.Getpid(), suffix)), data)
}

// waiting lists the files of the queue, oldest first.
func waiting(p project.Project) (paths []string) {
	if safefile.CheckDir(queueDir(p)) != nil {
		return nil
	}
	names, _ := fs.Glob(os.DirFS(queueDir(p)), "[0-9]*") // fails only for a bad pattern
	for _, name := range names {
		paths = append(paths, filepath.Join(queueDir(p), name))
	}
	return paths
}

// queued is those of them that hold something to remember.
func queued(p project.Project) []string {
	return slices.DeleteFunc(waiting(p), func(path string) bool { return strings.HasSuffix(path, countSuffix) })
}

// teaching reports whether a batch that may change an answer is waiting.
func teaching(p project.Project) bool {
	return slices.ContainsFunc(waiting(p), func(path string) bool { return strings.HasSuffix(path, teachingSuffix) })
}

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
	// Only a memory from before there were lessons has more to learn than fits in this time.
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

// Consult runs work that only reads, if there is anything to read. Beside a
// writer that will not finish, it goes without the batches that are waiting.
func Consult(ctx context.Context, p project.Project, patience time.Duration, work func(*sql.Tx) error) error {
	if len(queued(p)) == 0 {
		return peek(ctx, p, patience, work)
	}
	return catchUp(ctx, p, patience, !frozen(p), work)
}

// catchUp runs work after taking in the queue, for good if keep is set.
func catchUp(ctx context.Context, p project.Project, patience time.Duration, keep bool, work func(*sql.Tx) error) error {
	run := rehearse
	if keep {
		run = Update
	}
	if err := run(ctx, p, patience, work); !memory.Busy(err) {
		return err
	}
	return peek(ctx, p, patience, work)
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

// Leave queues a batch that needs no answer, and stores the queue if that has grown long.
func Leave(ctx context.Context, p project.Project, batch Batch) error {
	if err := Enqueue(p, batch); err != nil || QueueIsShort(p) {
		return err
	}
	return drain(ctx, p)
}
