// Package note keeps lessons, decisions and facts, and is the one way to recall them.
//
// The table of notes is the truth. Postings, traits and vectors are derived from
// it, so notes must be changed only through a [Store]. Other tables may refer to
// notes (id) with ON DELETE CASCADE.
package note

import (
	"cmp"
	"database/sql"
	"errors"
	"time"

	"neuralmind/nm-learn/internal/activity"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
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
