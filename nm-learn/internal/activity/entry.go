// Package activity keeps what agents did, and what each conversation already holds.
package activity

import (
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"neuralmind/nm-learn/internal/lesson"
	"neuralmind/nm-learn/internal/memory"
	"neuralmind/nm-learn/internal/synapse"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/redact"
)

// The most that is kept of one event.
const (
	maxText  = 2000
	maxError = 1000
	maxSpans = 50
)

// Uses says what an event may be kept for. With neither, it is not kept.
type Uses struct{ Recap, Teaches bool }

// Entry is an event as it is stored: masked, bounded, and with its path from the repository's top.
type Entry struct {
	record.Event
	Uses
	Identity     []byte
	At           int64
	Branch, Head string
	Namespace    string
	Anchors      []lesson.Anchor
}

// NewEntry returns the entry for an event that is happening now.
func NewEntry(p project.Project, header record.Stream, event record.Event, uses Uses) Entry {
	identity := []byte(rand.Text())
	if event.Call != "" {
		identity = fmt.Appendf(nil, "%q %v", []string{event.Session, event.Subagent, event.Call, string(event.Kind), event.Path, event.Text}, event.Lines)
	}
	sum := sha256.Sum256(identity)
	if uses == (Uses{}) {
		event.Text, event.Error = "", "" // not even while it waits in the queue
	}
	entry := Entry{Uses: uses, Identity: sum[:16], At: time.Now().UnixMicro(), Branch: header.Branch, Head: header.Head}
	if uses.Teaches {
		entry.Namespace, entry.Anchors = synapse.Active(p, header), lesson.Anchors(p, event.Path, event.Lines)
	}
	event.Path = memory.Stored(p, event.Path)
	event.Lines = event.Lines[:min(len(event.Lines), maxSpans)]
	entry.Event = Kept(event)
	return entry
}

// Kept returns an event with its texts masked and cut as they are stored.
func Kept(event record.Event) record.Event {
	event.Text, event.Error = keptText(event.Text), redact.Mask(event.Error)
	if excess := len(event.Error) - maxError; excess > 0 {
		rest := event.Error[excess:]
		event.Error = strings.ToValidUTF8(rest[strings.IndexByte(rest, '\n')+1:], "") // half a line would differ from one time to the next
	}
	return event
}

func keptText(text string) string {
	text = redact.Mask(text)
	return strings.ToValidUTF8(text[:min(len(text), maxText)], "")
}

func add(tx *sql.Tx, e Entry) error {
	if err := forgetGiven(tx, e); err != nil || e.Uses == (Uses{}) {
		return err
	}
	return insert(tx, e)
}

func insert(tx *sql.Tx, e Entry) error {
	lines, _ := json.Marshal(e.Lines) // numbers always encode
	anchors, _ := json.Marshal(e.Anchors)
	if _, err := tx.Exec("INSERT INTO sessions (name, agent) VALUES (?, ?) ON CONFLICT DO NOTHING", e.Session, e.Agent); err != nil {
		return err
	}
	_, err := tx.Exec(`
		INSERT INTO events (session, prompt, at, kind, identity, subagent, branch, head, path, lines, text, exit_code, error, recap, teaches, namespace, anchors)
		SELECT s.id,
			(SELECT id FROM events WHERE session = s.id AND kind = 'prompt' AND at <= ?2 AND ?3 != 'prompt' ORDER BY at DESC LIMIT 1),
			?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16
		FROM sessions s WHERE name = ?1
		ON CONFLICT DO NOTHING`,
		e.Session, e.At, string(e.Kind), e.Identity, e.Subagent, e.Branch, e.Head, e.Path, string(lines), e.Text, e.ExitCode, e.Error, e.Recap, e.Teaches,
		e.Namespace, string(anchors))
	return err
}

// prune keeps the newest events, and the sessions that they belong to.
func prune(tx *sql.Tx, maxEvents int) error {
	result, err := tx.Exec("DELETE FROM events WHERE id <= (SELECT max(id) FROM events) - ?", maxEvents)
	if err != nil {
		return err
	}
	if removed, err := result.RowsAffected(); err != nil || removed == 0 {
		return err
	}
	_, err = tx.Exec("DELETE FROM sessions WHERE NOT EXISTS (SELECT 1 FROM events WHERE session = sessions.id)")
	return err
}

// Events returns what is remembered of one session, or of all, oldest first.
func Events(tx *sql.Tx, p project.Project, session string) ([]record.Event, error) {
	type row struct {
		record.Event
		at    int64
		lines []byte
	}
	rows, err := memory.Select(tx, func(r *row) []any {
		return []any{&r.Kind, &r.Agent, &r.Session, &r.Subagent, &r.Path, &r.lines, &r.Text, &r.ExitCode, &r.Error, &r.at, &r.Prompt}
	}, `
		SELECT e.kind, s.agent, s.name, e.subagent, e.path, e.lines, e.text, e.exit_code, e.error, e.at, coalesce(p.text, '')
		FROM events e JOIN sessions s ON s.id = e.session LEFT JOIN events p ON p.id = e.prompt
		WHERE ?1 IN ('', s.name) ORDER BY e.at, e.id`, session)
	events := make([]record.Event, len(rows))
	for i, r := range rows {
		r.Path, r.Time = memory.Local(p, r.Path), Timestamp(time.UnixMicro(r.at))
		if err := json.Unmarshal(r.lines, &r.Lines); err != nil {
			return nil, err
		}
		events[i] = r.Event
	}
	return events, err
}

// LeadingUpTo returns the last few commands and edits of an entry's conversation, up to the entry itself, oldest first.
func LeadingUpTo(tx *sql.Tx, last Entry, span time.Duration, limit int) ([]record.Event, error) {
	events, err := memory.Select(tx, func(e *record.Event) []any { return []any{&e.Kind, &e.Text, &e.ExitCode, &e.Error} }, `
		SELECT kind, text, exit_code, error FROM events
		WHERE session = (SELECT id FROM sessions WHERE name = ?) AND subagent = ? AND kind IN ('command', 'edit') AND at BETWEEN ? AND ?
		ORDER BY at DESC, id DESC LIMIT ?`, last.Session, last.Subagent, last.At-span.Microseconds(), last.At, limit)
	slices.Reverse(events)
	return events, err
}

// Timestamp writes a time as records have it.
func Timestamp(t time.Time) string { return t.UTC().Format(time.RFC3339) }

// Clear deletes every session and question, and returns how many sessions there were. What they taught stays.
func Clear(tx *sql.Tx) (sessions int, err error) {
	if sessions, err = CountSessions(tx); err == nil {
		_, err = tx.Exec("DELETE FROM events; DELETE FROM sessions; DELETE FROM given; DELETE FROM questions")
	}
	return sessions, err
}

// CountSessions says how many sessions are remembered.
func CountSessions(tx *sql.Tx) (sessions int, err error) {
	err = tx.QueryRow("SELECT count(*) FROM sessions WHERE name != ?", lesson.Watcher).Scan(&sessions)
	return sessions, err
}
