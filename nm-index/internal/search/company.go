package search

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"neuralmind/nm-index/internal/segment"
	"neuralmind/nm-index/internal/store"
)

// scoreCompany credits a file for the edges to it from the other candidates. Where several
// files match, the one that the others lean on is usually the one that does the work.
func (s *scores) scoreCompany(picked []candidate) {
	places := s.edgeSources(picked)
	var top float32
	for _, c := range picked {
		top = max(top, c.promise)
	}
	// Only the few best candidates have much of a vote.
	vote := func(c candidate) float32 {
		share := ratio(c.promise, top)
		return share * share * share * share
	}
	usedBy := make([]float32, len(picked))
	for target, c := range picked {
		var sources []int
		for l, own := range places {
			postings := l.Lookup(segment.FieldToFile, c.path)
			for _, source := range own {
				for range postings.Take(source.file, source.file+1) {
					if source.place != target {
						sources = append(sources, source.place)
					}
				}
			}
		}
		slices.Sort(sources) // so that sums do not depend on how the index was updated
		for _, source := range sources {
			if picked[source].Row().Flags == 0 {
				usedBy[target] += vote(picked[source])
			}
		}
	}
	for i, c := range picked {
		set(c.signals, "used_by_hits", ratio(usedBy[i], slices.Max(usedBy)))
	}
}

// edgeSource is a candidate's number in a layer of edges, and its place among the candidates.
type edgeSource struct {
	file  uint32
	place int
}

// edgeSources lists the candidates in each layer that has any, in that layer's order.
func (s *scores) edgeSources(picked []candidate) map[*store.Layer][]edgeSource {
	sources := map[*store.Layer][]edgeSource{}
	for place, c := range picked {
		if file, ok := s.snapshot.Edges.Find(c.path); ok {
			sources[file.Layer] = append(sources[file.Layer], edgeSource{file.Number, place})
		}
	}
	for _, own := range sources {
		slices.SortFunc(own, func(a, b edgeSource) int { return cmp.Compare(a.file, b.file) })
	}
	return sources
}

var windowsNames = []string{"win", "win32", "windows"}

// markWindowsTwins marks the Windows version of a file that has another, unless the question is about Windows.
// These tools run on Linux and macOS, so the other is the one that runs here.
func (s *scores) markWindowsTwins(picked []candidate) {
	if slices.ContainsFunc(s.question.identifiers, func(word string) bool { return slices.Contains(windowsNames, strings.ToLower(word)) }) {
		return
	}
	others := map[string]bool{}
	for _, c := range picked {
		name, windows := platformless(c.path)
		others[name] = others[name] || !windows
	}
	for _, c := range picked {
		name, windows := platformless(c.path)
		set(c.signals, "other_platform", oneIf(windows && others[name]))
	}
}

// platformless returns a file's name without a system's, and whether that or a folder's was Windows.
func platformless(file string) (name string, windows bool) {
	folders, name := path.Split(strings.ToLower(file))
	windows = slices.ContainsFunc(strings.Split(folders, "/"), func(folder string) bool { return slices.Contains(windowsNames, folder) })
	extension := path.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	if cut := strings.LastIndexAny(stem, "_-."); cut > 0 {
		system := stem[cut+1:]
		if slices.Contains(windowsNames, system) || slices.Contains([]string{"unix", "posix", "linux", "darwin"}, system) {
			return stem[:cut] + extension, windows || slices.Contains(windowsNames, system)
		}
	}
	return name, windows
}
