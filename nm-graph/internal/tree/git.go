package tree

import (
	"context"
	"errors"
	"os/exec"
	"slices"
	"strings"
	"sync"

	"neuralmind/schema/git"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
)

// gitView is what git knows about a folder. Paths are relative to that folder.
type gitView struct {
	files []string
	// untracked holds those of the files that git does not track.
	untracked map[string]bool
	// checkouts are submodules, nested repositories and linked worktrees.
	checkouts      []string
	trackedIgnored map[string]bool
	// ignored holds untracked files, and folders with a trailing slash.
	ignored []string
}

// listRepository adds the folder dir, which is the top of the repository or inside it.
func (l *lister) listRepository(ctx context.Context, repository *project.Repository, dir string) {
	wantIgnored := l.withIgnored || !l.settings.RespectGitignore || len(l.settings.IncludeIgnored) > 0
	view, err := askGit(ctx, repository.Top, l.abs(dir), wantIgnored)
	if err != nil {
		if !errors.Is(err, exec.ErrNotFound) {
			l.Diagnostics = append(l.Diagnostics, record.Diagnostic{
				Code: "git", Path: dir, Reason: "files were listed without git, which failed: " + err.Error(),
				Remedy: `make "git status" work there`,
			})
		}
		l.walk(ctx, l.folderWithoutGit(repository, dir))
		return
	}
	if l.abs(dir) != repository.Top && view.isEmpty() { // the repository ignores this whole folder
		l.walk(ctx, folder{path: dir})
		return
	}
	l.addView(ctx, dir, view)
}

func (v gitView) isEmpty() bool {
	visible := func(name string) bool { return !v.trackedIgnored[name] }
	return !slices.ContainsFunc(v.files, visible) && !slices.ContainsFunc(v.checkouts, visible)
}

func (l *lister) addView(ctx context.Context, dir string, view gitView) {
	l.Entries = slices.Grow(l.Entries, len(view.files))
	for _, name := range view.files {
		path := join(dir, name)
		if l.tracked != nil {
			l.tracked[path] = !view.untracked[name]
		}
		if view.trackedIgnored[name] && l.settings.RespectGitignore && !l.settings.IncludeIgnored.Match(path) {
			l.leaveOut(path, skipTrackedIgnored)
		} else {
			l.add(path)
		}
	}
	for _, name := range view.checkouts {
		path := join(dir, name)
		switch {
		case safefile.CheckDir(l.abs(path)) != nil: // a submodule that was deleted or replaced
			l.add(path)
		case view.trackedIgnored[name] && !l.wantsIgnoredIn(path):
			l.leaveOut(path, skipTrackedIgnored)
		default:
			l.enter(ctx, folder{path: path, ignored: view.trackedIgnored[name]})
		}
	}
	for i, name := range view.ignored {
		path, isDir := strings.CutSuffix(join(dir, name), "/")
		// Git also names a folder whose files are all ignored one by one, before those files.
		if isDir && i+1 < len(view.ignored) && strings.HasPrefix(view.ignored[i+1], name) {
			continue
		}
		if isDir {
			l.enter(ctx, folder{path: path, ignored: true})
		} else {
			l.addIgnored(path)
		}
	}
}

// askGit runs its two or three questions at once.
func askGit(ctx context.Context, top, dir string, wantIgnored bool) (gitView, error) {
	var view gitView
	var trackedIgnored []string
	var errs [3]error
	var group sync.WaitGroup
	group.Go(func() { trackedIgnored, errs[1] = lsFiles(ctx, top, dir, "--cached", "--ignored") })
	if wantIgnored {
		group.Go(func() { view.ignored, errs[2] = lsFiles(ctx, top, dir, "--others", "--ignored", "--directory") })
	}
	var lines []string
	lines, errs[0] = lsFiles(ctx, top, dir, "--cached", "--others", "--stage", "-t")
	group.Wait()

	view.files, view.untracked = make([]string, 0, len(lines)), map[string]bool{}
	for _, line := range lines {
		if name, isCheckout := parseEntry(line); !isCheckout {
			view.files = append(view.files, name)
			if line[0] == '?' {
				view.untracked[name] = true
			}
		} else if name != "." {
			view.checkouts = append(view.checkouts, name)
		}
	}
	view.trackedIgnored = make(map[string]bool, len(trackedIgnored))
	for _, name := range trackedIgnored {
		view.trackedIgnored[name] = true
	}
	if errs[0] != nil {
		return view, errs[0]
	}
	return view, errors.Join(errs[:]...)
}

// parseEntry reads "? name" for what is untracked, and "H mode hash stage\tname" for the rest.
func parseEntry(line string) (name string, isCheckout bool) {
	if name, untracked := strings.CutPrefix(line, "? "); untracked {
		return strings.CutSuffix(name, "/")
	}
	details, name, _ := strings.Cut(line, "\t")
	return strings.TrimSuffix(name, "/"), strings.Contains(details, " 160000 ")
}

func lsFiles(ctx context.Context, top, dir string, options ...string) ([]string, error) {
	out, err := git.Output(ctx, top, dir, append([]string{"ls-files", "-z", "--exclude-standard"}, options...)...)
	lines := strings.Split(out, "\x00")
	return lines[:len(lines)-1], err
}
