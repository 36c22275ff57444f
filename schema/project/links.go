package project

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// CheckLinks fails if a path that is spelled inside the project leads out of it through
// a symbolic link. The path need not exist. One that is spelled outside passes.
func (p Project) CheckLinks(path string) error {
	for path = filepath.Clean(path); path != p.Root && p.holds(path); path = filepath.Dir(path) {
		if info, err := os.Lstat(path); err != nil || info.Mode().Type() != fs.ModeSymlink {
			continue
		}
		if target, err := filepath.EvalSymlinks(path); err != nil || !p.holds(target) {
			return fmt.Errorf("%s is a symbolic link that leads to nothing in the project; remove it, or name the place that you mean", path)
		}
	}
	return nil
}

// CheckNamed is [Project.CheckLinks] for a path as it is typed, and allows links within the repository.
func (p Project) CheckNamed(path string) error {
	if !filepath.IsAbs(path) {
		here, err := resolve(".")
		if err != nil {
			return err
		}
		path = filepath.Join(here, path)
	}
	if p.Git != nil {
		p.Root = p.Git.Top
	}
	return p.CheckLinks(path)
}

func (p Project) holds(path string) bool {
	inside, err := filepath.Rel(p.Root, path)
	return err == nil && filepath.IsLocal(inside)
}
