package tree

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/gitignore"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

// folder is a place in a walk.
type folder struct {
	path string
	// rules come from the ignore files above. They see paths with prefix in front,
	// which is the project's own place in its repository.
	rules  gitignore.Rules
	prefix string
	// ignored is set at and below a folder that git's rules ignore.
	ignored bool
}

// enter adds a folder below the project's root.
func (l *lister) enter(ctx context.Context, dir folder) {
	if isState(dir.path) || dir.ignored && !l.wantsIgnoredIn(dir.path) {
		return
	}
	if !dir.ignored && l.own.Ignores(dir.path, true) {
		l.leaveOut(dir.path, skipOwnRules)
		return
	}
	if skip := l.skipFromAbove(dir.path, true); skip != nil && !dir.ignored {
		l.leaveOut(dir.path, skip)
		return
	}
	switch repository := project.RepositoryAt(l.abs(dir.path)); {
	case repository != nil && repository.IsLinkedWorktree(), repository == nil && hasGitFile(l.abs(dir.path)):
		if !dir.ignored || l.tracked != nil {
			l.leaveOut(dir.path, skipWorktree)
		}
	case dir.ignored:
		l.walk(ctx, dir)
	case repository != nil:
		l.listRepository(ctx, repository, dir.path)
	case l.defaults.Match(dir.path, true):
		l.leaveOut(dir.path, skipByDefault)
		if dir.ignored = true; l.settings.IncludeIgnored.MayMatchUnder(dir.path) {
			l.walk(ctx, dir)
		}
	default:
		l.walk(ctx, dir)
	}
}

// hasGitFile recognises a linked worktree whose repository has moved or forgotten it.
func hasGitFile(dir string) bool {
	data, _ := safefile.Read(filepath.Join(dir, ".git"))
	return strings.Contains(string(data), "/worktrees/")
}

// walk adds a folder's content by reading the ignore files itself.
func (l *lister) walk(ctx context.Context, dir folder) {
	children, err := os.ReadDir(l.abs(dir.path))
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !dir.ignored {
		l.leaveOut(filepath.ToSlash(filepath.Clean(dir.path)), skipUnreadable)
	}
	isIgnoreFile := func(child fs.DirEntry) bool { return child.Name() == ".gitignore" }
	if !dir.ignored && slices.ContainsFunc(children, isIgnoreFile) {
		dir.rules = dir.rules.With(strings.TrimSuffix(dir.prefix+dir.path, "/"), l.readRules(l.abs(join(dir.path, ".gitignore"))))
	}
	for _, child := range children {
		inner := dir
		inner.path = join(dir.path, child.Name())
		inner.ignored = dir.ignored || dir.rules.Match(dir.prefix+inner.path, child.IsDir())
		switch {
		case ctx.Err() != nil:
			return
		case child.IsDir():
			l.enter(ctx, inner)
		case inner.ignored:
			l.addIgnored(inner.path)
		default:
			l.add(inner.path)
		}
	}
}

// folderWithoutGit gathers the rules that a repository sets for dir from outside it.
func (l *lister) folderWithoutGit(repository *project.Repository, dir string) folder {
	start := folder{path: dir}
	start.rules = start.rules.With(dir, l.readRules(filepath.Join(repository.CommonDir, "info", "exclude")))
	inside, err := filepath.Rel(repository.Top, l.abs(dir))
	if err != nil || inside == "." {
		return start
	}
	for name := range strings.SplitSeq(filepath.ToSlash(inside), "/") {
		rules := l.readRules(filepath.Join(repository.Top, start.prefix, ".gitignore"))
		start.rules = start.rules.With(strings.TrimSuffix(start.prefix, "/"), rules)
		if start.rules.Match(start.prefix+name, true) {
			return folder{path: dir}
		}
		start.prefix += name + "/"
	}
	return start
}

func (l *lister) readRules(file string) string {
	data, err := safefile.Read(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		l.Diagnostics = append(l.Diagnostics, record.Diagnostic{
			Code: record.CodeSettings, Reason: "an ignore file was not applied: " + err.Error(),
			Remedy: "make it a readable, regular file",
		})
	}
	return settings.Text(data)
}
