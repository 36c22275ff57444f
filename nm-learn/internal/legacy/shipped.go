package legacy

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"neuralmind/schema/git"
	"neuralmind/schema/project"
)

// Shipped reports whether git tracks one of the project's databases or its log, or the
// folder as a submodule. It then came with the repository, and is not the user's own.
func Shipped(ctx context.Context, p project.Project, database string) (bool, error) {
	if p.Git == nil {
		return false, nil
	}
	tracked, err := git.Output(ctx, p.Git.Top, p.Root, "ls-files", "-z", "--", ":(icase)"+project.StateDirName)
	if err != nil {
		return false, fmt.Errorf("git cannot tell whether it tracks the file: %w", err)
	}
	return slices.ContainsFunc(strings.Split(strings.ToLower(tracked), "\x00"), func(path string) bool {
		return path == project.StateDirName || strings.HasPrefix(path, database)
	}), nil
}
