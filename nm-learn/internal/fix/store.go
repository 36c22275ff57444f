package fix

import (
	"database/sql"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"neuralmind/nm-learn/internal/activity"
	"neuralmind/nm-learn/internal/note"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
)

const (
	// A fix comes within this time, and this many commands and edits, of its failure.
	window, maxSteps = 15 * time.Minute, 12
	maxOffered       = 3
	category         = "WORKING_SOLUTION"
	// confidence is below that of a lesson that somebody wrote.
	confidence = 0.7
	// errorTag starts the tag that holds the error's signature.
	errorTag = "error:"
)

// failedPath is an empty file whose time is that of the last failure.
func failedPath(p project.Project) string { return filepath.Join(p.SharedDir(), "last-failure") }

// Watch notes a failure, and reports whether an entry may be the fix for a recent one. It opens no memory.
func Watch(p project.Project, e activity.Entry) bool {
	if e.Kind != record.EventCommand || !e.Teaches {
		return false
	}
	if e.ExitCode != 0 {
		if safefile.CheckDir(p.SharedDir()) == nil {
			_ = safefile.Write(failedPath(p), nil) // without it, a fix is only missed
		}
		return false
	}
	failed, err := os.Lstat(failedPath(p))
	return err == nil && time.Since(failed.ModTime()) < window && mayMend(e.Event)
}

// Capture keeps a stored entry as a lesson, if it is a fix that is not yet known.
func Capture(tx *sql.Tx, p project.Project, e activity.Entry) error {
	events, err := activity.LeadingUpTo(tx, e, window, maxSteps)
	if err != nil || len(events) == 0 {
		return err
	}
	found, ok := Find(events)
	if !ok {
		return nil
	}
	known, err := For(tx, p, found.Failure)
	if err != nil || slices.ContainsFunc(known, func(n record.Note) bool { return strings.Contains(n.Text, found.remedy()) }) {
		return err
	}
	_, err = note.In(tx, p).Add(record.Note{
		Kind: record.NoteLesson, Category: category, Text: found.Text(), Tags: []string{tag(found.Failure)}, Confidence: confidence, Source: e.Session,
	})
	return err
}

func tag(failure record.Event) string { return errorTag + Signature(failure.Text, failure.Error) }

// For returns the latest active lessons that got past the error of a failed command.
func For(tx *sql.Tx, p project.Project, failure record.Event) ([]record.Note, error) {
	return note.In(tx, p).Newest(maxOffered, `tags GLOB '*"error:*' AND instr(tags, json_quote(?))`, tag(failure))
}
