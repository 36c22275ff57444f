package note

import "neuralmind/schema/record"

// Newest returns up to limit active notes that meet an SQL condition, which an index by time should serve.
func (s Store) Newest(limit int, condition string, args ...any) (notes []record.Note, err error) {
	rows, err := s.rows(condition+" AND status = ? ORDER BY created DESC, number DESC LIMIT ?", append(args, record.NoteActive, limit)...)
	for _, r := range rows {
		notes = append(notes, r.Note)
	}
	return notes, err
}
