package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"neuralmind/nm-select/internal/tokens"
	"neuralmind/schema/record"
)

const (
	// listShare is the part of the room that signatures may take from source.
	listShare = 0.25
	// firstShare is the part of the remaining room that a hit may take while others wait.
	firstShare = 0.55
	// minExcerpt is the weight below which a cut-down body says less than its signature.
	minExcerpt = 300
	// sourceScore is how close to the best score a hit must come to be shown as source.
	sourceScore = 0.8
	// surelyNamed earns source whatever the score: the question mentions a name with one or two definitions.
	surelyNamed  = 0.7
	maxSignature = 140

	listHeading = "Also:\n"
	noMatch     = "No match. Try other words, or the name of a symbol or file.\n"
)

// answer shows source for the best hits and signatures for the next, and counts the rest.
func answer(in *input, room int) string {
	hits := in.hits
	if len(hits) == 0 {
		return noMatch
	}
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
				entry = place(hit) + "\n"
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

// forSource picks the hits to show as source: the best, those named, and the best member of a type among them.
func forSource(hits []record.Hit) []int {
	var wanted []int
	for i, hit := range hits {
		if hit.Score < sourceScore*hits[0].Score && hit.Signals[record.SignalNamed] < surelyNamed || slices.Contains(wanted, i) {
			continue
		}
		wanted = append(wanted, i)
		if member, ok := bestMember(hits, i); ok && !slices.Contains(wanted, member) {
			wanted = append(wanted, member)
		}
	}
	return wanted
}

// bestMember finds the best function inside hit i, if that is a type.
func bestMember(hits []record.Hit, i int) (int, bool) {
	member := slices.IndexFunc(hits, func(h record.Hit) bool {
		return h.Path == hits[i].Path && h.Kind.IsCallable() && hits[i].Lines.Contains(h.Lines)
	})
	return member, member >= 0 && hits[i].Kind.IsType()
}

func addSources(p *page, hits []record.Hit, keep int, terms map[string]bool) {
	wanted := forSource(hits)
	listRoom := int(listShare * float64(p.room))
	shown := map[string][]record.Span{}
	for n, i := range wanted {
		hit := &hits[i]
		if slices.ContainsFunc(shown[hit.Path], func(s record.Span) bool { return s.Contains(hit.Lines) }) {
			hit.Shown = record.ShownSource
			continue
		}
		room := p.room - keep - min(listRoom, listWeight(hits, i))
		if n+1 < len(wanted) {
			room = max(int(firstShare*float64(room)), min(room, 2*minExcerpt))
		}
		if text, lines := excerpt(*hit, room, terms, shown[hit.Path]); text != "" && p.add(text, keep) {
			hit.Shown, shown[hit.Path] = record.ShownSource, append(shown[hit.Path], lines...)
		} else if i == 0 {
			return // a lesser hit's source must not crowd out the best one's place
		}
	}
}

// listWeight is what it would take to list every hit not yet shown, but one.
func listWeight(hits []record.Hit, but int) int {
	weight := tokens.Weight(listHeading)
	for i, hit := range hits {
		if i != but && hit.Shown == record.ShownNothing {
			weight += tokens.Weight(listEntry(hit))
		}
	}
	return weight
}

func listEntry(hit record.Hit) string {
	return strings.TrimRight(place(hit)+" "+clip(describe(hit), maxSignature), " ") + roleNote(hit) + "\n"
}

// describe gives the signature, after the enclosing type where the signature does not name it.
func describe(hit record.Hit) string {
	if hit.Kind == record.KindFile {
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
