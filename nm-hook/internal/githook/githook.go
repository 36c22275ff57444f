// Package githook is "nm-hook git": it puts a marked block into a repository's hook
// scripts, and takes it out again. Every other byte of a script stays as it was.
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

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
)

// driftHook is the one that checks for drift; the others rebuild.
const driftHook = "pre-commit"

// folderOf asks git where the project's hooks are, since core.hooksPath can be set in many places.
func folderOf(ctx context.Context, p project.Project) (string, error) {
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

// checkFolder refuses a folder outside the repository if the repository chose it, as one from an archive can.
func checkFolder(p project.Project, folder string) error {
	scope, _ := exec.Command("git", "--git-dir", p.Git.Dir, "config", "--show-scope", "core.hooksPath").Output() // fails if it is not set
	for _, home := range []string{p.Git.Top, p.Git.CommonDir} {
		if inside, err := filepath.Rel(home, folder); err == nil && filepath.IsLocal(inside) {
			return project.Project{Root: home}.CheckLinks(folder)
		}
	}
	if strings.HasPrefix(string(scope), "local") || strings.HasPrefix(string(scope), "worktree") {
		return fmt.Errorf(`the repository's own core.hooksPath leads out of it, to %s; if you chose that, run again with GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=core.hooksPath GIT_CONFIG_VALUE_0=%[2]s`, folder, cli.Quote(folder))
	}
	return nil
}

// installAll adds or replaces the block in each hook. It skips a hook that is not safe to edit.
func (c *command) installAll(folder string, p project.Project) (outcomes []record.GitHook, err error) {
	if err := checkFolder(p, folder); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, fmt.Errorf("cannot make the hooks folder: %w; check git's core.hooksPath", err)
	}
	for _, h := range hooks {
		var outcome record.GitHook
		if path := filepath.Join(folder, h.name); h.name != driftHook || !c.NoDrift {
			outcome, err = install(path, c.block(h, p))
		} else if outcome, err = uninstall(path); outcome.Action == record.GitHookUnchanged {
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

func install(path, block string) (record.GitHook, error) {
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return record.GitHook{Action: record.GitHookInstalled}, save(path, newScript+block, 0o755)
	case err != nil:
		return record.GitHook{}, err
	case !info.Mode().IsRegular():
		return record.GitHook{Action: record.GitHookSkipped, Reason: `it is a link or a folder, which others may share; have it run "neuralmind build"`}, nil
	case info.Mode()&0o100 == 0:
		return record.GitHook{Action: record.GitHookSkipped, Reason: "it is not executable, so git ignores it; delete it or chmod +x it"}, nil
	}
	old, err := os.ReadFile(path)
	if err != nil {
		return record.GitHook{}, err
	}
	script, unfit := withBlock(string(old), block)
	switch {
	case unfit != nil:
		return record.GitHook{Action: record.GitHookSkipped, Reason: unfit.Error()}, nil
	case script == string(old):
		return record.GitHook{Action: record.GitHookUnchanged}, nil
	case strings.Contains(string(old), startMarker):
		return record.GitHook{Action: record.GitHookUpdated}, save(path, script, info.Mode())
	}
	return record.GitHook{Action: record.GitHookInstalled}, save(path, script, info.Mode())
}

// uninstallAll takes the blocks out, and deletes a script that held nothing else.
func uninstallAll(folder string) (outcomes []record.GitHook, err error) {
	for _, h := range hooks {
		outcome, err := uninstall(filepath.Join(folder, h.name))
		if err != nil {
			return outcomes, fmt.Errorf("cannot uninstall the %s hook: %w", h.name, err)
		}
		if outcome.Hook = h.name; outcome.Action != record.GitHookUnchanged {
			outcomes = append(outcomes, outcome)
		}
	}
	return outcomes, nil
}

func uninstall(path string) (record.GitHook, error) {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() {
		return record.GitHook{Action: record.GitHookUnchanged}, nil
	}
	old, err := os.ReadFile(path)
	if err != nil {
		return record.GitHook{}, err
	}
	before, after, found, unfit := split(string(old))
	switch {
	case unfit != nil:
		return record.GitHook{Action: record.GitHookSkipped, Reason: unfit.Error()}, nil
	case !found:
		return record.GitHook{Action: record.GitHookUnchanged}, nil
	case strings.TrimSpace(before+after) == strings.TrimSpace(newScript):
		return record.GitHook{Action: record.GitHookRemoved}, os.Remove(path)
	}
	return record.GitHook{Action: record.GitHookRemoved}, save(path, before+after, info.Mode())
}

// holding returns the hooks that have one of our blocks.
func holding(folder string) (found []record.GitHook) {
	if around, err := project.Find(filepath.Dir(folder)); err != nil || around.CheckNamed(folder) != nil {
		return nil
	}
	for _, h := range hooks {
		script, _ := safefile.Read(filepath.Join(folder, h.name)) // no file, no block
		if strings.Contains(string(script), startMarker) {
			found = append(found, record.GitHook{Hook: h.name, Action: record.GitHookUnchanged})
		}
	}
	return found
}

// save sets the mode before the script takes its place, so the hook is never found switched off.
func save(path, script string, mode fs.FileMode) error {
	return safefile.Replace(path, func(w io.Writer) error {
		file := w.(*os.File)
		_, err := file.WriteString(script)
		return errors.Join(err, file.Chmod(mode.Perm()), file.Sync())
	})
}
