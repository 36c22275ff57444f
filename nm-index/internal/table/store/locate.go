package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/zeebo/xxh3"

	"neuralmind/schema/project"
	"neuralmind/schema/safefile"
)

// Name makes a source's name of some text: its letters and digits in lower case, with underscores between.
func Name(text string) string {
	apart := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(text), apart), "_")
}

// Spell returns the Path of a source for a file that the user named.
func Spell(p project.Project, file string) (string, error) {
	abs, err := filepath.Abs(file)
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(abs); errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("there is no file %s; check the path", file)
	} else if err == nil && info.IsDir() {
		return "", fmt.Errorf("%s is a folder; name a data file in it", file)
	}
	// The first folder that is the project makes the rest a path of its own, wherever its links lead.
	for i := range abs {
		if !os.IsPathSeparator(abs[i]) {
			continue
		}
		if dir, err := filepath.EvalSymlinks(abs[:i+1]); err == nil {
			if rel, err := filepath.Rel(p.Root, filepath.Join(dir, abs[i+1:])); err == nil && filepath.IsLocal(rel) {
				return filepath.ToSlash(rel), nil
			}
		}
	}
	return abs, nil
}

// locate returns the source's file, with links resolved.
func (s Source) locate(p project.Project) (string, error) {
	path, own := s.Path, !filepath.IsAbs(s.Path)
	if own {
		path = filepath.Join(p.Root, filepath.FromSlash(path))
	}
	path, err := filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf(`the file is gone; put it back, or run "neuralmind source remove %s"`, s.Name)
	} else if err != nil {
		return "", err
	}
	if rel, err := filepath.Rel(p.Root, path); own && (err != nil || !filepath.IsLocal(rel)) {
		return "", fmt.Errorf("it leads out of the project, to %s; if that is the file you mean, add it by that path", path)
	}
	return path, nil
}

// version hashes all that decides what is loaded. It reads the content, since sizes and times can stay as they were.
func (s Source) version(path string) (string, error) {
	hash := xxh3.New()
	if err := json.NewEncoder(hash).Encode([]any{storeFormat, s}); err != nil {
		return "", err
	}
	// A database's latest changes may be in its write-ahead log.
	for _, name := range []string{path, path + "-wal"} {
		file, err := safefile.Open(name)
		if name != path && errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return "", err
		}
		_, err = io.Copy(hash, file)
		if err := errors.Join(err, file.Close()); err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("%016x", hash.Sum64()), nil
}
