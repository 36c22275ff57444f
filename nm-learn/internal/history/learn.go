package history

import (
	"hash/crc32"
	"slices"
	"strings"
	"time"

	"neuralmind/schema/record"
	"neuralmind/schema/words"
)

const (
	// maxSize is the most files that a commit may change and still be about one thing.
	maxSize    = 20
	maxCommits = 20_000
	maxRenames = 2_000
	// gone stands for the present name of a file that was deleted.
	gone = ""
)

// learner builds a history from commits that come newest first.
type learner struct {
	History
	// now maps the names that files had, at the commit being read, to those that they have today.
	now       map[string]string
	positions map[string]uint32
	terms     Terms
	// renamedAt is when each path was last given up, in the commits that were added.
	renamedAt map[string]time.Time
}

func newLearner() *learner {
	return &learner{now: map[string]string{}, positions: map[string]uint32{}, terms: Terms{}, renamedAt: map[string]time.Time{}}
}

func (l *learner) present(path string) string {
	if name, ok := l.now[path]; ok {
		return name
	}
	return path
}

func (l *learner) add(commit record.Commit) {
	var paths []string
	earlier := map[string]string{} // applied afterwards, since one commit may swap two names
	for _, file := range commit.Files {
		_, returned := l.positions[file.Path]
		switch {
		case file.From != "":
			earlier[file.From] = l.present(file.Path)
			l.keepRename(file.From, file.Path)
			if _, later := l.renamedAt[file.From]; !later {
				l.renamedAt[file.From] = time.Unix(commit.Time, 0)
			}
		case file.Deleted && !returned:
			earlier[file.Path] = gone
		}
		if !file.Deleted {
			paths = append(paths, l.present(file.Path))
		}
	}
	for old, name := range earlier {
		l.now[old] = name
	}
	if commit.Size <= maxSize {
		l.keep(Commit{Time: commit.Time, Size: max(commit.Size, len(paths)), Subject: l.terms.Of(commit.Subject), Opening: opening(commit.Subject)}, paths)
	}
}

// addEarlier appends a history that ends where the commits added so far begin.
func (l *learner) addEarlier(earlier *History) {
	for _, commit := range earlier.Commits {
		paths := make([]string, len(commit.Files))
		for i, file := range commit.Files {
			paths[i] = l.present(earlier.Paths[file])
		}
		l.keep(commit, paths)
	}
	for _, rename := range earlier.Renames {
		l.keepRename(rename.From, rename.To)
	}
}

func (l *learner) keepRename(from, to string) {
	if to = l.present(to); to != gone && len(l.Renames) < maxRenames {
		l.Renames = append(l.Renames, Rename{from, to})
	}
}

func (l *learner) keep(commit Commit, paths []string) {
	if len(l.Commits) == maxCommits {
		return
	}
	commit.Files = nil
	for _, path := range paths {
		if _, ok := l.positions[path]; !ok && path != gone {
			l.positions[path], l.Paths = uint32(len(l.Paths)), append(l.Paths, path)
		}
		if file, ok := l.positions[path]; ok && !slices.Contains(commit.Files, file) {
			commit.Files = append(commit.Files, file)
		}
	}
	if len(commit.Files) > 0 {
		l.Commits = append(l.Commits, commit)
	}
}

// Terms turns text into hashed terms. It remembers each identifier, because stemming is slow.
type Terms map[string][]uint32

// Of returns the distinct terms of text, in order and without stop words.
func (t Terms) Of(text string) (hashes []uint32) {
	for identifier := range words.Identifiers(text) {
		known, ok := t[identifier]
		if !ok && !words.IsStop(strings.ToLower(identifier)) {
			for _, term := range words.Terms(identifier) {
				known = append(known, crc32.ChecksumIEEE([]byte(term)))
			}
			t[identifier] = known
		}
		for _, hash := range known {
			if !slices.Contains(hashes, hash) {
				hashes = append(hashes, hash)
			}
		}
	}
	return hashes
}
