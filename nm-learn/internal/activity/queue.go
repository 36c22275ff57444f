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

	"neuralmind/nm-learn/internal/ledger"
	"neuralmind/nm-learn/internal/lesson"
	"neuralmind/schema/project"
	"neuralmind/schema/safefile"
)

const (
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

// Leave queues a batch that needs no answer, and stores the queue if that has grown long.
func Leave(ctx context.Context, p project.Project, batch Batch) error {
	if err := Enqueue(p, batch); err != nil || QueueIsShort(p) {
		return err
	}
	return drain(ctx, p)
}
