package settingsfile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding"
)

// state is a file as it was found.
type state struct {
	// path has its links resolved.
	path     string
	exists   bool
	linked   bool
	mode     fs.FileMode
	data     []byte
	text     string
	encoding encoding.Encoding
}

func (f File) read() (old state, err error) {
	if old.path, err = resolve(f.Path); err != nil {
		return old, err
	}
	old.mode, old.encoding = 0o600, encoding.Nop
	if f.Within != "" {
		if inside, _ := filepath.Rel(f.Within, old.path); !filepath.IsLocal(inside) {
			return old, fmt.Errorf("a symbolic link leads out of the project, to %s; remove the link, or use --global", old.path)
		}
		old.mode = 0o644
	}
	info, err := os.Stat(old.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return old, nil
	case err != nil:
		return old, err
	case !info.Mode().IsRegular():
		return old, errors.New("it is not a regular file; move it away")
	}
	_, notLink := os.Readlink(f.Path)
	old.exists, old.linked, old.mode = true, notLink == nil, info.Mode().Perm()
	if old.data, err = os.ReadFile(old.path); err == nil {
		old.text, old.encoding, err = decodeText(old.data)
	}
	return old, err
}

// resolve follows the links in a path whose last parts need not exist.
func resolve(path string) (string, error) {
	resolved, err := filepath.EvalSymlinks(path)
	if !errors.Is(err, fs.ErrNotExist) || filepath.Dir(path) == path {
		return resolved, err
	}
	if target, err := os.Readlink(path); err == nil {
		return "", fmt.Errorf("%s is a symbolic link to %s, which does not exist; remove the link", path, target)
	}
	parent, err := resolve(filepath.Dir(path))
	return filepath.Join(parent, filepath.Base(path)), err
}

// writeFile replaces a file atomically. Unlike our own state it cannot be rebuilt, so it is synced.
func writeFile(old state, data []byte) error {
	if err := makeFolder(filepath.Dir(old.path)); err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(old.path), ".neuralmind-*")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.Write(data)
	if err = errors.Join(err, temp.Chmod(old.mode), temp.Sync(), temp.Close()); err != nil {
		return err
	}
	if now, _ := os.ReadFile(old.path); !bytes.Equal(now, old.data) {
		return errors.New("another program changed it just now; try again")
	}
	if !old.exists {
		if err := historyOf(old.path).markCreated(); err != nil {
			return err
		}
	}
	return os.Rename(temp.Name(), old.path)
}

func makeFolder(path string) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := makeFolder(filepath.Dir(path)); err != nil {
		return err
	}
	if err := os.Mkdir(path, 0o755); err != nil {
		return err
	}
	return historyOf(path).markCreated()
}

// deleteFile also deletes the folders that were made for the file, once they are empty.
func deleteFile(path string, ownFolder bool) error {
	err := os.Remove(path)
	for gone := err == nil; gone; ownFolder = false {
		historyOf(path).unmarkCreated()
		path = filepath.Dir(path)
		gone = (ownFolder || historyOf(path).created()) && os.Remove(path) == nil
	}
	return err
}
