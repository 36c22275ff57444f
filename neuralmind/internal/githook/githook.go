// Package githook puts a marked block into a repository's hook scripts, and takes it
// out again. Every other byte of a script stays as it was.
package githook

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"neuralmind/schema/project"
	"neuralmind/schema/safefile"
)

// What can happen to a hook.
const (
	Installed = "installed"
	Updated   = "updated"
	Unchanged = "unchanged"
	Removed   = "removed"
	Skipped   = "skipped"
)

// driftHook is the one that checks for drift; the others rebuild.
const driftHook = "pre-commit"

// Outcome is what happened to one hook.
type Outcome struct {
	Hook   string `json:"hook"`
	Action string `json:"action"`
	// Reason says why a hook was skipped, and what to do.
	Reason string `json:"reason,omitempty"`
}

// Folder asks git where the project's hooks are, since core.hooksPath can be set in many places.
func Folder(ctx context.Context, p project.Project) (string, error) {
	if p.Git == nil {
		return "", fmt.Errorf(`%s is not in a git repository; run "git init", or use "neuralmind watch"`, p.Root)
	}
	git := exec.CommandContext(ctx, "git", "--git-dir", p.Git.Dir, "--work-tree", p.Git.Top, "rev-parse", "--git-path", "hooks")
	var complaint strings.Builder
	git.Dir, git.Stderr = p.Git.Top, &complaint
	out, err := git.Output()
	if err != nil {
		return "", fmt.Errorf("git cannot say where the hooks are (%w): %s", err, strings.TrimSpace(complaint.String()))
	}
	folder := strings.TrimSuffix(string(out), "\n")
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(p.Git.Top, folder)
	}
	return filepath.Clean(folder), nil
}

// Install adds or replaces the block in each hook. It skips a hook that is not safe to edit.
func Install(folder string, build Build) (outcomes []Outcome, err error) {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return []Outcome{}, fmt.Errorf("cannot make the hooks folder: %w; check git's core.hooksPath", err)
	}
	for _, h := range hooks {
		var outcome Outcome
		if path := filepath.Join(folder, h.name); h.name != driftHook || !build.NoDrift {
			outcome, err = install(path, build.block(h))
		} else if outcome, err = uninstall(path); outcome.Action == Unchanged {
			continue
		}
		if err != nil {
			return outcomes, fmt.Errorf("cannot install the %s hook: %w", h.name, err)
		}
		if outcome.Hook = h.name; h.name == driftHook {
			outcome.Reason = strings.Replace(outcome.Reason, `"neuralmind build"`, `"neuralmind drift --staged"`, 1)
		}
		outcomes = append(outcomes, outcome)
	}
	return outcomes, nil
}

func install(path, block string) (Outcome, error) {
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Outcome{Action: Installed}, save(path, newScript+block, 0o755)
	case err != nil:
		return Outcome{}, err
	case !info.Mode().IsRegular():
		return Outcome{Action: Skipped, Reason: `it is a link or a folder, which others may share; have it run "neuralmind build"`}, nil
	case info.Mode()&0o100 == 0:
		return Outcome{Action: Skipped, Reason: "it is not executable, so git ignores it; delete it or chmod +x it"}, nil
	}
	old, err := os.ReadFile(path)
	if err != nil {
		return Outcome{}, err
	}
	script, unfit := withBlock(string(old), block)
	switch {
	case unfit != nil:
		return Outcome{Action: Skipped, Reason: unfit.Error()}, nil
	case script == string(old):
		return Outcome{Action: Unchanged}, nil
	case strings.Contains(string(old), startMarker):
		return Outcome{Action: Updated}, save(path, script, info.Mode())
	}
	return Outcome{Action: Installed}, save(path, script, info.Mode())
}

// Uninstall takes the blocks out, and deletes a script that held nothing else.
func Uninstall(folder string) ([]Outcome, error) {
	outcomes := []Outcome{}
	for _, h := range hooks {
		outcome, err := uninstall(filepath.Join(folder, h.name))
		if err != nil {
			return outcomes, fmt.Errorf("cannot uninstall the %s hook: %w", h.name, err)
		}
		if outcome.Hook = h.name; outcome.Action != Unchanged {
			outcomes = append(outcomes, outcome)
		}
	}
	return outcomes, nil
}

func uninstall(path string) (Outcome, error) {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() {
		return Outcome{Action: Unchanged}, nil
	}
	old, err := os.ReadFile(path)
	if err != nil {
		return Outcome{}, err
	}
	before, after, found, unfit := split(string(old))
	switch {
	case unfit != nil:
		return Outcome{Action: Skipped, Reason: unfit.Error()}, nil
	case !found:
		return Outcome{Action: Unchanged}, nil
	case strings.TrimSpace(before+after) == strings.TrimSpace(newScript):
		return Outcome{Action: Removed}, os.Remove(path)
	}
	return Outcome{Action: Removed}, save(path, before+after, info.Mode())
}

// Holding returns the scripts that have one of our blocks.
func Holding(folder string) (paths []string) {
	for _, h := range hooks {
		if path := filepath.Join(folder, h.name); hasBlock(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

func hasBlock(path string) bool {
	script, _ := safefile.Read(path) // no file, no block
	return strings.Contains(string(script), startMarker)
}

// save sets the mode before the script takes its place, so the hook is never found switched off.
func save(path, script string, mode fs.FileMode) error {
	return safefile.Replace(path, func(w io.Writer) error {
		file := w.(*os.File)
		_, err := file.WriteString(script)
		return errors.Join(err, file.Chmod(mode.Perm()), file.Sync())
	})
}
