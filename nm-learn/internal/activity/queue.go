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
	"time"

	"neuralmind/nm-learn/internal/memory"
	"neuralmind/schema/project"
	"neuralmind/schema/safefile"
)

const (
	// How long other writers are waited for: by a hook, which holds up an agent, and by a person's command.
	HookPatience    = 150 * time.Millisecond
	CommandPatience = 5 * time.Second
	// maxQueued is how many calls' entries may wait.
	maxQueued = 1000
)

func queueDir(p project.Project) string { return filepath.Join(p.SharedDir(), "memory-queue") }

// Enqueue leaves entries in a file for the next [Update], when the memory cannot take them now.
func Enqueue(p project.Project, entries []Entry) error {
	if err := errors.Join(safefile.CheckDir(p.SharedDir()), safefile.Mkdir(queueDir(p))); err != nil {
		return err
	}
	if len(queued(p)) >= maxQueued {
		return fmt.Errorf("%d calls already wait in %s, so this one was dropped", maxQueued, queueDir(p))
	}
	data, err := json.Marshal(entries)
	if err != nil {
		return err
	}
	return safefile.Write(filepath.Join(queueDir(p), fmt.Sprintf("%d-%d.json", entries[0].At, os.Getpid())), data)
}

// queued lists the waiting files, oldest first.
func queued(p project.Project) (paths []string) {
	names, _ := fs.Glob(os.DirFS(queueDir(p)), "*.json") // fails only for a bad pattern
	for _, name := range names {
		paths = append(paths, filepath.Join(queueDir(p), name))
	}
	return paths
}

// Update is [memory.Update], after the entries that were waiting.
func Update(ctx context.Context, p project.Project, patience time.Duration, work func(*sql.Tx) error) error {
	var taken []string
	err := memory.Update(ctx, p, patience, func(tx *sql.Tx) error {
		taken = queued(p)
		for _, path := range taken {
			var entries []Entry
			data, _ := safefile.Read(path)
			if json.Unmarshal(data, &entries) != nil {
				continue // the last writer took it, or a power cut emptied it
			}
			if err := Add(tx, entries); err != nil {
				return err
			}
		}
		return work(tx)
	})
	if err != nil {
		return err
	}
	for _, path := range taken {
		os.Remove(path) // one that stays is added again, which changes nothing
	}
	return nil
}

// Consult is like [Update], but does nothing where nothing was ever remembered.
func Consult(ctx context.Context, p project.Project, patience time.Duration, work func(*sql.Tx) error) error {
	if _, err := os.Lstat(memory.Path(p)); errors.Is(err, fs.ErrNotExist) && len(queued(p)) == 0 {
		return nil
	}
	return Update(ctx, p, patience, work)
}
