package note

import (
	"cmp"
	"strings"

	"neuralmind/nm-learn/internal/memory"
	"neuralmind/schema/record"
)

// Filter chooses notes. A field that is empty allows all.
type Filter struct {
	Kinds    []record.NoteKind
	Statuses []record.NoteStatus
	// Category is compared without regard to case.
	Category string
	Limit    int
}

// Active is the statuses of the notes that still hold.
var Active = []record.NoteStatus{record.NoteActive}

// List returns notes, the newest first.
func (s Store) List(f Filter) ([]record.Note, error) { return s.list(f, "") }

// ForFiles returns the notes about any of the files or a folder above one, the newest first.
func (s Store) ForFiles(paths []string, f Filter) ([]record.Note, error) {
	var places []string
	for _, path := range paths {
		for place := memory.Stored(s.project, path); place != ""; place = place[:max(0, strings.LastIndexByte(place, '/'))] {
			places = append(places, place)
		}
	}
	return s.list(f, "number IN (SELECT note FROM note_files WHERE path IN (SELECT value FROM json_each(?5))) AND", jsonList(places))
}

func (s Store) list(f Filter, condition string, args ...any) ([]record.Note, error) {
	// Naming every kind and status lets the index serve, unless files narrow the search further.
	column := "kind"
	if condition != "" {
		column = "+kind"
	}
	rows, err := s.rows(condition+" "+column+` IN (SELECT value FROM json_each(?1)) AND status IN (SELECT value FROM json_each(?2))
		AND (?3 = '' OR category = ?3 COLLATE NOCASE) ORDER BY created DESC, number DESC LIMIT ?4`,
		append([]any{jsonList(orAll(f.Kinds, kinds)), jsonList(orAll(f.Statuses, statuses)), f.Category, cmp.Or(f.Limit, -1)}, args...)...)
	return notesOf(rows), err
}

func orAll[T any](chosen, all []T) []T {
	if len(chosen) == 0 {
		return all
	}
	return chosen
}

// Newest returns up to limit active notes that meet an SQL condition, which an index by time should serve.
func (s Store) Newest(limit int, condition string, args ...any) (notes []record.Note, err error) {
	rows, err := s.rows(condition+" AND status = ? ORDER BY created DESC, number DESC LIMIT ?", append(args, record.NoteActive, limit)...)
	for _, r := range rows {
		notes = append(notes, r.Note)
	}
	return notes, err
}

// CountBySource counts the notes that each session gave, apart from the remedies that were captured unasked.
func (s Store) CountBySource() (map[string]int, error) {
	type tally struct {
		source string
		notes  int
	}
	tallies, err := memory.Select(s.tx, func(t *tally) []any { return []any{&t.source, &t.notes} },
		`SELECT source, count(*) FROM notes WHERE source != '' AND tags NOT GLOB '*"error:*' GROUP BY source`)
	counts := map[string]int{}
	for _, t := range tallies {
		counts[t.source] = t.notes
	}
	return counts, err
}
