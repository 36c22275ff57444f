package project

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"neuralmind/schema/safefile"
)

// StateDirName is the folder in a project's root that holds its index.
const StateDirName = ".neuralmind"

// ManifestName is the file in the state folder that marks a project as built.
const ManifestName = "manifest.json"

// MemoryName is the file in [Project.SharedDir] that holds the memory.
const MemoryName = "memory.sqlite"

const idName, idLock = "id", "id.lock"

// StateDir is the checkout's own state, all of which can be rebuilt.
func (p Project) StateDir() string { return filepath.Join(p.Root, StateDirName) }

// Built reports whether the project has an index, usable or not.
func (p Project) Built() bool {
	_, err := os.Lstat(filepath.Join(p.StateDir(), ManifestName))
	return err == nil
}

// SharedDir is the state that a repository's worktrees and branches share. It is
// in git's common directory; without git, it is in the user's data folder.
func (p Project) SharedDir() string {
	if p.Git != nil {
		return filepath.Join(p.Git.CommonDir, "neuralmind")
	}
	return p.dirWithoutGit()
}

// CacheDir is the part of [Project.SharedDir] for derived data, such as vectors.
// Projects in different folders of one repository each have their own.
func (p Project) CacheDir() string {
	return filepath.Join(p.SharedDir(), "cache"+p.folderSuffix())
}

// folderSuffix tells apart the projects of one repository.
func (p Project) folderSuffix() string {
	if p.Git == nil || p.Git.Top == p.Root {
		return ""
	}
	return "-" + digest(p.Root[len(p.Git.Top):])
}

// ID is a random value that a clone cannot know, or empty before [Project.Prepare].
// State that does not carry it came from elsewhere and is not trusted.
func (p Project) ID() string { return string(idIn(p.SharedDir())) }

// FirstBuilt is when the project's state folder was made, or zero if it has none.
func (p Project) FirstBuilt() time.Time {
	info, err := os.Lstat(p.ignorePath()) // written once
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

func (p Project) ignorePath() string { return filepath.Join(p.StateDir(), ".gitignore") }

// Prepare creates the state folders and the project's id.
func (p Project) Prepare() error {
	if err := p.prepare(); err != nil {
		return fmt.Errorf("cannot write the project's state: %w", err)
	}
	return nil
}

func (p Project) prepare() error {
	if err := p.Reclaim(); err != nil {
		return err
	}
	if p.Git == nil {
		if err := os.MkdirAll(filepath.Dir(p.SharedDir()), 0o700); err != nil {
			return err
		}
	}
	for _, dir := range []string{p.StateDir(), p.SharedDir(), p.CacheDir()} {
		if err := safefile.Mkdir(dir); err != nil {
			return err
		}
	}
	ignore := p.ignorePath()
	if _, err := os.Lstat(ignore); errors.Is(err, fs.ErrNotExist) {
		if err := safefile.Write(ignore, []byte("*\n")); err != nil {
			return err
		}
	}
	return errors.Join(p.nameOwner(), p.createID())
}

func (p Project) createID() error {
	if p.ID() != "" {
		return nil
	}
	unlock, err := safefile.Lock(context.Background(), filepath.Join(p.SharedDir(), idLock))
	if err != nil {
		return err
	}
	defer unlock()
	if p.ID() != "" {
		return nil
	}
	return safefile.Write(filepath.Join(p.SharedDir(), idName), []byte(rand.Text()))
}

// UserDataDir holds state that belongs to no repository.
func UserDataDir() string { return userDir("XDG_DATA_HOME", ".local/share") }

// GovernedList is the file of the roots that are known to have a security policy, each ended by a null byte.
func GovernedList() string { return filepath.Join(UserDataDir(), "governed") }

// UserCacheDir holds downloads, such as the model.
func UserCacheDir() string { return userDir("XDG_CACHE_HOME", ".cache") }

// UserStateDir holds copies of the settings files that were changed.
func UserStateDir() string { return userDir("XDG_STATE_HOME", ".local/state") }

// UserConfigDir holds the user's own settings.
func UserConfigDir() string { return userDir("XDG_CONFIG_HOME", ".config") }

// userDir follows the XDG convention on every system, as the Python NeuralMind does.
func userDir(variable, underHome string) string {
	if dir := os.Getenv(variable); filepath.IsAbs(dir) {
		return filepath.Join(dir, "neuralmind")
	}
	home, err := os.UserHomeDir()
	if err != nil {
		home = filepath.Join(os.TempDir(), fmt.Sprintf("neuralmind-%d", os.Getuid()))
	}
	return filepath.Join(home, underHome, "neuralmind")
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}
