// Package fact keeps statements of subject, predicate and object. Each is a note, which
// is how it is recalled, and a row that says when it was believed and when it was so.
package fact

import (
	"cmp"
	"database/sql"
	"strconv"
	"strings"
	"time"

	"neuralmind/nm-learn/internal/memory"
	"neuralmind/nm-learn/internal/note"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/redact"
)

// maxPart is the most bytes in a subject, a predicate, an object or a proof.
const maxPart = 4096

// store is the facts within one transaction.
type store struct {
	tx    *sql.Tx
	notes note.Store
}

type row struct {
	record.Fact
	subjectKey, predicateKey, objectKey string
	from                                int64
	to                                  sql.NullInt64
}

func (r *row) fields() []any {
	return []any{&r.ID, &r.Subject, &r.Predicate, &r.Object, &r.subjectKey, &r.predicateKey, &r.objectKey, &r.Proof, &r.OccurredAt, &r.from, &r.to}
}

const columns = "note, subject, predicate, object, subject_key, predicate_key, object_key, proof, occurred_at, valid_from, valid_to"

func (r row) record(outcome record.Outcome) record.Fact {
	r.ValidFrom, r.ValidTo, r.Outcome = stamp(r.from), "", outcome
	if r.to.Valid {
		r.ValidTo = stamp(r.to.Int64)
	}
	return r.Fact
}

func (s store) rows(condition string, args ...any) ([]row, error) {
	return memory.Select(s.tx, (*row).fields, "SELECT "+columns+" FROM facts WHERE "+condition, args...)
}

// add keeps a fact, unless it is already known.
func (s store) add(r row) (record.Fact, error) {
	// A fact that is given with its own times may be one that was invalidated since it was exported.
	known, err := s.rows(`subject_key = ? AND predicate_key = ? AND object_key = ? AND ?4 IN ('', occurred_at)
		AND (valid_from = ?5 OR valid_to IS NULL AND ?6 IS NULL) ORDER BY valid_from = ?5 DESC LIMIT 1`,
		r.subjectKey, r.predicateKey, r.objectKey, r.OccurredAt, r.from, r.to)
	switch {
	case err != nil:
		return record.Fact{}, err
	case len(known) > 0 && r.to.Valid && !known[0].to.Valid:
		return s.close(known[0], r.to.Int64)
	case len(known) > 0:
		return known[0].record(record.OutcomeUnchanged), nil
	}
	if r.Subject, err = s.firstSpelling(r.subjectKey, r.Subject); err != nil {
		return record.Fact{}, err
	}
	if r.Object, err = s.firstSpelling(r.objectKey, r.Object); err != nil {
		return record.Fact{}, err
	}
	if _, err := s.notes.Get(r.ID); !note.Unknown(err) {
		r.ID = "" // another note has it
	}
	added, err := s.notes.Add(r.note())
	if err != nil {
		return record.Fact{}, err
	}
	r.ID = added.ID
	_, err = s.tx.Exec("INSERT INTO facts ("+columns+") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", r.fields()...)
	return r.record(record.OutcomeCreated), err
}

func (r row) note() record.Note {
	n := record.Note{ID: r.ID, Kind: record.NoteFact, Text: r.Subject + " " + r.predicateKey + " " + r.Object, Created: stamp(r.from)}
	if r.OccurredAt != "" {
		n.Text += " (" + r.OccurredAt + ")"
	}
	if r.to.Valid {
		n.Status, n.Updated = record.NoteInvalidated, stamp(r.to.Int64)
	}
	return n
}

func (s store) firstSpelling(key, typed string) (string, error) {
	names, err := memory.Strings(s.tx, `SELECT * FROM (SELECT subject FROM facts WHERE subject_key = ?1 LIMIT 1)
		UNION ALL SELECT * FROM (SELECT object FROM facts WHERE object_key = ?1 LIMIT 1)`, key)
	return append(names, typed)[0], err
}

// close ends the belief in a fact. It lasted a moment at least, whatever the clock says.
func (s store) close(r row, at int64) (record.Fact, error) {
	r.to = sql.NullInt64{Int64: max(at, r.from+1), Valid: true}
	if _, err := s.notes.SetStatus(r.ID, record.NoteInvalidated); err != nil {
		return record.Fact{}, err
	}
	_, err := s.tx.Exec("UPDATE facts SET valid_to = ? WHERE note = ?", r.to, r.ID)
	return r.record(record.OutcomeUpdated), err
}

// newRow checks and masks a fact.
func newRow(f record.Fact, now time.Time) (r row, err error) {
	clean := func(text string) string { return redact.Mask(strings.TrimSpace(strings.ToValidUTF8(text, "\uFFFD"))) }
	r.Fact = record.Fact{ID: f.ID, Subject: clean(f.Subject), Predicate: clean(f.Predicate), Object: clean(f.Object), Proof: clean(f.Proof)}
	switch {
	case r.Subject == "" || r.Predicate == "" || r.Object == "":
		return r, cli.Usagef("a fact needs a subject, a predicate and an object")
	case max(len(r.Subject), len(r.Predicate), len(r.Object), len(r.Proof)) > maxPart:
		return r, cli.Usagef(`each part of a fact has at most %d bytes; keep a longer text with "neuralmind remember"`, maxPart)
	}
	r.Object = maskedValue(r.Fact)
	r.subjectKey, r.predicateKey, r.objectKey = entityKey(r.Subject), predicateKey(r.Predicate), entityKey(r.Object)
	occurred, occurredErr := parsePeriod(f.OccurredAt, now)
	from, fromErr := parsePeriod(cmp.Or(strings.TrimSpace(f.ValidFrom), "now"), now)
	to, toErr := parsePeriod(f.ValidTo, now)
	if err := cmp.Or(occurredErr, fromErr, toErr); err != nil {
		return r, err
	}
	r.OccurredAt, r.from = occurred.text, from.first.UnixMicro()
	if to.given() {
		r.to = sql.NullInt64{Int64: to.first.UnixMicro(), Valid: true}
	}
	if r.to.Valid && r.to.Int64 < r.from {
		return r, cli.Usagef("valid_to is before valid_from, which is %s", stamp(r.from))
	}
	return r, nil
}

// maskedValue masks an object that only the rest of its fact shows to be a secret, as in "db password hunter2".
func maskedValue(f record.Fact) string {
	name := predicateKey(f.Predicate)
	if name == "is" || name == "=" || name == "equals" {
		name = f.Subject
	}
	lead := strings.ReplaceAll(strings.TrimSuffix(name, " is"), " ", "_") + " = "
	if masked, ok := strings.CutPrefix(redact.Mask(lead+strconv.Quote(f.Object)), lead); ok {
		if object, err := strconv.Unquote(masked); err == nil {
			return object
		}
	}
	return f.Object
}
