package watch

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"neuralmind/schema/project"
)

// gitTakes is how long before it moves HEAD git may write a file.
const gitTakes = 2 * time.Second

// writtenByGit reports whether any of the files was written just before HEAD moved, as in a switch or a pull.
func writtenByGit(p project.Project, paths []string) bool {
	if p.Git == nil {
		return false
	}
	reflog := filepath.Join(p.Git.Dir, "logs", "HEAD")
	moved, err := os.Stat(reflog)
	return err == nil && slices.ContainsFunc(paths, func(path string) bool {
		location, _ := p.Abs(path)
		file, err := os.Stat(location)
		return err == nil && !file.ModTime().After(moved.ModTime()) && moved.ModTime().Sub(file.ModTime()) < gitTakes
	})
}
