package render

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/nm-select/internal/tokens"
	"neuralmind/schema/record"
)

const (
	maxAbout       = 320
	namedLanguages = 4
	symbolsPerFile = 5
	mapHeading     = "\nMost used, by file (name:line):\n"
)

// wakeup says what the project is, and maps the symbols that the rest of it leans on.
func wakeup(in *input, room int) string {
	p := page{room: room}
	p.add("# "+filepath.Base(in.root)+"\n", 0)
	for _, hit := range in.hits {
		if about := openingParagraph(hit.Text); hit.Kind == record.KindFile && about != "" {
			p.add(clip(about, min(maxAbout, room/4))+"\n", 0)
		}
	}
	for _, stats := range in.stats {
		p.add(fmt.Sprintf("%s (%s), %s.\n", plural(stats.Files, "file"), languages(stats), plural(stats.Symbols, "symbol")), 0)
	}
	if lines := symbolMap(in.hits, p.room-tokens.Weight(mapHeading)); lines != "" {
		p.add(mapHeading+lines, 0)
	}
	return p.String()
}

func languages(stats record.Stats) string {
	names := slices.SortedFunc(maps.Keys(stats.Languages), func(a, b string) int {
		return cmp.Or(stats.Languages[b]-stats.Languages[a], strings.Compare(a, b))
	})
	var parts []string
	for _, name := range names[:min(len(names), namedLanguages)] {
		parts = append(parts, fmt.Sprintf("%d %s", stats.Languages[name], name))
	}
	return strings.Join(parts, ", ")
}

// symbolMap takes symbols in the order given for as long as they fit, and groups them by file.
func symbolMap(hits []record.Hit, room int) string {
	var paths []string
	names := map[string][]string{}
	for i, hit := range hits {
		hits[i].Shown = record.ShownNothing
		if hit.Kind == record.KindFile || len(names[hit.Path]) == symbolsPerFile {
			continue
		}
		name := fmt.Sprintf("%s:%d", hit.Label, hit.Lines.First())
		weight := tokens.Weight(name + ", ")
		if names[hit.Path] == nil {
			weight += tokens.Weight(hit.Path + "\n")
		}
		if room -= weight; room < 0 {
			continue
		}
		if names[hit.Path] == nil {
			paths = append(paths, hit.Path)
		}
		names[hit.Path], hits[i].Shown = append(names[hit.Path], name), record.ShownSignature
	}
	var text strings.Builder
	for _, path := range paths {
		fmt.Fprintf(&text, "%s: %s\n", path, strings.Join(names[path], ", "))
	}
	return text.String()
}
