package note

import (
	"cmp"
	"crypto/rand"
	"encoding/hex"
	"slices"
	"strings"
	"time"

	"neuralmind/nm-learn/internal/activity"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/redact"
)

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
