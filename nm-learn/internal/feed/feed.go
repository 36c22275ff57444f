// Package feed is the log of what happens in a repository, for those who look on.
//
// It is a file of activity records, one a line, whose paths start at the repository's
// top. Any process appends whole lines in one write. When the file is large it is
// renamed over the one before it, so there are two at most. It is apart from the
// memory, so that looking on takes no lock and needs no database.
package feed

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
	"neuralmind/schema/stream"
)

// Name is the feed's file, beside the memory.
const Name = "activity.ndjson"

// Watcher is the source of the edits that a file watcher saw.
const Watcher = "watcher"

const (
	olderSuffix = ".1"
	maxBytes    = 256 << 10
	maxRunes    = 160
	maxPaths    = 20
	timeLayout  = "2006-01-02T15:04:05.000Z07:00"
)

func location(p project.Project) string { return filepath.Join(p.SharedDir(), Name) }

// ID derives an activity's id from what makes it the same one.
func ID(parts ...any) string { return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendln(nil, parts...))) }

// Short puts a text, which must have been masked, on one short line.
func Short(text string) string {
	runes := []rune(cli.OneLine(text))
	if len(runes) > maxRunes {
		return string(runes[:maxRunes-1]) + "…"
	}
	return string(runes)
}

// Tell adds activities that happen now. Nothing else depends on them, so it reports no failure.
func Tell(p project.Project, activities ...record.Activity) {
	if len(activities) == 0 || !settings.Get(p, settings.EventLog).On() || settings.Get(p, settings.NoLearn).On() {
		return
	}
	var lines []byte
	for _, a := range activities {
		a.Time, a.Text, a.Paths = time.Now().UTC().Format(timeLayout), Short(a.Text), a.Paths[:min(len(a.Paths), maxPaths)]
		lines, _ = stream.Append(lines, a) // texts and finite numbers always encode
	}
	if safefile.CheckDir(p.SharedDir()) == nil {
		rotate(location(p))
		_ = safefile.Append(location(p), lines)
	}
}

func rotate(path string) {
	full := func() bool {
		info, err := os.Lstat(path)
		return err == nil && info.Size() > maxBytes
	}
	if !full() {
		return
	}
	if unlock, ok, _ := safefile.TryLock(path + ".lock"); ok {
		defer unlock()
		if full() { // or another writer was first
			_ = os.Rename(path, path+olderSuffix)
		}
	}
}

// Clear deletes the feed.
func Clear(p project.Project) (err error) {
	for _, path := range []string{location(p), location(p) + olderSuffix} {
		if failure := os.Remove(path); !errors.Is(failure, fs.ErrNotExist) {
			err = errors.Join(err, failure)
		}
	}
	return err
}
