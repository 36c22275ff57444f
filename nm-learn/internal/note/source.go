package note

import "neuralmind/nm-learn/internal/memory"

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
