package render

import (
	"slices"
	"strings"

	"neuralmind/nm-select/internal/tokens"
	"neuralmind/schema/record"
)

const (
	// listShare is the part of the room that signatures may take from source.
	listShare = 0.25
	// minExcerpt is the weight below which a cut-down body says less than its signature.
	minExcerpt = 300
	// fairExcerpt is the weight of a few telling lines. A further hit is not shown at the cost of less.
	fairExcerpt = 450
	// closeScore is how close to the best score a hit must come to be shown at length.
	closeScore = 0.88
	// One of the first runnersUp hits that comes within runnerUpScore gets a glimpse.
	runnersUp, runnerUpScore, glimpse = 5, 0.65, 600
	// surelyNamed earns source whatever the score: the question mentions a name with one or two definitions.
	surelyNamed = 0.7
	// twinShare is how many of its lines a function shares with a namesake to be listed, and not shown again.
	twinShare = 0.85
)

// isNamed also holds for the project's own code that has the message which the question quotes.
func isNamed(hit record.Hit) bool {
	return hit.Signals[record.SignalNamed] >= surelyNamed || hit.Signals["span_quoted"] >= surelyNamed && hit.Role == ""
}

// forSource picks the hits to show as source, most wanted first: the best and
// those named, each with its best member, and then those near the best.
func forSource(hits []record.Hit) (wanted []int) {
	add := func(i int, ok bool) {
		if ok && !slices.Contains(wanted, i) {
			wanted = append(wanted, i)
		}
	}
	for i, hit := range hits {
		if i == 0 || isNamed(hit) {
			add(i, true)
			add(bestMember(hits, i))
		}
	}
	for i, hit := range hits {
		near := hit.Score >= closeScore*hits[0].Score || i < runnersUp && hit.Score >= runnerUpScore*hits[0].Score
		add(i, near && !slices.ContainsFunc(wanted, func(w int) bool { return repeats(hit, hits[w]) }))
	}
	return wanted
}

// repeats reports whether a hit is nearly a copy of another, as an async method is of its plain twin.
func repeats(hit, other record.Hit) bool {
	known := map[string]bool{}
	for line := range strings.Lines(other.Text) {
		known[strings.TrimSpace(line)] = true
	}
	lines, same := 0, 0
	for line := range strings.Lines(hit.Text) {
		if lines++; known[strings.TrimSpace(line)] {
			same++
		}
	}
	return hit.Kind.IsCallable() && ownName(hit) == ownName(other) && lines > 1 && float64(same) >= twinShare*float64(lines)
}

func ownName(hit record.Hit) string { return hit.Label[strings.LastIndexByte(hit.Label, '.')+1:] }

// bestMember finds the best function inside hit i, if that is a type.
func bestMember(hits []record.Hit, i int) (int, bool) {
	member := slices.IndexFunc(hits, func(h record.Hit) bool {
		return h.Path == hits[i].Path && h.Kind.IsCallable() && hits[i].Lines.Contains(h.Lines)
	})
	return member, member >= 0 && hits[i].Kind.IsType()
}

// addSources shares the room among the wanted hits, so that a long one cannot take it all.
func addSources(p *page, hits []record.Hit, keep int, terms map[string]bool) {
	wanted := forSource(hits)
	needs := make([]int, len(wanted))
	for n, i := range wanted {
		needs[n] = need(hits, i, p.room, terms)
	}
	listRoom := int(listShare * float64(p.room))
	keep += min(listRoom, listWeight(hits, wanted[:affordable(needs, p.room-keep-listRoom)]))
	count := affordable(needs, p.room-keep)
	shown := map[string][]record.Span{}
	isShown := func(hit record.Hit) bool {
		return slices.ContainsFunc(shown[hit.Path], func(s record.Span) bool { return s.Contains(hit.Lines) })
	}
	for n, i := range wanted {
		hit := &hits[i]
		if isShown(*hit) {
			continue
		}
		room := min(firstShare(needs[n:max(n+1, count)], p.room-keep), needs[n]+4*gapWeight)
		if text, lines := excerpt(*hit, room, terms, shown[hit.Path]); text != "" && p.add(text, keep) {
			hit.Shown, shown[hit.Path] = record.ShownSource, append(shown[hit.Path], lines...)
		} else if i == 0 {
			return // a lesser hit's source must not crowd out the best one's place
		}
	}
	for i, hit := range hits {
		if isShown(hit) {
			hits[i].Shown = record.ShownSource
		}
	}
}

// need is the weight of hit i's excerpt if it were alone.
func need(hits []record.Hit, i, room int, terms map[string]bool) int {
	if member, _ := bestMember(hits, 0); hits[i].Score < closeScore*hits[0].Score && !isNamed(hits[i]) && i != member {
		room = min(room, glimpse)
	}
	text, _ := excerpt(hits[i], room, terms, nil)
	return tokens.Weight(text)
}

// affordable is how many hits can each have a fair excerpt, and the best a third of the room.
func affordable(needs []int, room int) (count int) {
	room -= min(needs[0], max(fairExcerpt, room/3))
	for count = 1; count < len(needs) && min(needs[count], fairExcerpt) <= room; count++ {
		room -= min(needs[count], fairExcerpt)
	}
	return count
}

// firstShare is the room for the first of some hits: what is left after a fair excerpt
// of each other one if that shows it whole, and else most of that.
func firstShare(needs []int, room int) int {
	spare, lacking := room-fairExcerpt, 0
	for _, need := range needs[1:] {
		spare, lacking = spare-min(need, fairExcerpt), lacking+max(0, need-fairExcerpt)
	}
	if needs[0] > fairExcerpt+spare {
		spare -= min(lacking, spare/3)
	}
	return min(room, fairExcerpt+max(0, spare))
}

// listWeight is what it would take to list every hit but some.
func listWeight(hits []record.Hit, but []int) int {
	weight := tokens.Weight(listHeading)
	for i, hit := range hits {
		if !slices.Contains(but, i) {
			weight += tokens.Weight(listEntry(hit))
		}
	}
	return weight
}
