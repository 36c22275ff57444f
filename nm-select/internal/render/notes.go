package render

import (
	"fmt"
	"slices"
	"strings"

	"neuralmind/nm-select/internal/notes"
	"neuralmind/nm-select/internal/tokens"
	"neuralmind/schema/record"
)

const (
	maxNotes = 5
	// A note is clipped to longNote characters or, where that does not fit, to shortNote.
	longNote, shortNote = 360, 120
	maxLabel, maxPlaces = 130, 2
	// governedHits is how many of the best hits bring the notes about their code.
	governedHits = 3
	// noteShare is the most of a budget that notes take from code, in percent.
	noteShare = 40
)

// noted is the view of notes alone. Where the input tells of files being read or edited, only the notes about those lines count.
func noted(in *input, room int) string {
	events := slices.DeleteFunc(in.events, func(e record.Event) bool { return e.Path == "" })
	return in.show(slices.DeleteFunc(slices.Clone(in.notes), func(n record.Note) bool {
		return len(events) > 0 && len(n.Files) > 0 &&
			!slices.ContainsFunc(events, func(e record.Event) bool { return notes.GovernsEvent(n, e, in.symbols) })
	}), room)
}

// relevantNotes writes the active notes that match the question, and then those about the best hits.
func (in *input) relevantNotes(room int) string {
	active := slices.DeleteFunc(slices.Clone(in.notes), func(n record.Note) bool { return n.Status != record.NoteActive })
	var chosen []record.Note
	if len(in.queries) > 0 {
		chosen = notes.Matching(active, in.queries[0].Text)
	}
	for _, hit := range in.hits[:min(len(in.hits), governedHits)] {
		for _, n := range active {
			known := slices.ContainsFunc(chosen, func(other record.Note) bool { return other.ID == n.ID })
			if !known && hit.Score >= promptScore*in.hits[0].Score && notes.GovernsHit(n, hit) {
				chosen = append(chosen, n)
			}
		}
	}
	if len(in.hits) > 0 {
		room = room * noteShare / 100
	}
	return in.show(chosen, room)
}

// show lists as many of the notes as fit.
func (in *input) show(chosen []record.Note, room int) string {
	const heading = record.NotesHeading + "\n"
	p := page{room: room - tokens.Weight(heading)}
	in.shown = nil
	for _, n := range chosen {
		if len(in.shown) < maxNotes && (p.add(noteLine(n, longNote), 0) || p.add(noteLine(n, shortNote), 0)) {
			in.shown = append(in.shown, n)
		}
	}
	if p.Len() == 0 {
		return ""
	}
	return heading + p.String()
}

func noteLine(n record.Note, limit int) string {
	var about []string
	for _, path := range n.Files[:min(len(n.Files), maxPlaces)] {
		about = append(about, strings.TrimSuffix(path+"#"+strings.Join(n.Symbols[path], ","), "#"))
	}
	line := fmt.Sprintf("- [%s] %s", clip(notes.Label(n), maxLabel), clip(notes.Inert(notes.Wording(n)), limit))
	if len(about) > 0 {
		line += " (" + clip(strings.Join(about, ", "), maxLabel) + ")"
	}
	return notes.Inert(line) + "\n"
}
