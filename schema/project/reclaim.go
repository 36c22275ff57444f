package project

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"neuralmind/schema/safefile"
)

const (
	// ownerName is the file in which the shared state of a project without git names its first root.
	ownerName = "root"
	// movedSuffix ends the name of a file that stands for such a state, and holds the name of the one to use.
	movedSuffix = ".moved"
)

// foldersDir holds the shared state of every project without git.
func foldersDir() string { return filepath.Join(UserDataDir(), "projects") }

func (p Project) dirByPath() string { return filepath.Join(foldersDir(), digest(p.Root)) }

// dirWithoutGit is where the shared state is, or was, while the project is in no repository.
func (p Project) dirWithoutGit() string {
	if name, err := safefile.Read(p.dirByPath() + movedSuffix); err == nil && len(name) > 0 {
		return filepath.Join(foldersDir(), filepath.Base(string(name)))
	}
	return p.dirByPath()
}

// Reclaim finds the shared state again after a folder without git was moved, or became a repository.
// The id in its index proves that it is the same folder. Nothing is taken from where it was.
func (p Project) Reclaim() (err error) {
	if p.ID() != "" || p.folderSuffix() != "" { // a memory's paths start at the repository's top
		return nil
	}
	former, found := p.builtWith()
	switch {
	case !found, former != p.dirWithoutGit() && !isVacated(former):
		return nil
	case p.Git == nil:
		err = safefile.Write(p.dirByPath()+movedSuffix, []byte(filepath.Base(former)))
	default:
		err = p.copyShared(former)
	}
	if err != nil {
		return fmt.Errorf("cannot bring the project's memory from %s: %w", former, err)
	}
	return nil
}

// BeforeGit returns the shared state that the repository's was copied from. One with
// another id may be in use by a folder that was here before.
func (p Project) BeforeGit() (dir string, found bool) {
	dir = p.dirWithoutGit()
	return dir, p.Git != nil && p.ID() != "" && string(idIn(dir)) == p.ID()
}

// LeftBehind returns the folder of a memory that the project had without git, and that did not follow it.
func (p Project) LeftBehind() (dir string, found bool) {
	if p.ID() == "" {
		dir, found = p.builtWith()
	}
	if !found && p.Git != nil {
		dir = p.dirWithoutGit()
		found = string(idIn(dir)) != p.ID()
	}
	return dir, found && exists(filepath.Join(dir, MemoryName))
}

// builtWith returns the shared state of a folder without git that the index was built with.
func (p Project) builtWith() (dir string, found bool) {
	manifest, err := safefile.Read(filepath.Join(p.StateDir(), ManifestName))
	if err != nil {
		return "", false
	}
	entries, _ := os.ReadDir(foldersDir()) // most users have none
	for _, entry := range entries {
		dir := filepath.Join(foldersDir(), entry.Name())
		if id := idIn(dir); len(id) > 0 && bytes.Contains(manifest, id) {
			return dir, true
		}
	}
	return "", false
}

func idIn(dir string) []byte {
	id, _ := safefile.Read(filepath.Join(dir, idName))
	return id
}

// isVacated tells a folder that was moved from a copy, whose original is still in place.
func isVacated(dir string) bool {
	owner, err := safefile.Read(filepath.Join(dir, ownerName))
	return err == nil && !exists(string(owner))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

func (p Project) nameOwner() error {
	path := filepath.Join(p.SharedDir(), ownerName)
	if p.Git != nil || exists(path) {
		return nil
	}
	return safefile.Write(path, []byte(p.Root))
}

// copyShared copies the id last, so an interrupted copy is made again.
func (p Project) copyShared(from string) error {
	unlock, err := safefile.Lock(context.Background(), filepath.Join(from, idLock))
	if err != nil {
		return err
	}
	defer unlock()
	if p.ID() != "" {
		return nil
	}
	err = fs.WalkDir(os.DirFS(from), ".", func(name string, entry fs.DirEntry, err error) error {
		switch target := filepath.Join(p.SharedDir(), name); {
		case err != nil:
			return err
		case entry.IsDir():
			return safefile.Mkdir(target)
		case name == idName, name == ownerName, strings.HasSuffix(name, "lock"):
			return nil
		default:
			return copyFile(filepath.Join(from, name), target)
		}
	})
	if err != nil {
		return err
	}
	return copyFile(filepath.Join(from, idName), filepath.Join(p.SharedDir(), idName))
}

// copyFile keeps the time of the last change, by which transcripts expire.
func copyFile(from, to string) error {
	info, err := os.Lstat(from)
	if err != nil {
		return err
	}
	if err := safefile.Copy(from, to); err != nil {
		return err
	}
	return os.Chtimes(to, info.ModTime(), info.ModTime())
}
