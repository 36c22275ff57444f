package registry

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/stream"
)

// SetUpName is the folder, in the user's data folder, that says where uninstalling must look.
// Each of its files is named for a [Site] and holds one path, so no lock is needed.
const SetUpName = "set-up"

// Site is a kind of folder that we may have left something in.
type Site string

// The kinds.
const (
	ProjectSite Site = "project"
	HermesSite  Site = "hermes-home"
)

func setUpDir() string { return filepath.Join(project.UserDataDir(), SetUpName) }

// Note records a folder, by its absolute path.
func (s Site) Note(folder string) error {
	if err := os.MkdirAll(setUpDir(), 0o700); err != nil {
		return err
	}
	return safefile.Write(filepath.Join(setUpDir(), fmt.Sprintf("%s-%.8x", s, sha256.Sum256([]byte(folder)))), []byte(folder))
}

// NoteOrWarn is [Site.Note] for a stage whose work is done, and which should not fail for it.
func (s Site) NoteOrWarn(folder string, out *stream.Pipe) {
	if err := s.Note(folder); err != nil {
		out.Emit(record.Diagnostic{Code: "not_noted", Reason: `"neuralmind uninstall" will not know of ` + folder + ": " + err.Error()})
	}
}

// Noted returns the recorded folders in order. They may be gone.
func (s Site) Noted() (folders []string) {
	names, _ := fs.Glob(os.DirFS(setUpDir()), string(s)+"-*") // fails only for a bad pattern
	for _, name := range names {
		if folder, err := safefile.Read(filepath.Join(setUpDir(), name)); err == nil && filepath.IsAbs(string(folder)) {
			folders = append(folders, string(folder))
		}
	}
	slices.Sort(folders)
	return folders
}
