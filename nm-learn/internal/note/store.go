// Package note keeps lessons, decisions and facts, and is the one way to recall them.
//
// The table of notes is the truth. Postings, traits and vectors are derived from
// it, so notes must be changed only through a [Store]. Other tables may refer to
// notes (id) with ON DELETE CASCADE.
package note

import (
	"cmp"
	"crypto/rand"
	"database/sql"
	"encoding/hex"
	"errors"
	"slices"
	"strings"
	"time"

	"neuralmind/nm-learn/internal/activity"
	"neuralmind/nm-learn/internal/memory"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/redact"
)

const (
	idBytes = 6
	// MaxText is the most bytes in a note's title and text together.
	MaxText = 64 << 10
)

// Store is the notes within one transaction. The paths that it takes and gives are the project's.
type Store struct {
	tx      *sql.Tx
	project project.Project
}

// In returns the notes that a transaction sees.
func In(tx *sql.Tx, p project.Project) Store { return Store{tx, p} }

// Tx is the transaction, for the tables that refer to notes.
func (s Store) Tx() *sql.Tx { return s.tx }

// Add masks a note and stores it, with its vector if it has one. It fills in the
// id, status, confidence and times that are missing, and looks for no duplicate.
func (s Store) Add(n record.Note) (record.Note, error) {
	r, err := prepare(n)
	if err != nil {
		return n, err
	}
	err = s.edit(func(e *editor) error { return e.insert(&r) })
	return r.bare(), err
}

// Update replaces the note that has n's id, and notes the time. A changed text loses its vector.
func (s Store) Update(n record.Note) (record.Note, error) {
	old, err := s.find(n.ID)
	if err != nil {
		return n, err
	}
	n.ID, n.Created, n.Updated = old.ID, cmp.Or(n.Created, old.Created), activity.Timestamp(time.Now())
	r, err := prepare(n)
	if err != nil {
		return n, err
	}
	err = s.edit(func(e *editor) error { return e.replace(old, &r) })
	return r.bare(), err
}

// SetStatus changes whether a note still holds.
func (s Store) SetStatus(id string, status record.NoteStatus) (record.Note, error) {
	n, err := s.Get(id)
	if err != nil {
		return n, err
	}
	n.Status = status
	return s.Update(n)
}

// Delete removes notes and all that was derived from them.
func (s Store) Delete(ids ...string) error {
	return s.edit(func(e *editor) error {
		for _, id := range ids {
			old, err := s.find(id)
			if err != nil {
				return err
			}
			if err := e.remove(old); err != nil {
				return err
			}
		}
		return nil
	})
}

// Get returns the note whose id is, or alone starts with, the given one. See [Unknown].
func (s Store) Get(id string) (record.Note, error) {
	r, err := s.find(id)
	return r.Note, err
}

// Unknown reports whether err means that no note has the id.
func Unknown(err error) bool {
	exit, ok := errors.AsType[*cli.ExitError](err)
	return ok && exit.Code == cli.ExitNotFound
}

func (s Store) find(id string) (row, error) {
	found, err := s.rows("id >= ?1 AND id < ?1 || char(0x10ffff) AND ?1 != '' ORDER BY id LIMIT 2", id)
	switch {
	case err != nil:
		return row{}, err
	case len(found) == 0:
		return row{}, cli.Exitf(cli.ExitNotFound, "no note has the id %q", id)
	case len(found) > 1 && found[0].ID != id:
		return row{}, cli.Usagef("%q starts both %s and %s; give more of the id", id, found[0].ID, found[1].ID)
	}
	return found[0], nil
}

// Filter chooses notes. A field that is empty allows all.
type Filter struct {
	Kinds    []record.NoteKind
	Statuses []record.NoteStatus
	// Category is compared without regard to case.
	Category string
	Limit    int
}

// Active is the statuses of the notes that still hold.
var Active = []record.NoteStatus{record.NoteActive}

// List returns notes, the newest first.
func (s Store) List(f Filter) ([]record.Note, error) { return s.list(f, "") }

