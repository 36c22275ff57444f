// Package project finds a project's root and says where its state lives.
package project

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"neuralmind/schema/cli"
)

// Project is a folder that is, or can be, indexed.
type Project struct {
	// Root is absolute, with symbolic links resolved.
	Root string
	// Git is the repository that holds Root, or nil.
	Git *Repository
}

// Find returns the project at path. With an empty path, it is the nearest built
// folder upward from the working directory, else the git root, else that directory.
func Find(path string) (Project, error) {
	if path == "" {
		return Around(".")
	}
	root, err := resolve(path)
	if err != nil {
		return Project{}, err
	}
	return Project{Root: root, Git: findRepository(root)}, nil
}

// Around returns the project that dir is in, as [Find] does for the working directory.
func Around(dir string) (Project, error) {
	p, err := Find(dir)
	if err == nil {
		p.Root = enclosingRoot(p.Root, p.Git)
	}
	return p, err
}

// Name is the name of the project's folder.
func (p Project) Name() string { return filepath.Base(p.Root) }

// Abs returns the location of a path from a record, or false if it would leave the project,
// by its spelling or through a linked folder. The file itself may still be a link.
func (p Project) Abs(path string) (string, bool) {
	local := filepath.FromSlash(path)
	location := filepath.Join(p.Root, local)
	return location, filepath.IsLocal(local) && p.CheckLinks(filepath.Dir(location)) == nil
}

// Rel spells a file's location as records do. Links are resolved in its folder, which must exist.
func (p Project) Rel(file string) (string, error) {
	folder, err := resolve(filepath.Dir(file))
	if err != nil {
		return "", err
	}
	path, err := filepath.Rel(p.Root, filepath.Join(folder, filepath.Base(file)))
	return filepath.ToSlash(path), err
}

func resolve(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	info, err := os.Stat(absolute)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", cli.Usagef("the project path %s does not exist; name a folder, or leave the path out", path)
	case err != nil:
		return "", err
	case !info.IsDir():
		return "", cli.Usagef("the project path %s is a file; name its folder", path)
	}
	return filepath.EvalSymlinks(absolute)
}

// enclosingRoot stops at the repository's top, so that a checkout inside a built
// folder, such as a linked worktree, is never answered from the outer index.
func enclosingRoot(start string, repository *Repository) string {
	for dir := start; ; dir = filepath.Dir(dir) {
		if (Project{Root: dir}).Built() || repository != nil && dir == repository.Top {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return start
		}
	}
}
