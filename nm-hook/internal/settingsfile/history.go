package settingsfile

import (
	"context"
	"crypto/sha256"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"time"

	"neuralmind/schema/project"
	"neuralmind/schema/safefile"
)

// maxBackups is how many copies of a file are kept: the first, and the latest.
const maxBackups = 10

// BackupDir holds copies of settings files. It is private, and in no repository, since they hold secrets.
func BackupDir() string {
	return filepath.Join(project.UserStateDir(), "backups")
}

func lockBackups(ctx context.Context) (unlock func(), err error) {
	if err := os.MkdirAll(BackupDir(), 0o700); err != nil {
		return nil, err
	}
	return safefile.Lock(ctx, filepath.Join(BackupDir(), "lock"))
}

// history is the folder that holds one path's backups, and a mark if we created that path.
type history string

func historyOf(path string) history {
	sum := sha256.Sum256([]byte(path))
	return history(filepath.Join(BackupDir(), fmt.Sprintf("%s-%x", filepath.Base(path), sum[:6])))
}

func (h history) file(name string) string { return filepath.Join(string(h), name) }

func (h history) write(name string, data []byte) error {
	if err := safefile.Mkdir(string(h)); err != nil {
		return err
	}
	return safefile.Write(h.file(name), data)
}

// backups lists the copies, oldest first.
func (h history) backups() (paths []string) {
	entries, _ := os.ReadDir(string(h)) // a file that was never changed has no folder
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".bak" {
			paths = append(paths, h.file(entry.Name()))
		}
	}
	return paths
}

func (h history) save(data []byte) (string, error) {
	if kept := h.backups(); len(kept) >= maxBackups {
		os.Remove(kept[1])
	}
	name := time.Now().UTC().Format("20060102-150405.000000") + ".bak"
	return h.file(name), h.write(name, data)
}

// versions yields the user's earlier versions, newest first. A file that we created has none.
func (h history) versions() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		if h.created() {
			return
		}
		for _, path := range slices.Backward(h.backups()) {
			if data, err := safefile.Read(path); err == nil && !yield(data) {
				return
			}
		}
	}
}

const createdMark = "created"

func (h history) markCreated() error { return h.write(createdMark, nil) }

func (h history) unmarkCreated() { os.Remove(h.file(createdMark)) }

func (h history) created() bool {
	_, err := os.Lstat(h.file(createdMark))
	return err == nil
}
