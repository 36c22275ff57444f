// Package history keeps what a checkout's commits show: which files change together,
// which words led to which files, and what is active lately.
//
// It is derived from git and differs between branches, so it is a file beside the
// index and no part of the memory. Every question reads all of it.
package history

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// halfLife is the number of later commits that halve one's weight. Commits are a
// better clock than days, which would leave a quiet project with nothing.
const halfLife = 150

// History is the latest commits, without the bulk ones.
type History struct {
	Head string
	// Paths are the files that still exist, by the names that they have now.
	Paths []string
	// Commits are newest first.
	Commits []Commit
	// Renames are newest first, and include those of bulk commits.
	Renames []Rename
}

// Rename leads from a name that a file had to the one that it has now.
type Rename struct{ From, To string }

// Renamed returns the present name of the file that last gave up a path.
func (h *History) Renamed(path string) (string, bool) {
	for _, rename := range h.Renames {
		if rename.From == path {
			return rename.To, true
		}
	}
	return "", false
}

// Commit is what is kept of one.
type Commit struct {
	Time int64
	// Size counts all the files that it changed; Files are positions in [History.Paths].
	Size  int
	Files []uint32
	// Subject holds the hashes of its distinct terms.
	Subject []uint32
	// Opening is the hash of its first word.
	Opening uint32
}

// Recency is the weight of the commit at a position, from 1 for the newest.
func Recency(position int) float64 { return fading(position, halfLife) }

func fading(position int, halfLife float64) float64 { return math.Exp2(-float64(position) / halfLife) }

// File returns a path's position in [History.Paths].
func (h *History) File(path string) (uint32, bool) {
	i := slices.Index(h.Paths, path)
	return uint32(max(0, i)), i >= 0
}

// Activity returns, for each path, the recency of its commits added up.
func (h *History) Activity() []float64 { return h.activity(halfLife) }

// Habit is like [History.Activity], over a longer time.
func (h *History) Habit() []float64 { return h.activity(3 * halfLife) }

func (h *History) activity(halfLife float64) []float64 {
	activity := make([]float64, len(h.Paths))
	for i, commit := range h.Commits {
		for _, file := range commit.Files {
			activity[file] += fading(i, halfLife)
		}
	}
	return activity
}

// Partner is a file that changed with another one in Together of that one's Of commits.
type Partner struct {
	Path         string
	Together, Of int
}

// Partners returns the files that changed with one, most often first.
func (h *History) Partners(path string) []Partner {
	file, known := h.File(path)
	together, of := map[uint32]int{}, 0
	for _, commit := range h.Commits {
		if known && slices.Contains(commit.Files, file) {
			of++
			for _, other := range commit.Files {
				together[other]++
			}
		}
	}
	delete(together, file)
	var partners []Partner
	for other, count := range together {
		partners = append(partners, Partner{h.Paths[other], count, of})
	}
	slices.SortFunc(partners, func(a, b Partner) int { return cmp.Or(b.Together-a.Together, strings.Compare(a.Path, b.Path)) })
	return partners
}
