package main

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// manifest lists the installed files that lie among other programs', for "make uninstall" and the next upgrade.
const manifest = programsDir + "/shared-files"

// install writes the files under prefix, and deletes those that only an earlier version had.
func (t tree) install(prefix string) error {
	earlier, err := installed(prefix)
	if err != nil {
		return err
	}
	var shared []byte
	for _, name := range t.paths() {
		if strings.HasPrefix(name, "share/") && !strings.HasPrefix(name, docsDir+"/") {
			shared = append(shared, name+"\n"...)
		}
	}
	t[manifest] = entry{data: shared}
	if err := os.RemoveAll(filepath.Join(prefix, docsDir)); err != nil {
		return err
	}
	for _, name := range t.paths() {
		if err := t[name].write(filepath.Join(prefix, name)); err != nil {
			return err
		}
	}
	for _, name := range earlier {
		if _, kept := t[name]; !kept && filepath.IsLocal(name) {
			err = errors.Join(err, discard(filepath.Join(prefix, name)))
		}
	}
	return err
}

func installed(prefix string) ([]string, error) {
	list, err := os.ReadFile(filepath.Join(prefix, manifest))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return strings.Fields(string(list)), err
}

func (e entry) write(file string) error {
	if e.target == "" {
		return put(file, e.mode(), func(w io.Writer) error {
			_, err := w.Write(e.data)
			return err
		})
	}
	if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), discard(file)); err != nil {
		return err
	}
	return os.Symlink(e.target, file)
}

func discard(file string) error {
	if err := os.Remove(file); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
