package watch

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"neuralmind/nm-graph/internal/gitignore"
	"neuralmind/nm-graph/internal/tree"
	"neuralmind/schema/project"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

const (
	// maxEmpty is the most folders that are watched although they hold none of the project's files.
	maxEmpty = 1000
	// clockTick is how far a file system's times may lag.
	clockTick = 2 * time.Second
)

// survey picks the folders to watch.
type survey struct {
	project project.Project
	// listed is when the listing began.
	listed time.Time
	// prefix is the project's place in its repository, and goes before paths that git's rules see.
	prefix                   string
	own                      gitignore.Rules
	wanted, watched, skipped map[string]bool
	empty                    int
}

// worthWatching returns the folders that hold the project's files, and those that may soon:
// the empty ones that nothing ignores. A listing has only files, so it cannot name those.
func worthWatching(p project.Project, entries []tree.Entry, listed time.Time, watched map[string]bool) map[string]bool {
	s := survey{project: p, listed: listed, wanted: map[string]bool{".": true}, watched: watched, skipped: map[string]bool{}}
	for _, entry := range entries {
		if entry.Skip != nil {
			s.skipped[entry.Path] = true
			continue
		}
		for folder := path.Dir(entry.Path); !s.wanted[folder]; folder = path.Dir(folder) {
			s.wanted[folder] = true
		}
	}
	s.own = s.own.With("", readRules(p.Root, ".neuralmindignore"))
	s.visit(".", s.outerRules())
	return s.wanted
}

// outerRules are git's rules from above the project's root.
func (s *survey) outerRules() (rules gitignore.Rules) {
	git := s.project.Git
	if git == nil {
		return nil
	}
	rules = rules.With("", readRules(git.CommonDir, "info/exclude"))
	for name := range strings.SplitSeq(filepath.ToSlash(strings.TrimPrefix(s.project.Root, git.Top)), "/") {
		if name != "" {
			rules = rules.With(s.prefix, readRules(git.Top, path.Join(s.prefix, ".gitignore")))
			s.prefix = path.Join(s.prefix, name)
		}
	}
	return rules
}

func (s *survey) visit(folder string, rules gitignore.Rules) {
	location, _ := s.project.Abs(folder)
	children, _ := os.ReadDir(location) // a folder that cannot be read has nothing to watch
	if !s.wanted[folder] {
		if s.empty == maxEmpty || !s.watched[folder] && s.passedOver(location, children) {
			return
		}
		s.wanted[folder], s.empty = true, s.empty+1
	}
	if slices.ContainsFunc(children, func(child fs.DirEntry) bool { return child.Name() == ".gitignore" }) {
		scope := path.Join(s.prefix, folder)
		if scope == "." {
			scope = ""
		}
		rules = rules.With(scope, readRules(location, ".gitignore"))
	}
	for _, child := range children {
		inner := path.Join(folder, child.Name())
		if child.IsDir() && (s.wanted[inner] || !s.isLeftOut(inner, rules)) {
			s.visit(inner, rules)
		}
	}
}

// passedOver reports whether the listing saw files in a folder and took none. A rule
// that is not read here keeps them out, such as one of the user's global ones.
func (s *survey) passedOver(location string, children []fs.DirEntry) bool {
	info, err := os.Lstat(location)
	isFile := func(child fs.DirEntry) bool { return !child.IsDir() }
	return err != nil || info.ModTime().Before(s.listed.Add(-clockTick)) && slices.ContainsFunc(children, isFile)
}

func (s *survey) isLeftOut(folder string, rules gitignore.Rules) bool {
	name := path.Base(folder)
	return name == ".git" || name == project.StateDirName || s.skipped[folder] ||
		s.own.Match(folder, true) || rules.Match(path.Join(s.prefix, folder), true)
}

func readRules(folder, name string) string {
	data, _ := safefile.Read(filepath.Join(folder, name)) // the listing reports a file that cannot be read
	return settings.Text(data)
}
