// Package git runs git on a repository that is not trusted.
package git

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Command prepares git to run in dir, a folder of the checkout at top. The repository's
// configuration can neither start a file monitor or a lazy fetch, nor name another work
// tree. Commands that have further hooks, such as diff drivers, must switch those off.
func Command(ctx context.Context, top, dir string, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, "git", append([]string{"-c", "core.fsmonitor=", "--work-tree", top}, args...)...)
	command.Dir = dir
	command.Env = append(slices.DeleteFunc(os.Environ(), redirects), "GIT_ALLOW_PROTOCOL=none", "GIT_NO_LAZY_FETCH=1", "GIT_OPTIONAL_LOCKS=0")
	return command
}

// Output runs a [Command] and returns what it printed. An error has git's first complaint.
func Output(ctx context.Context, top, dir string, args ...string) (string, error) {
	command := Command(ctx, top, dir, args...)
	var out strings.Builder
	var complaint bytes.Buffer
	command.Stdout, command.Stderr = &out, &complaint
	if err := command.Run(); err != nil {
		firstLine, _, _ := strings.Cut(complaint.String(), "\n")
		return "", fmt.Errorf("%s (%w)", firstLine, err)
	}
	return out.String(), nil
}

// redirects picks the variables, such as GIT_DIR and GIT_INDEX_FILE, that a
// git hook inherits. Those that locate the user's own configuration stay.
func redirects(variable string) bool {
	return strings.HasPrefix(variable, "GIT_") && !strings.HasPrefix(variable, "GIT_CONFIG_")
}

// CommitIndex returns the environment that keeps the index that "git commit -a"
// hands to its hooks, if that belongs to the checkout with this git directory.
func CommitIndex(gitDir string) []string {
	folder, err := filepath.EvalSymlinks(filepath.Dir(os.Getenv("GIT_INDEX_FILE")))
	if err != nil || folder != gitDir {
		return nil
	}
	return []string{"GIT_INDEX_FILE=" + os.Getenv("GIT_INDEX_FILE")}
}
