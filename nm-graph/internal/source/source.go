// Package source reads a project's files and turns their bytes into text.
package source

import (
	"bytes"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/zeebo/xxh3"

	"neuralmind/schema/project"
)

// MaxSize is the largest file that is read, in bytes.
const MaxSize = 4 << 20

// The reasons for which [Read] refuses a path.
var (
	ErrTooLarge   = errors.New("the file is larger than 4 MiB")
	ErrSymlink    = errors.New("the path goes through a symbolic link")
	ErrNotRegular = errors.New("the path is not a regular file")
	ErrOutside    = errors.New("the path is outside the project")
)

// Hash identifies a file's bytes.
func Hash(data []byte) string {
	sum := xxh3.Hash128(data).Bytes()
	return hex.EncodeToString(sum[:])
}

// Read returns the bytes of a regular file inside the project. It follows no
// symbolic link, because a repository could point one at the user's own files.
func Read(p project.Project, path string) ([]byte, error) {
	local := filepath.Clean(filepath.FromSlash(path))
	if !filepath.IsLocal(local) {
		return nil, ErrOutside
	}
	root, err := os.OpenRoot(p.Root)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	size, err := regularSize(p.Root, local)
	if err != nil {
		return nil, err
	}
	file, err := root.Open(local)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(file, MaxSize+1)); err != nil {
		return nil, err
	}
	if data.Len() > MaxSize {
		return nil, ErrTooLarge
	}
	return data.Bytes(), nil
}

// regularSize looks before anything is opened, since opening a named pipe would block.
func regularSize(root, local string) (int64, error) {
	for dir := filepath.Dir(local); dir != "."; dir = filepath.Dir(dir) {
		if info, err := os.Lstat(filepath.Join(root, dir)); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return 0, ErrSymlink
		}
	}
	info, err := os.Lstat(filepath.Join(root, local))
	switch {
	case err != nil:
		return 0, err
	case info.Mode()&fs.ModeSymlink != 0:
		return 0, ErrSymlink
	case !info.Mode().IsRegular():
		return 0, ErrNotRegular
	case info.Size() > MaxSize:
		return 0, ErrTooLarge
	}
	return info.Size(), nil
}
