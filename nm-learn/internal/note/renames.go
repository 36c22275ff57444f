package note

import (
	"context"
	"database/sql"
	"slices"

	"neuralmind/nm-learn/internal/activity"
	"neuralmind/nm-learn/internal/lesson"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

// Renamed returns the present name of a file that gave up a path.
type Renamed func(path string) (now string, ok bool)

// FollowRenames gives lessons the present names of their files. Other branches share the
// memory and may still have the old name, so only the default branch takes that away.
func FollowRenames(ctx context.Context, p project.Project, renamed Renamed) error {
	if settings.Get(p, settings.NoLearn).On() {
		return nil
	}
	var moved []record.Note
	err := activity.Peek(ctx, p, func(tx *sql.Tx) (err error) {
		moved, err = In(tx, p).moved(renamed)
		return err
	})
	if err != nil || len(moved) == 0 {
		return err
	}
	return Write(ctx, p, func(s Store) error {
		moved, err := s.moved(renamed)
		for _, n := range moved {
			if _, err := s.Update(n); err != nil {
				return err
			}
		}
		return err
	})
}

// moved returns the active lessons whose files have other names, with those names.
func (s Store) moved(renamed Renamed) (moved []record.Note, err error) {
	branch, _ := s.project.Head()
	onDefault := branch == s.project.DefaultBranch()
	rows, err := s.rows("number IN (SELECT note FROM note_files) AND +kind = 'lesson' AND +status = ?", record.NoteActive)
	for _, r := range rows {
		files := slices.Clone(r.Files)
		for _, old := range r.Files {
			now, ok := renamed(old)
			if !ok || lesson.Present(s.project, old) {
				continue
			}
			if !slices.Contains(files, now) {
				files = append(files, now)
			}
			if onDefault {
				files = slices.DeleteFunc(files, func(path string) bool { return path == old })
			}
		}
		if !slices.Equal(files, r.Files) {
			r.Files = files
			moved = append(moved, r.Note)
		}
	}
	return moved, err
}
