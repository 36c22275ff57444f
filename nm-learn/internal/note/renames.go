package note

import (
	"context"
	"database/sql"
	"slices"
	"time"

	"neuralmind/nm-learn/internal/activity"
	"neuralmind/nm-learn/internal/lesson"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

// Rename is when a file gave up a name, and the one that it has now.
type Rename struct {
	To string
	At time.Time
}

// FollowRenames adds to lessons the present names of their files, given by the old ones.
// Those stay, since other branches share the memory, and a commit can be taken back.
func FollowRenames(ctx context.Context, p project.Project, renames map[string]Rename) error {
	if len(renames) == 0 || settings.Get(p, settings.NoLearn).On() {
		return nil
	}
	var moved []record.Note
	err := activity.Peek(ctx, p, func(tx *sql.Tx) (err error) {
		moved, err = In(tx, p).moved(renames)
		return err
	})
	if err != nil || len(moved) == 0 {
		return err
	}
	return Write(ctx, p, func(s Store) error {
		moved, err := s.moved(renames)
		for _, n := range moved {
			if _, err := s.Update(n); err != nil {
				return err
			}
		}
		return err
	})
}

// moved returns the active lessons whose files have other names, with those added.
// A lesson that is newer than a rename is about another file, which took the name later.
func (s Store) moved(renames map[string]Rename) (moved []record.Note, err error) {
	rows, err := s.rows("number IN (SELECT note FROM note_files) AND +kind = 'lesson' AND +status = ?", record.NoteActive)
	for _, r := range rows {
		known := len(r.Files)
		written, _ := time.Parse(time.RFC3339, r.Created) // checked when it was stored
		for _, old := range r.Files {
			if to, ok := renames[old]; ok && to.At.After(written) && !slices.Contains(r.Files, to.To) && !lesson.Present(s.project, old) {
				r.Files = append(r.Files, to.To)
			}
		}
		if len(r.Files) > known {
			moved = append(moved, r.Note)
		}
	}
	return moved, err
}
