package activity

import (
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"neuralmind/nm-learn/internal/memory"
	"neuralmind/schema/record"
)

const (
	// readsLast is how long a read is trusted to be still in view.
	readsLast = time.Hour
	// hitsLast bounds the table; a conversation this old is rarely taken up again.
	hitsLast = 7 * 24 * time.Hour
)

// The kinds of thing that a conversation is given.
const (
	GivenHit = "hit"
	// PassedOver is a hit that was found for a prompt and not thought worth showing.
	PassedOver = "passed"
	givenRead  = "read"
	givenNote  = "note"
)

// Gift is something that one conversation holds.
type Gift struct {
	Session, Subagent, Kind, Item string
	// Digest identifies its text.
	Digest string
	// Call is the tool call that brought it, if one did.
	Call string
	At   int64
}

func give(tx *sql.Tx, g Gift) error {
	_, err := tx.Exec("INSERT OR REPLACE INTO given (session, subagent, kind, item, digest, call, at) VALUES (?, ?, ?, ?, ?, ?, ?)",
		g.Session, g.Subagent, g.Kind, g.Item, g.Digest, g.Call, g.At)
	return err
}

// Holdings is what one conversation holds.
type Holdings map[Gift]bool

// Held returns a conversation's holdings.
func Held(tx *sql.Tx, session, subagent string) (Holdings, error) {
	gifts, err := memory.Select(tx, func(g *Gift) []any { return []any{&g.Kind, &g.Item, &g.Digest} },
		"SELECT kind, item, digest FROM given WHERE session = ? AND subagent = ?", session, subagent)
	held := Holdings{}
	for _, gift := range gifts {
		held[gift] = true
	}
	return held, err
}

// Has reports whether the same item, with the same text, is held as the given kind.
func (h Holdings) Has(kind string, g Gift) bool {
	return h[Gift{Kind: kind, Item: g.Item, Digest: g.Digest}]
}

// NoteGift identifies a note by its id, its status and its wording, so that a change to those is news.
func NoteGift(session, subagent string, n record.Note) Gift {
	digest := sha256.Sum256(fmt.Appendf(nil, "%s %q %q", n.Status, n.Title, n.Text))
	return Gift{Session: session, Subagent: subagent, Kind: givenNote, Item: n.ID, Digest: fmt.Sprintf("%.12x", digest), At: time.Now().UnixMicro()}
}

// HasNote reports whether a note is held as it is now.
func (h Holdings) HasNote(n record.Note) bool { return h.Has(givenNote, NoteGift("", "", n)) }

// earlierGift returns the version of a gift that the conversation holds, which is empty if there is none.
func earlierGift(tx *sql.Tx, g Gift) (earlier Gift, err error) {
	err = tx.QueryRow("SELECT digest, call, at FROM given WHERE (session, subagent, kind, item) = (?, ?, ?, ?)",
		g.Session, g.Subagent, g.Kind, g.Item).Scan(&earlier.Digest, &earlier.Call, &earlier.At)
	if errors.Is(err, sql.ErrNoRows) {
		err = nil
	}
	return earlier, err
}

// Repeats notes a read, and reports whether its conversation lately got the same
// text. The read after a repeat is never one, so asking again always works.
func Repeats(tx *sql.Tx, e Entry) (bool, error) {
	read := Gift{Session: e.Session, Subagent: e.Subagent, Kind: givenRead, Item: fmt.Sprint(e.Path, e.Lines), Digest: e.Digest, Call: e.Call, At: e.At}
	earlier, err := earlierGift(tx, read)
	if err != nil || e.Call != "" && earlier.Call == e.Call {
		return false, err
	}
	repeat := earlier.Digest == read.Digest && e.At-earlier.At < readsLast.Microseconds()
	if repeat {
		read.Digest = ""
	}
	return repeat, give(tx, read)
}

// forgetGiven follows a conversation as it loses text. A resumed one gets its
// prompts' blocks back, but old tool results may have been dropped.
func forgetGiven(tx *sql.Tx, e Entry) error {
	if e.Kind != record.EventStart && e.Kind != record.EventCompact {
		return nil
	}
	_, err := tx.Exec("DELETE FROM given WHERE session = ? AND at <= ? AND (kind = ? OR ?) OR at < ?",
		e.Session, e.At, givenRead, e.Source != record.SourceResume, e.At-hitsLast.Microseconds())
	return err
}
