package dump

import (
	"cmp"
	"math/bits"
	"os"
	"path/filepath"
	"slices"
	"time"

	"neuralmind/nm-index/internal/segment"
	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/project"
)

const (
	// maxEdited is how many of the latest edits go beyond the budget, lest a change of branch undo it.
	maxEdited = 200
	// checkoutTime is how far apart the files of one checkout may have been written.
	checkoutTime = time.Hour
	// recentUsers is how many users a recent change is worth.
	recentUsers = 16
)

// prospect is a file whose texts may be worth a vector.
type prospect struct {
	store.File
	modified time.Time
	// users counts the other files that refer to it, and weight grows with their logarithm.
	users, weight int
	taken         int
}

// prospects returns the indexed files by path.
func prospects(snapshot *store.Snapshot) (files []*prospect) {
	for _, file := range snapshot.Content.Sorted() {
		if file.Skipped() {
			continue
		}
		p := &prospect{File: file}
		if info, err := os.Lstat(filepath.Join(snapshot.Project.Root, file.Path())); err == nil {
			p.modified = info.ModTime()
		}
		files = append(files, p)
	}
	return files
}

// justEdited returns the files that were written last, and since the first build.
func justEdited(p project.Project, files []*prospect) []*prospect {
	since := p.FirstBuilt()
	edited := slices.DeleteFunc(slices.Clone(files), func(file *prospect) bool { return !file.modified.After(since) })
	slices.SortStableFunc(edited, func(a, b *prospect) int { return b.modified.Compare(a.modified) })
	return edited[:min(len(edited), maxEdited)]
}

// sortByUse puts first the files that many others use, and those that changed after most were checked out.
func sortByUse(snapshot *store.Snapshot, files []*prospect) {
	if len(files) == 0 {
		return
	}
	users := map[string]int{}
	for _, layer := range snapshot.Edges {
		for path, postings := range layer.WithPrefix(segment.FieldToFile, "") {
			users[path] += layer.CountOthers(postings, path)
		}
	}
	byAge := slices.SortedFunc(slices.Values(files), func(a, b *prospect) int { return a.modified.Compare(b.modified) })
	recent := byAge[len(byAge)/2].modified.Add(checkoutTime)
	for _, file := range files {
		if file.users = users[file.Path()]; file.modified.After(recent) {
			file.users += recentUsers
		}
		file.weight = 1 + bits.Len(uint(file.users))/2
	}
	slices.SortStableFunc(files, func(a, b *prospect) int { return cmp.Compare(b.users, a.users) })
}

func (p *prospect) chunksLeft() int { return len(p.Chunks()) - p.taken }

// nextChunk starts in the middle, since a file opens with its licence and
// imports, and strides so that the chunks taken so far are spread over all of it.
func (p *prospect) nextChunk() int {
	const goldenSection = 0.618
	n := len(p.Chunks())
	stride := max(1, int(goldenSection*float64(n)))
	for !coprime(stride, n) {
		stride++
	}
	p.taken++
	return (n/2 + (p.taken-1)*stride) % n
}

func coprime(a, b int) bool {
	for b != 0 {
		a, b = b, a%b
	}
	return a == 1
}
