// Package registry keeps the user's list of projects.
//
// It is one JSON file in the user's data folder, replaced whole under a lock:
//
//	{"version": 1, "projects": [{"name": "api", "path": "/src/api"}]}
package registry

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"neuralmind/schema/project"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

// FileName is the list's name in the user's data folder.
const FileName = "projects.json"

const (
	version      = 1
	lockPatience = 10 * time.Second
)

// Entry is a project and the name that it is asked for by.
type Entry struct {
	Name string `json:"name"`
	Path string `json:"path"`
}

// List is entries in order of name.
type List []Entry

type file struct {
	Version  int  `json:"version"`
	Projects List `json:"projects"`
}

// Location is where the list is kept.
func Location() string { return filepath.Join(project.UserDataDir(), FileName) }

// Load returns the list, which is empty if there is no file.
func Load() (List, error) {
	data, err := safefile.Read(Location())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var stored file
	err = json.Unmarshal([]byte(settings.Text(data)), &stored)
	switch {
	case stored.Version > version:
		return nil, fmt.Errorf("%s is version %d and this program reads version %d; upgrade it", Location(), stored.Version, version)
	case err != nil || stored.Version < 1 || slices.ContainsFunc(stored.Projects, func(e Entry) bool { return e.Name == "" || !filepath.IsAbs(e.Path) }):
		return nil, fmt.Errorf("%s is not a list of projects; mend it, or delete it and add them again", Location())
	}
	return stored.Projects, nil
}

// Update changes the list under its lock. A file that cannot be read is left as it is.
func Update(ctx context.Context, change func(List) (List, error)) error {
	if err := os.MkdirAll(project.UserDataDir(), 0o700); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, lockPatience)
	defer cancel()
	unlock, err := safefile.Lock(ctx, Location()+".lock")
	if err != nil {
		return fmt.Errorf("the list of projects could not be locked: %w", err)
	}
	defer unlock()
	list, err := Load()
	if err == nil {
		list, err = change(list)
	}
	if err != nil {
		return err
	}
	slices.SortFunc(list, func(a, b Entry) int { return cmp.Compare(a.Name, b.Name) })
	return safefile.Replace(Location(), func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		err := encoder.Encode(file{version, append(List{}, list...)})
		if temp, isFile := w.(*os.File); isFile && err == nil {
			return temp.Sync() // nothing could rebuild the list
		}
		return err
	})
}

// Named returns the entry with a name.
func (l List) Named(name string) (Entry, bool) {
	return l.find(func(e Entry) bool { return e.Name == name })
}

// At returns the entry for a root.
func (l List) At(root string) (Entry, bool) {
	return l.find(func(e Entry) bool { return e.Path == root })
}

func (l List) find(matches func(Entry) bool) (Entry, bool) {
	if i := slices.IndexFunc(l, matches); i >= 0 {
		return l[i], true
	}
	return Entry{}, false
}

// Without returns the list less the project at root.
func (l List) Without(root string) List {
	return slices.DeleteFunc(slices.Clone(l), func(e Entry) bool { return e.Path == root })
}

// FreeName names a project after its folder, and after those above it while that name is taken.
func (l List) FreeName(root string) string {
	name := plain(filepath.Base(root))
	for folder := filepath.Dir(root); ; folder = filepath.Dir(folder) {
		if _, taken := l.Named(name); !taken && IsName(name) {
			return name
		}
		name = cmp.Or(plain(filepath.Base(folder)), "root") + "-" + name
	}
}

// IsName reports whether a name can stand in a list with commas, and be told from a path or a flag.
func IsName(name string) bool { return name != "" && name == plain(name) }

func plain(name string) string {
	return strings.TrimLeft(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("._+@", r) {
			return r
		}
		return '-'
	}, name), ".-")
}
