package ledger

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"neuralmind/schema/project"
	"neuralmind/schema/safefile"
)

// ListName is the folder, in the user's data folder, that has a file with the path of each repository that was used.
const ListName = "used-projects"

// ListDir is where that folder is.
func ListDir() string { return filepath.Join(project.UserDataDir(), ListName) }

// Enlist puts a project's repository on the list, if it is not there yet.
func Enlist(p project.Project) error {
	root := home(p)
	entry := filepath.Join(ListDir(), fmt.Sprintf("%.8x", sha256.Sum256([]byte(root))))
	if _, err := os.Lstat(entry); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(ListDir(), 0o700); err != nil {
		return err
	}
	return safefile.Write(entry, []byte(root))
}

// home is the checkout that is likely to outlast the others that share p's memory.
func home(p project.Project) string {
	switch {
	case p.Git == nil:
		return p.Root
	case filepath.Base(p.Git.CommonDir) == ".git":
		return filepath.Dir(p.Git.CommonDir)
	}
	return p.Git.Top
}

// Listed returns here, if it was ever built, and a project for each other memory on the list. It counts those that are gone.
func Listed(here project.Project) (found []project.Project, missing int) {
	seen := map[string]bool{}
	take := func(p project.Project) {
		if !seen[p.SharedDir()] {
			found, seen[p.SharedDir()] = append(found, p), true
		}
	}
	if here.ID() != "" {
		take(here)
	}
	names, _ := fs.Glob(os.DirFS(ListDir()), "[0-9a-f]*") // fails only for a bad pattern
	for _, name := range names {
		root, _ := safefile.Read(filepath.Join(ListDir(), name))
		if p, err := project.Find(string(root)); err == nil && len(root) > 0 && p.ID() != "" {
			take(p)
		} else {
			missing++
		}
	}
	return found, missing
}
