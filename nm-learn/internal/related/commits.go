package related

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"

	"neuralmind/nm-learn/internal/history"
	"neuralmind/nm-learn/internal/spell"
	"neuralmind/schema/record"
)

const (
	// latest is how many commits count as "lately" in a reason.
	latest = 100
	// maxActive bounds the files that are offered only for having changed lately.
	maxActive = 15
)

// tally counts commits in three ways.
type tally struct {
	commits int
	// focused counts a commit for less the more files it has, and recent also the older it is.
	focused, recent float64
}

func (t *tally) add(position int, commit history.Commit) {
	focus := 1 / math.Sqrt(float64(max(1, commit.Size-1)))
	t.commits, t.focused, t.recent = t.commits+1, t.focused+focus, t.recent+focus*history.Recency(position)
}

// past is a history with each file's commits at hand.
type past struct {
	*history.History
	positions [][]int
}

func newPast(h *history.History) past {
	p := past{h, make([][]int, len(h.Paths))}
	for position, commit := range h.Commits {
		for _, file := range commit.Files {
			p.positions[file] = append(p.positions[file], position)
		}
	}
	return p
}

func fromCommits(h *history.History, changes []record.Change) []record.Hit {
	if len(changes) == 0 {
		return nil
	}
	p := newPast(h)
	var hits []record.Hit
	for _, change := range changes {
		file, known := h.File(change.Path)
		if !known { // a rename that is not committed yet
			file, known = h.File(change.OldPath)
		}
		if known {
			hits = append(hits, p.partners(file, path.Base(change.Path))...)
		}
	}
	return append(hits, p.busiest()...)
}

// partners offers the files that were committed with one.
func (p past) partners(file uint32, name string) []record.Hit {
	together := map[uint32]tally{}
	// accompanied leaves out the commits of the file alone, which say nothing of who its partners are.
	var accompanied tally
	for _, position := range p.positions[file] {
		commit := p.Commits[position]
		if len(commit.Files) > 1 {
			accompanied.add(position, commit)
		}
		for _, other := range commit.Files {
			both, met := together[other]
			if !met && p.isImport(position) {
				continue
			}
			both.add(position, commit)
			together[other] = both
		}
	}
	delete(together, file)
	// The added constants keep one shared commit, out of one, from reading as a certainty.
	ever := func(other uint32) float64 { return together[other].focused / (accompanied.focused + 1) }
	lately := func(other uint32) float64 { return together[other].recent / (accompanied.recent + 0.3) }
	others := slices.SortedFunc(maps.Keys(together), func(a, b uint32) int {
		return cmp.Or(cmp.Compare(ever(b)+lately(b), ever(a)+lately(a)), cmp.Compare(p.Paths[a], p.Paths[b]))
	})
	var hits []record.Hit
	for _, other := range others[:min(len(others), maxOffered)] {
		hits = append(hits, record.FileHit(p.Paths[other], record.Signals{
			"together":        math.Sqrt(ever(other)),
			"together_lately": math.Sqrt(lately(other)),
		}, fmt.Sprintf("changed with %s in %d of %s", name, together[other].commits, spell.Count(len(p.positions[file]), "commit"))))
	}
	return hits
}

// isImport reports whether a commit looks like the one that began the project, whose files merely came at once.
func (p past) isImport(position int) bool {
	const few = 6
	return position == len(p.Commits)-1 && p.Commits[position].Size > few
}

// busiest says how often files changed of late. Only the first few have that as a reason to be listed.
func (p past) busiest() []record.Hit {
	const maxRated = 300
	activity, files := p.Activity(), make([]int, len(p.Paths))
	for file := range files {
		files[file] = file
	}
	slices.SortFunc(files, func(a, b int) int {
		return cmp.Or(cmp.Compare(activity[b], activity[a]), cmp.Compare(p.Paths[a], p.Paths[b]))
	})
	all := 10.0 // in a history of a few commits, every file would look busy
	for position := range p.Commits {
		all += history.Recency(position)
	}
	var hits []record.Hit
	for rank, file := range files[:min(len(files), maxRated)] {
		hit := record.FileHit(p.Paths[file], record.Signals{record.SignalLately: math.Cbrt(activity[file] / all)})
		if count, _ := slices.BinarySearch(p.positions[file], latest); count > 1 && rank < maxActive {
			hit.Reasons = []string{fmt.Sprintf("changed in %d of the last %d commits", count, min(latest, len(p.Commits)))}
		}
		hits = append(hits, hit)
	}
	return hits
}