// ForFiles returns the notes about any of the files or a folder above one, the newest first.
func (s Store) ForFiles(paths []string, f Filter) ([]record.Note, error) {
	var places []string
	for _, path := range paths {
		for place := memory.Stored(s.project, path); place != ""; place = place[:max(0, strings.LastIndexByte(place, '/'))] {
			places = append(places, place)
		}
	}
	return s.list(f, "number IN (SELECT note FROM note_files WHERE path IN (SELECT value FROM json_each(?5))) AND", jsonList(places))
}

func (s Store) list(f Filter, condition string, args ...any) ([]record.Note, error) {
	// Naming every kind and status lets the index serve, unless files narrow the search further.
	column := "kind"
	if condition != "" {
		column = "+kind"
	}
	rows, err := s.rows(condition+" "+column+` IN (SELECT value FROM json_each(?1)) AND status IN (SELECT value FROM json_each(?2))
		AND (?3 = '' OR category = ?3 COLLATE NOCASE) ORDER BY created DESC, number DESC LIMIT ?4`,
		append([]any{jsonList(orAll(f.Kinds, kinds)), jsonList(orAll(f.Statuses, statuses)), f.Category, cmp.Or(f.Limit, -1)}, args...)...)
	return notesOf(rows), err
}

func orAll[T any](chosen, all []T) []T {
	if len(chosen) == 0 {
		return all
	}
	return chosen
}

// The places of these in their lists are stored as traits, so new ones go last.
var (
	kinds    = []record.NoteKind{record.NoteLesson, record.NoteDecision, record.NoteFact}
	statuses = []record.NoteStatus{record.NoteActive, record.NoteStale, record.NoteInvalidated, record.NoteSuperseded}
)

// prepare checks and masks a note, and fills in what is missing.
func prepare(n record.Note) (r row, err error) {
	n.Title, n.Text, n.Category, n.Source = clean(n.Title), clean(n.Text), clean(n.Category), clean(n.Source)
	n.Tags = slices.Clone(n.Tags)
	for i, tag := range n.Tags {
		n.Tags[i] = clean(tag)
	}
	n.Files = slices.Compact(slices.Sorted(slices.Values(n.Files)))
	n.ID, n.Status, n.Confidence = cmp.Or(n.ID, newID()), cmp.Or(n.Status, record.NoteActive), cmp.Or(n.Confidence, 1)
	if r.created, err = parseTime(n.Created, time.Now()); err != nil {
		return r, err
	}
	if r.updated, err = parseTime(n.Updated, r.created); err != nil {
		return r, err
	}
	n.Created, n.Updated = activity.Timestamp(r.created), activity.Timestamp(r.updated)
	r.Note = n
	return r, check(n)
}

func check(n record.Note) error {
	switch size := len(n.Title) + len(n.Text); {
	case size == 0:
		return cli.Usagef("the note has no text")
	case size > MaxText:
		return cli.Usagef("the note has %d bytes and the limit is %d; split it", size, MaxText)
	case !slices.Contains(kinds, n.Kind):
		return cli.Usagef("the kind must be one of %v, not %q", kinds, n.Kind)
	case !slices.Contains(statuses, n.Status):
		return cli.Usagef("the status must be one of %v, not %q", statuses, n.Status)
	case !(n.Confidence >= 0 && n.Confidence <= 1):
		return cli.Usagef("the confidence must be between 0 and 1, not %v", n.Confidence)
	}
	return nil
}

func clean(text string) string {
	return redact.Mask(strings.TrimSpace(strings.ToValidUTF8(text, "\uFFFD")))
}

func newID() string {
	var id [idBytes]byte
	rand.Read(id[:])
	return hex.EncodeToString(id[:])
}

// parseTime reads RFC 3339, or the like of it without a zone, which is then UTC.
func parseTime(text string, otherwise time.Time) (time.Time, error) {
	if text == "" {
		return otherwise.Truncate(time.Second), nil
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05", time.DateOnly} {
		if t, err := time.Parse(layout, strings.Replace(text, " ", "T", 1)); err == nil {
			return t.Truncate(time.Second), nil
		}
	}
	return otherwise, cli.Usagef("%q is not a time such as 2025-12-25T13:20:05Z", text)
}
