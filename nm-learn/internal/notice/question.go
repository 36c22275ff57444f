package notice

import (
	"database/sql"
	"slices"

	"neuralmind/nm-learn/internal/decision"
	"neuralmind/nm-learn/internal/fact"
	"neuralmind/nm-learn/internal/note"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

const (
	// How many notes are offered for a question's wording, and for the files in hand.
	maxRecalled = 8
	maxAnchored = 100
	// maxUnmatchedFacts is how many of the newest facts about a subject stand in when none is near the question.
	maxUnmatchedFacts = 2
)

// ForQuestion returns the active notes that may answer a question, the best first. A fact counts only if its subject is named.
func ForQuestion(tx *sql.Tx, p project.Project, query record.Query) ([]record.Note, error) {
	store := note.In(tx, p)
	recalled, err := store.Recall(note.Question{Query: query, Filter: note.Filter{Statuses: note.Active, Limit: maxRecalled}})
	if err != nil {
		return nil, err
	}
	named, err := fact.Named(tx, query.Text, maxAnchored)
	recalled = slices.DeleteFunc(recalled, func(n record.Note) bool { return n.Kind == record.NoteFact && !slices.Contains(named, n.ID) })
	if err != nil || len(named) == 0 || slices.ContainsFunc(recalled, func(n record.Note) bool { return n.Kind == record.NoteFact }) {
		return recalled, err
	}
	for _, id := range named[:min(len(named), maxUnmatchedFacts)] {
		n, err := store.Get(id)
		if err != nil {
			return nil, err
		}
		recalled = append(recalled, n)
	}
	return recalled, nil
}

// ForFiles returns the decisions and then the lessons about any of the files, with the symbols that they keep to.
func ForFiles(tx *sql.Tx, p project.Project, paths []string, decisionStatuses []record.NoteStatus) ([]record.Note, error) {
	return forFiles(tx, p, paths, decisionStatuses, maxAnchored)
}

// forFiles takes the most notes of each kind, or 0 for all.
func forFiles(tx *sql.Tx, p project.Project, paths []string, decisionStatuses []record.NoteStatus, limit int) ([]record.Note, error) {
	store := note.In(tx, p)
	found, err := store.ForFiles(paths, note.Filter{Kinds: []record.NoteKind{record.NoteDecision}, Statuses: decisionStatuses, Limit: limit})
	if err != nil {
		return nil, err
	}
	for i, n := range found {
		d, err := decision.In(tx, p).Of(n)
		if err != nil {
			return nil, err
		}
		found[i].Symbols = map[string][]string{}
		for _, path := range paths {
			if symbols := decision.SymbolsIn(d, path); len(symbols) > 0 {
				found[i].Symbols[path] = symbols
			}
		}
	}
	lessons, err := store.ForFiles(paths, note.Filter{Kinds: []record.NoteKind{record.NoteLesson}, Statuses: note.Active, Limit: limit})
	return append(found, lessons...), err
}

// Merge adds the notes about files to those that were recalled, each note once.
func Merge(recalled, anchored []record.Note) []record.Note {
	for _, n := range anchored {
		if at := slices.IndexFunc(recalled, func(r record.Note) bool { return r.ID == n.ID }); at >= 0 {
			recalled[at].Symbols = n.Symbols
		} else {
			recalled = append(recalled, n)
		}
	}
	return recalled
}
