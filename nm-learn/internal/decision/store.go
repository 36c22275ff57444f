// Package decision keeps decisions: notes that are anchored to code, and hold until it changes.
package decision

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"neuralmind/nm-learn/internal/memory"
	"neuralmind/nm-learn/internal/note"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/redact"
)

var kind = []record.NoteKind{record.NoteDecision}

// Store is the decisions within one transaction. The paths that it takes and gives are the project's.
type Store struct {
	tx      *sql.Tx
	project project.Project
	notes   note.Store
}

// In returns the decisions that a transaction sees.
func In(tx *sql.Tx, p project.Project) Store { return Store{tx, p, note.In(tx, p)} }

// All returns every decision, the newest first.
func (s Store) All() ([]record.Decision, error) {
	return s.complete(s.notes.List(note.Filter{Kinds: kind}))
}

// Get returns the decision whose id is, or alone starts with, the given one.
func (s Store) Get(id string) (record.Decision, error) {
	n, err := s.notes.Get(id)
	if note.Unknown(err) || err == nil && n.Kind != record.NoteDecision {
		return record.Decision{}, unknown(id)
	}
	if err != nil {
		return record.Decision{}, err
	}
	return s.Of(n)
}

func unknown(id string) error {
	return cli.Exitf(cli.ExitNotFound, "Decision not found: %s", id)
}

func (s Store) complete(notes []record.Note, err error) ([]record.Decision, error) {
	decisions := make([]record.Decision, len(notes))
	for i := 0; err == nil && i < len(notes); i++ {
		decisions[i], err = s.Of(notes[i])
	}
	return decisions, err
}

// Of returns the decision that a note is a part of.
func (s Store) Of(n record.Note) (record.Decision, error) {
	d := record.Decision{Note: n}
	err := s.tx.QueryRow("SELECT revision, commit_id, author, evidence, rejected, depends_on, anchors, stale_reason FROM decisions WHERE id = ?", n.ID).
		Scan(&d.Revision, &d.Commit, &d.Author, encoded{&d.Evidence}, encoded{&d.Rejected}, encoded{&d.DependsOn}, encoded{&d.Anchors}, &d.StaleReason)
	if errors.Is(err, sql.ErrNoRows) { // it was imported as a bare note
		return withAnchors(d), nil
	}
	d.Anchors = s.respell(d.Anchors, memory.Local)
	return d, err
}

// withAnchors anchors a decision that has only files.
func withAnchors(d record.Decision) record.Decision {
	if len(d.Anchors) == 0 {
		for _, path := range d.Files {
			d.Anchors = append(d.Anchors, record.Anchor{Path: path})
		}
	}
	return d
}

func (s Store) respell(anchors []record.Anchor, spell func(project.Project, string) string) []record.Anchor {
	anchors = slices.Clone(anchors)
	for i, a := range anchors {
		anchors[i].Path, anchors[i].Was = spell(s.project, a.Path), spell(s.project, a.Was)
	}
	return anchors
}

func filesOf(d record.Decision) (files []string) {
	for _, a := range d.Anchors {
		files = append(files, a.Path)
	}
	slices.Sort(files)
	return slices.Compact(files)
}

func (s Store) add(d record.Decision) (record.Decision, error) { return s.write(d, s.notes.Add) }

func (s Store) update(d record.Decision) (record.Decision, error) {
	d.Revision++
	return s.write(d, s.notes.Update)
}

func (s Store) write(d record.Decision, writeNote func(record.Note) (record.Note, error)) (_ record.Decision, err error) {
	d = withAnchors(d)
	d.Kind, d.Files, d.Trailer = record.NoteDecision, filesOf(d), false
	d.Category = strings.ToUpper(cmp.Or(d.Category, record.DecisionTypes[0]))
	if d.Note, err = writeNote(d.Note); err != nil {
		return d, err
	}
	d.Commit, d.Author, d.StaleReason = redact.Mask(d.Commit), redact.Mask(d.Author), redact.Mask(d.StaleReason)
	d.Evidence, d.Rejected = masked(d.Evidence), masked(d.Rejected)
	return d, s.writeDetails(d)
}

func (s Store) writeDetails(d record.Decision) error {
	_, err := s.tx.Exec("INSERT OR REPLACE INTO decisions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", d.ID, d.Revision, d.Commit, d.Author,
		list(d.Evidence), list(d.Rejected), list(d.DependsOn), list(s.respell(d.Anchors, memory.Stored)), d.StaleReason)
	return err
}

func masked(texts []string) (clean []string) {
	for _, text := range texts {
		clean = append(clean, redact.Mask(text))
	}
	return clean
}

func list[T string | record.Anchor](values []T) string {
	data, _ := json.Marshal(append([]T{}, values...)) // these always encode
	return string(data)
}

// encoded scans a column of JSON into what it points to.
type encoded struct{ into any }

func (e encoded) Scan(column any) error {
	if column == nil {
		return nil
	}
	return json.Unmarshal(fmt.Appendf(nil, "%s", column), e.into)
}
