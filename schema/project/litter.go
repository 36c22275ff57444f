package project

import (
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"neuralmind/schema/safefile"
)

// litterAge is how long a temporary file goes unwritten before its writer is taken for dead.
const litterAge = 6 * time.Hour

// ClearLitter deletes the temporary files that killed writers left in the project's
// state and the user's. What cannot be deleted now is tried again the next time.
func (p Project) ClearLitter(now time.Time) {
	others := filepath.Join(UserDataDir(), "projects") // each clears its own
	visit := func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == others {
			return fs.SkipDir
		}
		if entry.Type().IsRegular() && isTemporary(entry.Name()) {
			if info, err := entry.Info(); err == nil && now.Sub(info.ModTime()) > litterAge {
				os.Remove(path)
			}
		}
		return nil
	}
	for _, folder := range []string{p.StateDir(), p.SharedDir(), UserDataDir()} {
		_ = filepath.WalkDir(folder, visit) // it follows no link, and visit never fails
	}
}

// isTemporary is stricter than the pattern, which a session or a data source could be named to match.
func isTemporary(name string) bool {
	number, ok := strings.CutPrefix(name, strings.TrimSuffix(safefile.TempPattern, "*"))
	_, err := strconv.ParseUint(number, 10, 32)
	return ok && err == nil
}
