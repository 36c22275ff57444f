package render

import (
	"fmt"
	"slices"
	"strings"

	"neuralmind/nm-select/internal/tokens"
	"neuralmind/schema/record"
)

const (
	promptFiles   = 4
	promptSymbols = 3
	// promptScore is how close to the best score a hit must come to be named unasked.
	promptScore = 0.6
)

// prompt is the block that an agent is handed unasked: notes, where to look, and the best snippet.
func prompt(in *input, room int) string {
	opening := record.PromptHeading + "\n\n"
	notes := in.relevantNotes(room - tokens.Weight(opening))
	if notes != "" {
		opening += notes + "\n"
	}
	block := places(in, opening, room)
	if block == "" && notes != "" {
		return strings.TrimSuffix(opening, "\n")
	}
	return block
}

// places lists the best hits after an opening. Without hits, it is empty.
func places(in *input, opening string, room int) string {
	var paths []string
	names := map[string][]string{}
	for i, hit := range in.hits {
		in.hits[i].Shown = record.ShownNothing
		known := slices.Contains(paths, hit.Path)
		if hit.Score < promptScore*in.hits[0].Score || len(names[hit.Path]) == promptSymbols || !known && len(paths) == promptFiles {
			continue
		}
		if !known {
			paths = append(paths, hit.Path)
		}
		name := "L" + lineRange(hit.Lines)
		if hit.Page > 0 {
			name = fmt.Sprint("p. ", hit.Page)
		}
		if !isNameless(hit) {
			name = clip(hit.Label, maxSignature/2) + " " + name
		}
		names[hit.Path], in.hits[i].Shown = append(names[hit.Path], name), record.ShownSignature
	}
	if len(paths) == 0 {
		return ""
	}
	p := page{room: room}
	p.add(opening+"Code matching this prompt:\n", 0)
	for _, path := range paths {
		if !p.add(fmt.Sprintf("- %s: %s\n", path, strings.Join(names[path], ", ")), 0) {
			unshow(in.hits, path)
		}
	}
	best := forSnippet(in.hits, p.room)
	snippet, _ := excerpt(in.hits[best], p.room-tokens.Weight("\n"), questionTerms(in.queries), nil)
	if snippet != "" && p.add("\n"+strings.TrimSuffix(snippet, "\n"), 0) {
		in.hits[best].Shown = record.ShownSource
	}
	return p.String()
}

// forSnippet picks among the listed hits: a function of the best file that the prompt names,
// or else the best hit, or its best member if it is too long.
func forSnippet(hits []record.Hit, room int) int {
	named := slices.IndexFunc(hits, func(hit record.Hit) bool {
		return hit.Path == hits[0].Path && hit.Shown != record.ShownNothing && hit.Kind.IsCallable() && isNamed(hit)
	})
	if named >= 0 {
		return named
	}
	if member, ok := bestMember(hits, 0); ok && hits[member].Shown != record.ShownNothing && tokens.Weight(hits[0].Text) > room {
		return member
	}
	return 0
}

func unshow(hits []record.Hit, path string) {
	for i := range hits {
		if hits[i].Path == path {
			hits[i].Shown = record.ShownNothing
		}
	}
}
