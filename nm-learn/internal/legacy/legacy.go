// Package legacy reads the Python NeuralMind's databases. It works on a copy,
// because SQLite creates files beside a database even when it only reads.
package legacy

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"neuralmind/nm-learn/internal/memory"
	"neuralmind/nm-learn/internal/synapse"
	"neuralmind/schema/safefile"
)

// Memory is what a database held, with its ends as they were written.
type Memory struct {
	Links   []synapse.Link
	Pending []Pending
}

// Pending is a synapse that waited for review.
type Pending struct {
	Source, Target, Reason string
	Score                  float64
	Hint                   string `json:"reviewer_hint"`
}

// IsDatabase reports whether a file that starts with head is SQLite's.
func IsDatabase(head []byte) bool { return bytes.HasPrefix(head, []byte("SQLite format 3\x00")) }

// Read returns the synapses of the database at path.
func Read(ctx context.Context, path string) (Memory, error) { return ReadWith(ctx, path, read) }

// ReadWith returns what read finds in the database at path, with the rows that are only in its write-ahead log.
func ReadWith[T any](ctx context.Context, path string, read func(*sql.Tx) (T, error)) (none T, err error) {
	dir, err := os.MkdirTemp("", "neuralmind-")
	if err != nil {
		return none, err
	}
	defer os.RemoveAll(dir)
	copied := filepath.Join(dir, "copy.db")
	if err := snapshot(path, copied); err != nil {
		return none, err
	}
	db, err := sql.Open("sqlite", copied+"?_pragma=trusted_schema(0)")
	if err != nil {
		return none, err
	}
	defer db.Close()
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return none, err
	}
	defer tx.Rollback()
	return read(tx)
}

// snapshot fails if the log was folded into the database meanwhile, since the copies would not match.
func snapshot(from, to string) error {
	before, err := os.Lstat(from)
	if err != nil {
		return err
	}
	for _, suffix := range []string{"", "-wal", "-journal"} {
		if err := safefile.Copy(from+suffix, to+suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if after, err := os.Lstat(from); err != nil || !after.ModTime().Equal(before.ModTime()) {
		return errors.New("another program is writing to it")
	}
	return nil
}

// table is one of the two that hold links, and the names of its columns.
type table struct {
	kind                        synapse.Kind
	name, source, target, count string
}

func read(tx *sql.Tx) (m Memory, err error) {
	tables, err := memory.Strings(tx, "SELECT name FROM sqlite_schema WHERE type = 'table'")
	if err != nil {
		return m, err
	}
	if !slices.Contains(tables, "synapses") {
		return m, errors.New("it has no table of synapses")
	}
	meta := func(key string) (value string) {
		value, _ = memory.Meta(tx, key) // the oldest files lack the table
		return value
	}
	lastDecay, _ := strconv.ParseFloat(meta("last_decay"), 64)
	if json.Unmarshal([]byte(meta("team_pending_review")), &m.Pending) != nil {
		m.Pending = nil
	}
	for _, t := range []table{
		{synapse.Edge, "synapses", "node_a", "node_b", "activation_count"},
		{synapse.Transition, "synapse_transitions", "from_node", "to_node", "count"},
	} {
		if slices.Contains(tables, t.name) {
			links, err := t.read(tx, lastDecay)
			if err != nil {
				return m, err
			}
			m.Links = append(m.Links, links...)
		}
	}
	return m, nil
}

// read leaves out session scratch, and the copy of the call graph that every build made.
func (t table) read(tx *sql.Tx, lastDecay float64) ([]synapse.Link, error) {
	columns, err := memory.Strings(tx, "SELECT name FROM pragma_table_info(?)", t.name)
	if err != nil {
		return nil, err
	}
	optional := func(column, otherwise string) string {
		if slices.Contains(columns, column) {
			return fmt.Sprintf("coalesce(%s, %s)", column, otherwise)
		}
		return otherwise
	}
	type row struct {
		synapse.Link
		created, used float64
	}
	selected := []string{t.source, t.target, optional("namespace", "'personal'") + " AS space", "weight", "CAST(" + t.count + " AS INTEGER)",
		optional("half_life_days", "0"), "created_at", "last_activated"}
	rows, err := memory.Select(tx, func(r *row) []any {
		return []any{&r.Source, &r.Target, &r.Namespace, &r.Weight, &r.Count, &r.HalfLife, &r.created, &r.used}
	}, fmt.Sprintf("SELECT %s FROM %s WHERE weight > 0 AND space NOT IN ('ephemeral', 'structural') ORDER BY weight DESC, 1, 2, 3",
		strings.Join(selected, ", "), t.name))
	links := make([]synapse.Link, len(rows))
	for i, r := range rows {
		// A stored weight has already decayed up to the last pass.
		r.Kind, r.Created, r.Used, r.Weighed = t.kind, moment(r.created), moment(r.used), moment(max(r.used, lastDecay))
		r.HalfLife = min(r.HalfLife, synapse.MaxHalfLife)
		links[i] = r.Link
	}
	return links, err
}

func moment(seconds float64) time.Time { return time.UnixMicro(int64(seconds * 1e6)) }
