package project

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"neuralmind/schema/safefile"
)

// ownerName is the file in which the shared state of a project without git names its root.
const ownerName = "root"

// foldersDir holds the shared state of every project without git.
func foldersDir() string { return filepath.Join(UserDataDir(), "projects") }

// dirWithoutGit is where the shared state is, or was, while the project is in no repository.
func (p Project) dirWithoutGit() string { return filepath.Join(foldersDir(), digest(p.Root)) }

// LeftBehind returns the folder of a memory that the project had before it was in git, if it is still there.
func (p Project) LeftBehind() (dir string, found bool) {
	if p.Git == nil {
		return "", false
	}
	_, err := os.Lstat(filepath.Join(p.dirWithoutGit(), MemoryName))
	return p.dirWithoutGit(), err == nil
}

// Reclaim brings the shared state along after a folder without git was moved, or became a repository.
// The id in its index proves that it is the same folder.
func (p Project) Reclaim() error {
	if p.ID() != "" || p.folderSuffix() != "" { // a memory's paths start at the repository's top
		return nil
	}
	former, vacated := p.formerDir()
	if former == "" {
		return nil
	}
	unlock, err := safefile.Lock(context.Background(), filepath.Join(foldersDir(), "lock"))
	if err == nil {
		defer unlock()
		if p.ID() == "" {
			err = p.take(former, vacated)
		}
	}
	if err != nil {
		return fmt.Errorf("cannot bring the project's memory from %s: %w", former, err)
	}
	return nil
}

// formerDir finds the shared state that the index was built with. It is vacated if no other folder can
// be using it. A copy of a project, whose original is known to be in place, gets none.
func (p Project) formerDir() (dir string, vacated bool) {
	manifest, err := safefile.Read(filepath.Join(p.StateDir(), ManifestName))
	if err != nil {
		return "", false
	}
	entries, _ := os.ReadDir(foldersDir()) // most users have none
	for _, entry := range entries {
		candidate := filepath.Join(foldersDir(), entry.Name())
		id, _ := safefile.Read(filepath.Join(candidate, idName))
		if len(id) == 0 || !bytes.Contains(manifest, id) {
			continue
		}
		switch owner, _ := safefile.Read(filepath.Join(candidate, ownerName)); {
		case candidate == p.dirWithoutGit(), len(owner) > 0 && isGone(string(owner)):
			return candidate, true
		case len(owner) == 0:
			dir = candidate
		}
	}
	return dir, false
}

func isGone(root string) bool {
	_, err := os.Lstat(root)
	return errors.Is(err, fs.ErrNotExist)
}

// take copies, since the two may be on different disks. The id goes last, so an interrupted copy is made again.
func (p Project) take(former string, vacated bool) error {
	err := fs.WalkDir(os.DirFS(former), ".", func(name string, entry fs.DirEntry, err error) error {
		switch target := filepath.Join(p.SharedDir(), name); {
		case err != nil:
			return err
		case entry.IsDir():
			return safefile.Mkdir(target)
		case name == idName, name == ownerName, strings.HasSuffix(name, "lock"):
			return nil
		default:
			return copyDurably(filepath.Join(former, name), target)
		}
	})
	if err == nil {
		err = p.nameOwner()
	}
	if err == nil {
		err = copyDurably(filepath.Join(former, idName), filepath.Join(p.SharedDir(), idName))
	}
	if err == nil && vacated {
		err = os.RemoveAll(former)
	}
	return err
}

// copyDurably keeps the time of the last change, by which transcripts expire.
func copyDurably(from, to string) error {
	source, err := safefile.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	info, err := source.Stat()
	if err != nil {
		return err
	}
	err = safefile.Replace(to, func(w io.Writer) error {
		_, err := io.Copy(w, source)
		return errors.Join(err, w.(*os.File).Sync())
	})
	if err != nil {
		return err
	}
	return os.Chtimes(to, info.ModTime(), info.ModTime())
}

func (p Project) nameOwner() error {
	path := filepath.Join(p.SharedDir(), ownerName)
	if p.Git != nil || !isGone(path) {
		return nil
	}
	return safefile.Write(path, []byte(p.Root))
}
