package decision

import (
	"cmp"
	"slices"
	"strings"

	"neuralmind/nm-learn/internal/memory"
	"neuralmind/nm-learn/internal/note"
	"neuralmind/schema/record"
	"neuralmind/schema/words"
)

// The scores of the ways in which a decision answers "why". Those of mere wording are lower.
const (
	scoreNamed     = 1
	scoreGoverning = 0.9
	scoreWording   = 0.8
)

// subject is what a question asks about.
type subject struct {
	query  record.Query
	places []record.Blame
}

// candidates returns the stored decisions, scored by their wording, and the trailers that were never imported.
func (s Store) candidates(q record.Query, trailers []record.Decision) ([]record.Decision, error) {
	all, err := s.All()
	if err != nil {
		return nil, err
	}
	recalled, err := s.notes.Recall(note.Question{Query: q, Filter: note.Filter{Kinds: kind, Statuses: []record.NoteStatus{record.NoteActive, record.NoteStale}}})
	if err != nil {
		return nil, err
	}
	stored := byID(all)
	for _, n := range recalled {
		stored[n.ID].Score = n.Score * scoreWording
	}
	imported, err := memory.Strings(s.tx, "SELECT id FROM decision_trailers")
	return append(all, slices.DeleteFunc(slices.Clone(trailers), func(d record.Decision) bool {
		return stored[d.ID] != nil || slices.Contains(imported, d.ID)
	})...), err
}

// best returns the candidates that are about the subject, the closest first.
func (about subject) best(candidates []record.Decision, limit int) (found []record.Decision) {
	for _, d := range candidates {
		again := slices.ContainsFunc(found, func(other record.Decision) bool { return other.ID == d.ID })
		if d.Score = max(d.Score, about.score(d)); d.Score > 0 && d.Status != record.NoteInvalidated && !again {
			d.Files = filesOf(d)
			found = append(found, d)
		}
	}
	slices.SortStableFunc(found, func(a, b record.Decision) int { return cmp.Compare(b.Score, a.Score) })
	return found[:min(len(found), limit)]
}

func (about subject) score(d record.Decision) (score float64) {
	if slices.Contains(d.Tags, "trailer") && slices.ContainsFunc(d.Tags, func(tag string) bool { return tag != "trailer" && about.mentions(tag) }) {
		return scoreNamed
	}
	for _, a := range d.Anchors {
		if a.Symbol != "" && about.mentions(a.Symbol) {
			return scoreNamed
		}
		for _, place := range about.places {
			if within(place.Path, a.Path, "/") && within(place.Symbol, a.Symbol, ".") || within(a.Path, place.Path, "/") && within(a.Symbol, place.Symbol, ".") {
				score = scoreGoverning
			}
		}
	}
	return score
}

func within(inner, outer, separator string) bool {
	return outer == "" || strings.HasPrefix(inner+separator, outer+separator)
}

// mentions reports whether the question has every identifier of a name.
func (about subject) mentions(name string) bool {
	asked, parts := slices.Collect(words.Identifiers(strings.ToLower(about.query.Text))), slices.Collect(words.Identifiers(strings.ToLower(name)))
	return len(parts) > 0 && !slices.ContainsFunc(parts, func(part string) bool { return !slices.Contains(asked, part) })
}
