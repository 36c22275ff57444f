package diff

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"neuralmind/schema/cli"
	"neuralmind/schema/git"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

// comparison is a question to git.
type comparison struct {
	project project.Project
	base    string
	staged  bool
	// only, if set, holds the files that are wanted.
	only []string
}

func (c comparison) changes(ctx context.Context) ([]record.Change, error) {
	from, err := c.start(ctx)
	if err != nil {
		return nil, err
	}
	patch, err := c.patch(ctx, from)
	if err != nil {
		return nil, err
	}
	files := parsePatch(patch)
	if !c.staged {
		if files, err = c.addUntracked(ctx, files); err != nil {
			return nil, err
		}
	}
	files = slices.DeleteFunc(files, isState)
	if err := c.findGone(ctx, files); err != nil {
		return nil, err
	}
	changes := make([]record.Change, len(files))
	for i, file := range files {
		changes[i] = file.Change
	}
	return changes, nil
}

func isState(f patched) bool {
	return slices.Contains(strings.Split(f.Path, "/"), project.StateDirName)
}

// pathspec spares git the rest of the tree when files are named.
func (c comparison) pathspec() []string {
	args := []string{"--"}
	for _, path := range c.only {
		args = append(args, ":(literal)"+path)
	}
	return args
}

func (c comparison) ask(ctx context.Context, args ...string) (string, error) {
	out, err := git.Output(ctx, c.project.Git.Top, c.project.Root, args...)
	return strings.TrimSuffix(out, "\n"), err
}

// start returns the id of the commit to compare with or, before the first commit, of the empty tree.
func (c comparison) start(ctx context.Context) (string, error) {
	ref := cmp.Or(c.base, "HEAD")
	commit, err := c.ask(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	switch {
	case ref == "HEAD" && err != nil:
		return c.ask(ctx, "hash-object", "-t", "tree", "--stdin")
	case ref == "HEAD":
		return commit, nil
	case err != nil || strings.HasPrefix(commit, "^"):
		return "", c.unknown(ctx, ref)
	}
	fork, err := c.ask(ctx, "merge-base", commit, "HEAD")
	if err != nil {
		return "", cli.Usagef(`%q and HEAD have no commit in common; in a shallow clone, run "git fetch --unshallow"`, ref)
	}
	return fork, nil
}

// patch uses git's plumbing, which ignores the settings for how diffs look and never writes the index.
func (c comparison) patch(ctx context.Context, from string) (string, error) {
	args := []string{"diff-index", "--patch", "--unified=0", "--find-renames", "--relative", "--no-prefix", "--full-index",
		"--irreversible-delete", "--ignore-submodules=all"}
	if c.staged {
		args = append(args, "--cached")
	}
	command := git.Command(ctx, c.project.Git.Top, c.project.Root, slices.Concat(args, []string{from}, c.pathspec())...)
	command.Env = append(command.Env, git.CommitIndex(c.project.Git.Dir)...)
	var complaint bytes.Buffer
	command.Stderr = &complaint
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("git could not compare the files: %s (%w)", bytes.TrimSpace(complaint.Bytes()), err)
	}
	return string(out), nil
}

func (c comparison) addUntracked(ctx context.Context, files []patched) ([]patched, error) {
	names, err := c.ask(ctx, append([]string{"ls-files", "-z", "--others", "--exclude-standard"}, c.pathspec()...)...)
	tracked := len(files)
	for name := range strings.FieldsFuncSeq(names, isNUL) {
		if i := slices.IndexFunc(files[:tracked], func(f patched) bool { return f.Path == name }); i >= 0 {
			files[i].Status = record.ChangeModified // only git's index lost it
		} else if !strings.HasSuffix(name, "/") { // a repository of its own
			files = append(files, patched{Change: record.Change{Path: name, Status: record.ChangeAdded}})
		}
	}
	return files, err
}

func isNUL(r rune) bool { return r == 0 }
