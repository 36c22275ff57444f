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
	"strconv"
	"strings"
)

// overrides outrank the repository's configuration, which an archive brings along. A clone
// can bring some too, in a folder that looks like a bare repository.
var overrides = []string{"--no-pager", "-c", "core.fsmonitor=", "-c", "core.hooksPath=/dev/null", "-c", "log.showSignature=false",
	"-c", "diff.orderFile=/dev/null", "-c", "submodule.recurse=false", "-c", "safe.bareRepository=explicit"}

// Command prepares git to run in dir, a folder of the checkout at top. The repository's configuration
// can start no program or fetch, nor name another work tree. Options before the verb are one word each.
func Command(ctx context.Context, top, dir string, args ...string) *exec.Cmd {
	env := append(slices.DeleteFunc(os.Environ(), redirects), "GIT_ALLOW_PROTOCOL=none", "GIT_NO_LAZY_FETCH=1", "GIT_OPTIONAL_LOCKS=0")
	verb := slices.IndexFunc(args, func(arg string) bool { return !strings.HasPrefix(arg, "-") })
	switch args[verb] {
	case "diff", "diff-index":
		env = append(env, withoutFilters(ctx, top, dir)...)
		fallthrough
	case "diff-tree", "log":
		args = slices.Concat(args[:verb+1], []string{"--no-ext-diff", "--no-textconv"}, args[verb+1:])
	}
	command := exec.CommandContext(ctx, "git", slices.Concat(overrides, []string{"--work-tree", top}, args)...)
	command.Dir, command.Env = dir, env
	return command
}

// withoutFilters returns the environment that empties every filter, since git would
// pass the working tree's files through them. Unlike "-c", it takes any filter's name.
func withoutFilters(ctx context.Context, top, dir string) (env []string) {
	keys, _ := Output(ctx, top, dir, "config", "--null", "--name-only", "--get-regexp", `^filter\.`) // fails when there is none
	count, _ := strconv.Atoi(os.Getenv("GIT_CONFIG_COUNT"))
	for key := range strings.FieldsFuncSeq(keys, func(r rune) bool { return r == 0 }) {
		env = append(env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", count, key), fmt.Sprintf("GIT_CONFIG_VALUE_%d=", count))
		count++
	}
	return append(env, fmt.Sprint("GIT_CONFIG_COUNT=", count))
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
