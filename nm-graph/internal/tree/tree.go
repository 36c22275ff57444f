// Package tree decides which files belong to a project. It is the only walker:
// it asks git where it can, and reads ignore files itself where it cannot.
package tree

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"neuralmind/nm-graph/internal/gitignore"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

// Entry is a file of the project, or something that was left out of it.
type Entry struct {
	Path string
	Size int64
	// Stat summarises the size and times, and is empty when they are too recent to trust.
	Stat     string
	Modified time.Time
	// Skip is nil for a file to index.
	Skip *Skip
}

// Listing is a project's entries, sorted by path.
type Listing struct {
	Entries     []Entry
	Diagnostics []record.Diagnostic
}

// lister gathers the entries of one project.
type lister struct {
	root     string
	settings settings.Project
	// own holds the rules of .neuralmindignore, and defaults the default skips followed by them.
	own, defaults gitignore.Rules
	outer         []outerFolder
	withIgnored   bool
	// tracked is filled for a [Survey], and is otherwise nil.
	tracked map[string]bool
	Listing
}

// List finds the project's files. Untracked files that git ignores are absent,
// or with withIgnored are listed as skipped.
func List(ctx context.Context, p project.Project, withIgnored bool) (Listing, error) {
	l := lister{root: p.Root, withIgnored: withIgnored}
	if err := l.configure(p); err != nil {
		return Listing{}, err
	}
	if err := l.gather(ctx, p); err != nil {
		return Listing{}, err
	}
	return l.finish(), nil
}

func (l *lister) gather(ctx context.Context, p project.Project) error {
	if p.Git != nil {
		l.listRepository(ctx, p.Git, "")
	} else {
		l.walk(ctx, folder{})
	}
	return ctx.Err()
}

func (l *lister) finish() Listing {
	sortEntries(l.Entries)
	l.Entries = inspect(l.root, slices.CompactFunc(l.Entries, samePath))
	l.skipUnnameable()
	return l.Listing
}

// Revisit looks again at files that are known to belong to the project, and drops those that are gone.
func Revisit(p project.Project, paths []string) Listing {
	var entries []Entry
	for _, path := range slices.Sorted(slices.Values(paths)) {
		if fs.ValidPath(path) {
			entries = append(entries, Entry{Path: path})
		}
	}
	return Listing{Entries: inspect(p.Root, entries)}
}

func (l *lister) configure(p project.Project) (err error) {
	if l.settings, err = settings.LoadProject(p); err != nil {
		return err
	}
	l.Diagnostics = l.settings.Diagnostics
	text, err := readOwnRules(p.Root)
	if err != nil {
		return err
	}
	l.own = l.own.With("", text)
	l.defaults = l.defaults.With("", defaultSkips).With("", text)
	l.outer, err = outerFolders(p)
	return err
}

func (l *lister) abs(path string) string { return filepath.Join(l.root, filepath.FromSlash(path)) }

// add lists a file that no git rule keeps out.
func (l *lister) add(path string) {
	var skip *Skip
	switch {
	case l.own.Ignores(path, false):
		skip = skipOwnRules
	case len(l.settings.Include) > 0 && !l.settings.Include.Match(path):
		skip = skipNotIncluded
	case l.settings.Exclude.Match(path):
		skip = skipExcluded
	case isOwnSkill(path):
		skip = skipOwnSkill
	default:
		skip = l.skipFromAbove(path, false)
	}
	l.leaveOut(path, skip)
}

// addIgnored lists an untracked file that git ignores, if the settings or the caller want it.
func (l *lister) addIgnored(path string) {
	switch {
	case l.settings.IncludeIgnored.Match(path), !l.settings.RespectGitignore && !l.defaults.Ignores(path, false):
		l.add(path)
	case l.withIgnored:
		l.leaveOut(path, skipIgnored)
	}
}

// wantsIgnoredIn reports whether a folder that git ignores has to be entered.
func (l *lister) wantsIgnoredIn(dir string) bool {
	return l.withIgnored || l.settings.IncludeIgnored.MayMatchUnder(dir) ||
		!l.settings.RespectGitignore && !l.defaults.Ignores(dir, true)
}

func (l *lister) leaveOut(path string, skip *Skip) {
	if !isState(path) {
		l.Entries = append(l.Entries, Entry{Path: path, Skip: skip})
	}
}

// isState reports whether a path is in git's state or ours.
func isState(path string) bool {
	for name := range strings.SplitSeq(path, "/") {
		if name == ".git" || name == project.StateDirName {
			return true
		}
	}
	return false
}

// skipUnnameable respells the names that JSON cannot carry.
func (l *lister) skipUnnameable() {
	found := false
	for i, entry := range l.Entries {
		if !utf8.ValidString(entry.Path) {
			quoted := fmt.Sprintf("%q", entry.Path)
			l.Entries[i], found = Entry{Path: quoted[1 : len(quoted)-1], Skip: cmp.Or(entry.Skip, skipBadName)}, true
		}
	}
	if found {
		sortEntries(l.Entries)
		l.Entries = slices.CompactFunc(l.Entries, samePath)
	}
}

func sortEntries(entries []Entry) {
	slices.SortFunc(entries, func(a, b Entry) int { return strings.Compare(a.Path, b.Path) })
}

func samePath(a, b Entry) bool { return a.Path == b.Path }

// join is path.Join for clean parts, with "" for the project's root.
func join(dir, name string) string {
	if dir == "" {
		return name
	}
	return dir + "/" + name
}
