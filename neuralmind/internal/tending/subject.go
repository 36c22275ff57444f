package tending

import (
	"os"
	"path/filepath"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
)

// subject is the flags of a command that lists files for one thing.
type subject struct {
	command.Common
	Args struct{ Words []string } `positional-args:"yes"`
}

func (c *subject) open(s *command.Session, what string) (string, error) {
	args, path := c.Args.Words, ""
	if len(args) == 2 {
		path, args = command.PathFirst(args)
	}
	if len(args) != 1 || strings.TrimSpace(args[0]) == "" {
		return "", cli.Usagef("expected [PATH] and one %s", what)
	}
	return args[0], s.Open(path)
}

// fromRoot respells a path that is absolute or, if here is set, starts at the working directory.
func fromRoot(p project.Project, node string, here bool) string {
	if _, err := os.Lstat(node); filepath.IsAbs(node) || err == nil && here {
		if path, err := p.Rel(node); err == nil {
			return path
		}
	}
	return filepath.ToSlash(filepath.Clean(node))
}
