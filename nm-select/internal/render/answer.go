package render

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"neuralmind/nm-select/internal/tokens"
	"neuralmind/schema/record"
)

const (
	maxSignature = 140

	listHeading = "Also:\n"
	noMatch     = "No match. Try other words, or the name of a symbol or file.\n"
)

// answer is the notes that bear on a question, and then its code.
func answer(in *input, room int) string {
	notes := in.relevantNotes(room - tokens.Weight("\n"))
	switch {
	case len(in.hits) == 0:
		return cmp.Or(notes, noMatch)
	case notes != "":
		notes += "\n"
	}
	return notes + code(in, room-tokens.Weight(notes))
}

// code shows source for the best hits and signatures for the next, and counts the rest.
func code(in *input, room int) string {
	hits := in.hits
	p := page{room: room}
	keep := tokens.Weight(cutNotice(len(hits) + in.dropped))
	for i := range hits {
		hits[i].Shown = record.ShownNothing
	}
	addSources(&p, hits, keep, questionTerms(in.queries))
	addList(&p, hits, keep)
	cut := in.dropped
	for _, hit := range hits {
		if hit.Shown == record.ShownNothing {
			cut++
		}
	}
	p.add(cutNotice(cut), 0)
	return strings.TrimRight(p.String(), "\n") + "\n"
}

// addList gives signatures in the order of rank. Where not all fit, a file that
// is not yet in the answer is worth more than another symbol of one that is.
func addList(p *page, hits []record.Hit, keep int) {
	heading := listHeading
	if p.Len() == 0 {
		heading = ""
	}
	room := p.room - keep - tokens.Weight(heading)
	named := map[string]bool{}
	for _, hit := range hits {
		named[hit.Path] = named[hit.Path] || hit.Shown == record.ShownSource
	}
	entries := make([]string, len(hits))
	for _, newFiles := range []bool{true, false} {
		for i, hit := range hits {
			entry := listEntry(hit)
			if i == 0 && tokens.Weight(entry) > room {
				entry = hit.Place() + "\n"
			}
			if hit.Shown == record.ShownNothing && !(newFiles && named[hit.Path]) && tokens.Weight(entry) <= room {
				entries[i], hits[i].Shown, named[hit.Path] = entry, record.ShownSignature, true
				room -= tokens.Weight(entry)
			}
		}
	}
	if list := strings.Join(entries, ""); list != "" {
		p.add(heading+list, keep)
	}
}

func cutNotice(cut int) string {
	if cut == 0 {
		return ""
	}
	return fmt.Sprintf("(%d more cut; raise --budget)\n", cut)
}

func listEntry(hit record.Hit) string {
	return strings.TrimRight(hit.Place()+" "+clip(describe(hit), maxSignature), " ") + roleNote(hit) + "\n"
}

// isNameless reports whether a hit's label would only repeat its place.
func isNameless(hit record.Hit) bool {
	return hit.Kind == record.KindFile || hit.Page > 0 && hit.Label == record.PageName(hit.Page)
}

// describe gives the signature, after the enclosing type where the signature does not name it.
func describe(hit record.Hit) string {
	if isNameless(hit) {
		return firstSentence(strings.TrimLeftFunc(hit.Text, func(r rune) bool { return !unicode.IsLetter(r) }), maxSignature/2)
	}
	if dot := strings.LastIndexByte(hit.Label, '.'); dot > 0 && hit.Kind != record.KindSection && hit.Signature != "" {
		beforeName, _, _ := strings.Cut(hit.Signature, strings.TrimSuffix(hit.Label[dot+1:], "()"))
		if owner := hit.Label[:dot]; !strings.Contains(beforeName, owner) {
			return owner + ": " + hit.Signature
		}
	}
	return cmp.Or(hit.Signature, hit.Label)
}

func roleNote(hit record.Hit) string {
	if hit.Role == "" {
		return ""
	}
	return " [" + string(hit.Role) + "]"
}
