package lesson

import (
	"database/sql"
	"encoding/json"
	"errors"
	"strconv"
	"time"

	"neuralmind/nm-learn/internal/memory"
	"neuralmind/nm-learn/internal/synapse"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

// Watcher is the session of the edits that a file watcher saw.
const Watcher = "neuralmind watch"

const (
	cursorKey = "learned_through"
	unlearned = `e.id > coalesce((SELECT CAST(value AS INTEGER) FROM meta WHERE key = '` + cursorKey + `'), 0)
		AND e.teaches AND e.kind IN ('read', 'edit', 'start', 'end')`
	// step is how many events are learned from between looks at the clock.
	step = 100
	// The store is pruned once a day, and after this many events.
	pruneEvery = 500
	// Echo is how soon after a hook the watcher reports the same edit.
	Echo = 30 * time.Second
)

// Heeds reports whether an event of this kind can change what was learned.
func Heeds(kind record.EventKind) bool {
	return kind == record.EventRead || kind == record.EventEdit || kind == record.EventStart || kind == record.EventEnd
}

// event is a stored event, as far as it teaches.
type event struct {
	id, session, prompt, at                        int64
	kind                                           record.EventKind
	sessionName, subagent, path, branch, namespace string
	anchors                                        []byte
}

// before returns the stored time that is a span earlier than the event.
func (e event) before(span time.Duration) int64 { return e.at - span.Microseconds() }

// Behind reports whether any stored event has yet to be learned from.
func Behind(tx *sql.Tx) (behind bool, err error) {
	err = tx.QueryRow("SELECT EXISTS (SELECT 1 FROM events e WHERE " + unlearned + ")").Scan(&behind)
	return behind, err
}

// Change is something that was learned: that a cause leads to a file, or that a file is linked to others.
type Change struct {
	Linked bool
	Cause  string
	Paths  []string
}

// Learn learns from each stored event once. What does not fit in the time is left for the next call.
func Learn(tx *sql.Tx, p project.Project, limit time.Duration) (changes []Change, err error) {
	for start := time.Now(); ; {
		events, err := memory.Select(tx, func(e *event) []any {
			return []any{&e.id, &e.session, &e.prompt, &e.at, &e.kind, &e.sessionName, &e.subagent, &e.path, &e.branch, &e.namespace, &e.anchors}
		}, `SELECT e.id, e.session, coalesce(e.prompt, 0), e.at, e.kind, s.name, e.subagent, e.path, e.branch, e.namespace, e.anchors
			FROM events e CROSS JOIN sessions s ON s.id = e.session WHERE `+unlearned+` ORDER BY e.id LIMIT ?`, step)
		if err != nil || len(events) == 0 {
			return changes, err
		}
		for _, e := range events {
			if e.namespace == "" {
				e.namespace = synapse.OfBranch(p, e.branch)
			}
			learned, err := learnFrom(tx, e)
			if err != nil {
				return nil, err
			}
			changes = append(changes, learned...)
		}
		if err := advance(tx, events[len(events)-1].id); err != nil || len(events) < step || time.Since(start) > limit {
			return changes, err
		}
	}
}

// advance notes how far the events have been learned from, and prunes when that is due.
func advance(tx *sql.Tx, through int64) error {
	cursor, cursorErr := memory.Meta(tx, cursorKey)
	pruned, prunedErr := memory.Meta(tx, synapse.LastDecayKey)
	if err := errors.Join(cursorErr, prunedErr, memory.SetMeta(tx, cursorKey, strconv.FormatInt(through, 10))); err != nil {
		return err
	}
	from, _ := strconv.ParseInt(cursor, 10, 64) // both are empty at first
	last, _ := time.Parse(time.RFC3339, pruned)
	if from/pruneEvery == through/pruneEvery && time.Since(last) < 24*time.Hour {
		return nil
	}
	_, err := synapse.In(tx).Decay()
	return err
}

func learnFrom(tx *sql.Tx, e event) (changes []Change, err error) {
	store := synapse.Store{Tx: tx, Now: time.UnixMicro(e.at)}
	if e.kind == record.EventStart || e.kind == record.EventEnd {
		return nil, endScratch(store, e)
	}
	if echoed, err := isEcho(tx, e); err != nil || echoed || e.path == "" {
		return nil, err
	}
	linked, linkErr := associate(store, e)
	if len(linked) > 0 {
		changes = append(changes, Change{Linked: true, Cause: strconv.FormatInt(e.at, 10), Paths: append([]string{e.path}, linked...)})
	}
	causes, creditErr := credit(tx, e)
	if len(causes) > 0 {
		changes = append(changes, Change{Cause: causes[0].Name, Paths: []string{e.path}})
	}
	return changes, errors.Join(linkErr, creditErr)
}

// endScratch empties the ephemeral namespace, unless the session only goes on after a compaction.
func endScratch(store synapse.Store, e event) error {
	var compacted bool
	err := store.Tx.QueryRow("SELECT EXISTS (SELECT 1 FROM events WHERE session = ? AND kind = 'compact' AND at BETWEEN ? AND ?)",
		e.session, e.before(questionLasts), e.at).Scan(&compacted)
	if err == nil && (!compacted || e.kind == record.EventEnd) {
		_, err = store.Reset(synapse.Ephemeral)
	}
	return err
}

func isEcho(tx *sql.Tx, e event) (echoed bool, err error) {
	if e.sessionName == Watcher {
		err = tx.QueryRow(`SELECT EXISTS (SELECT 1 FROM events WHERE id > ? AND +session != ? AND kind = 'edit' AND path = ? AND at > ?)`,
			e.id-step, e.session, e.path, e.before(Echo)).Scan(&echoed)
	}
	return echoed, err
}

func (e event) outcomes() []Outcome {
	var anchors []Anchor
	if json.Unmarshal(e.anchors, &anchors) != nil || len(anchors) == 0 {
		anchors = []Anchor{0}
	}
	outcomes := make([]Outcome, len(anchors))
	for i, anchor := range anchors {
		outcomes[i] = Outcome{Path: e.path, Kind: string(e.kind), Anchor: anchor}
	}
	return outcomes
}
