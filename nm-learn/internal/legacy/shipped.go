package legacy

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"neuralmind/schema/project"
)

// Shipped reports whether git tracks one of the project's databases or its log, or the
// folder as a submodule. It then came with the repository, and is not the user's own.
func Shipped(ctx context.Context, p project.Project, database string) (bool, error) {
	if p.Git == nil {
		return false, nil
	}
	git := exec.CommandContext(ctx, "git", "-c", "core.fsmonitor=", "ls-files", "-z", "--", ":(icase)"+project.StateDirName)
	git.Dir = p.Root
	git.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool { // a git hook's would name another index
		return strings.HasPrefix(variable, "GIT_") && !strings.HasPrefix(variable, "GIT_CONFIG_")
	})
	tracked, err := git.Output()
	if err != nil {
		return false, fmt.Errorf("git cannot tell whether it tracks the file: %w", err)
	}
	return slices.ContainsFunc(strings.Split(strings.ToLower(string(tracked)), "\x00"), func(path string) bool {
		return path == project.StateDirName || strings.HasPrefix(path, database)
	}), nil
}
