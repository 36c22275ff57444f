package activity

import (
	"database/sql"
	"encoding/json"
	"fmt"

	"neuralmind/nm-learn/internal/feed"
	"neuralmind/nm-learn/internal/lesson"
	"neuralmind/nm-learn/internal/memory"
	"neuralmind/schema/record"
)

// maxNews keeps an import, or the learning of a backlog, from flooding the feed.
const maxNews = 50

// News returns what the feed is to tell of the entries: the reads and edits that are kept.
func News(entries []Entry) (news []record.Activity) {
	for _, e := range entries {
		if e.Uses == (Uses{}) || e.Path == "" || e.Kind != record.EventRead && e.Kind != record.EventEdit {
			continue
		}
		a := record.Activity{ID: feed.ID(e.Identity), Kind: record.ActivityKind(e.Kind), Source: e.Agent, Paths: []string{e.Path}}
		if e.Session == lesson.Watcher {
			a.Source = feed.Watcher
		}
		if len(e.Lines) > 0 {
			a.Text = fmt.Sprintf("lines %d-%d", e.Lines[0][0], e.Lines[len(e.Lines)-1][1])
		}
		news = append(news, a)
	}
	return news
}

// NewsOfLearning returns what the feed is to tell of the latest changes.
func NewsOfLearning(changes []lesson.Change) (news []record.Activity) {
	for _, c := range changes[max(0, len(changes)-maxNews):] {
		a := record.Activity{ID: feed.ID(c.Cause, c.Paths), Kind: record.ActivityLift, Source: "work", Paths: c.Paths, Text: "ranks higher for similar questions"}
		if c.Linked {
			a.Kind, a.Text = record.ActivityLink, "worked on together"
		}
		news = append(news, a)
	}
	return news
}

// notesKept runs work, and returns what the feed is to tell of the notes that it added.
func notesKept(tx *sql.Tx, work func(*sql.Tx) error) (news []record.Activity, err error) {
	var last int64
	if err := tx.QueryRow("SELECT coalesce(max(number), 0) FROM notes").Scan(&last); err != nil {
		return nil, err
	}
	if err := work(tx); err != nil {
		return nil, err
	}
	type row struct {
		id, kind string
		paths    []byte
	}
	rows, err := memory.Select(tx, func(r *row) []any { return []any{&r.id, &r.kind, &r.paths} }, `
		SELECT id, kind, (SELECT json_group_array(path) FROM note_files WHERE note = number) FROM notes WHERE number > ? ORDER BY number LIMIT ?`, last, maxNews)
	for _, r := range rows {
		a := record.Activity{ID: feed.ID(r.id), Kind: record.ActivityNote, Source: r.kind, Note: r.id, Text: r.id}
		if err := json.Unmarshal(r.paths, &a.Paths); err != nil {
			return nil, err
		}
		news = append(news, a)
	}
	return news, err
}
