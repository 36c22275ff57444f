package data

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
)

// found is a place as it is on disk.
type found struct {
	place
	// entries are names in its folder.
	entries []string
	err     error
}

// survey looks at every place. What is in the project's two folders but in no place is listed too, and never deleted.
func survey(p project.Project) (all []found) {
	known := places(p)
	for _, one := range known {
		all = append(all, look(one, one.claims))
	}
	for _, folder := range []string{p.StateDir(), p.SharedDir()} {
		rest := place{name: "other", folder: folder, keeping: theirs, holds: "files that this program did not write, such as the Python NeuralMind's"}
		other := look(rest, func(name string) bool {
			return !slices.ContainsFunc(known, func(one place) bool { return one.folder == folder && one.claims(name) })
		})
		if len(other.entries) > 0 {
			all = append(all, other)
		}
	}
	return all
}

func (p place) claims(name string) bool {
	return slices.ContainsFunc(strings.Fields(p.patterns), func(pattern string) bool {
		matches, _ := filepath.Match(pattern, name)
		return matches
	})
}

func look(at place, claims func(name string) bool) found {
	f := found{place: at}
	var entries []os.DirEntry
	if !at.shared { // a repository can ship a link; the user's own folders may well be links
		f.err = safefile.CheckDir(at.folder)
	}
	if f.err == nil {
		entries, f.err = os.ReadDir(at.folder)
	}
	if errors.Is(f.err, fs.ErrNotExist) {
		f.err = nil
	}
	for _, entry := range entries {
		if claims(entry.Name()) {
			f.entries = append(f.entries, entry.Name())
		}
	}
	return f
}

func (f found) paths() (paths []string) {
	for _, name := range f.entries {
		paths = append(paths, filepath.Join(f.folder, name))
	}
	return paths
}

// eachFile visits the regular files of a place, and follows no link.
func (f found) eachFile(visit func(path string, info fs.FileInfo) error) (err error) {
	for _, top := range f.paths() {
		err = errors.Join(err, filepath.Walk(top, func(path string, info fs.FileInfo, err error) error {
			if err == nil && info.Mode().IsRegular() {
				err = visit(path, info)
			}
			if errors.Is(err, fs.ErrNotExist) {
				return nil // it went meanwhile
			}
			return err
		}))
	}
	return err
}

func (f found) record() record.Location {
	l := record.Location{
		Name: f.name, Kind: "project", Path: f.folder, Entries: f.entries, Present: len(f.entries) > 0, Holds: f.holds,
		Rebuildable: f.keeping == derived, Export: f.export, Remove: "neuralmind data delete " + f.name + " --yes",
	}
	if f.shared {
		l.Kind = outside
	}
	if names := strings.Fields(f.patterns); len(names) == 1 {
		l.Path, l.Entries = filepath.Join(f.folder, names[0]), nil
	}
	switch {
	case f.keeping == learned:
		l.Export = "neuralmind data export -o neuralmind.zip"
	case f.keeping == theirs && l.Present:
		if l.Remove = "rm -r " + f.quotedPaths(); l.Export == "" {
			l.Export = "cp -R " + f.quotedPaths() + " FOLDER"
		}
	case f.keeping == theirs:
		l.Remove = ""
	}
	if err := errors.Join(f.err, f.eachFile(func(_ string, info fs.FileInfo) error { l.Bytes += info.Size(); return nil })); err != nil {
		l.Problem = err.Error()
	}
	return l
}

func (f found) quotedPaths() string {
	paths := f.paths()
	for i, path := range paths {
		paths[i] = cli.Quote(path)
	}
	return strings.Join(paths, " ")
}
