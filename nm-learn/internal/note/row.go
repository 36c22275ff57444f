package note

import (
	"cmp"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"neuralmind/nm-learn/internal/activity"
	"neuralmind/nm-learn/internal/memory"
	"neuralmind/schema/record"
)

// row is a note as the table holds it.
type row struct {
	record.Note
	// number gives the order in which notes were written.
	number           int
	created, updated time.Time
}

// wording is all that the note says.
func (r row) wording() string { return strings.TrimSpace(r.Title + "\n" + r.Text) }

// bare returns the note without its vector.
func (r row) bare() record.Note {
	r.Embedding = record.Embedding{}
	return r.Note
}

// compareAge is positive if r is the newer. Within a second, the order of writing decides.
func (r row) compareAge(other row) int {
	return cmp.Or(r.created.Compare(other.created), r.number-other.number)
}

func notesOf(rows []row) []record.Note {
	notes := make([]record.Note, len(rows))
	for i, r := range rows {
		notes[i] = r.Note
	}
	return notes
}

// rows returns the notes that meet a condition.
func (s Store) rows(condition string, args ...any) ([]row, error) {
	type encoded struct {
		row
		tags, files      []byte
		created, updated int64
	}
	found, err := memory.Select(s.tx, func(e *encoded) []any {
		return []any{&e.number, &e.ID, &e.Kind, &e.Category, &e.Title, &e.Text, &e.tags, &e.Confidence, &e.Status, &e.created, &e.updated, &e.Source, &e.Supersedes, &e.files}
	}, `SELECT number, id, kind, category, title, text, tags, confidence, status, created, updated, source, supersedes,
		(SELECT json_group_array(path) FROM note_files WHERE note = number) FROM notes WHERE `+condition, args...)
	rows := make([]row, len(found))
	for i, e := range found {
		r := e.row
		r.created, r.updated = time.UnixMicro(e.created), time.UnixMicro(e.updated)
		r.Created, r.Updated = activity.Timestamp(r.created), activity.Timestamp(r.updated)
		err = errors.Join(err, decodeList(e.tags, &r.Tags), decodeList(e.files, &r.Files))
		for j, path := range r.Files {
			r.Files[j] = memory.Local(s.project, path)
		}
		rows[i] = r
	}
	return rows, err
}

// numbered returns the notes that have the given numbers, in the order of writing.
func (s Store) numbered(numbers []int) ([]row, error) {
	return s.rows("number IN (SELECT value FROM json_each(?)) ORDER BY number", jsonList(numbers))
}

// each visits the notes that meet a condition in the order of writing, holding only a few at a time.
func (s Store) each(condition string, visit func(row) error) error {
	for after := 0; ; {
		page, err := s.rows("number > ? AND "+condition+" ORDER BY number LIMIT 500", after)
		if err != nil || len(page) == 0 {
			return err
		}
		for _, r := range page {
			if err := visit(r); err != nil {
				return err
			}
			after = r.number
		}
	}
}

const emptyList = "[]"

func jsonList[T ~string | ~int](values []T) string {
	if len(values) == 0 {
		return emptyList
	}
	list, _ := json.Marshal(values) // strings and numbers always encode
	return string(list)
}

func decodeList(list []byte, values *[]string) error {
	if string(list) == emptyList {
		return nil
	}
	return json.Unmarshal(list, values)
}
