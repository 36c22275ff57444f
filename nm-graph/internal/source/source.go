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
	"strings"

	"github.com/zeebo/xxh3"
	"golang.org/x/sys/unix"

	"neuralmind/schema/project"
)

const (
	// MaxSize is the largest file that is read, in bytes.
	MaxSize = 4 << 20
	// MaxCode is the largest that is indexed, if it is code: a library may come as one file.
	MaxCode = 16 << 20
)

// The reasons for which [Read] refuses a path.
var (
	ErrTooLarge   = errors.New("the file is over the size limit")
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
func Read(p project.Project, path string) ([]byte, error) { return ReadUpTo(p, path, MaxSize) }

// ReadUpTo is like [Read], with another limit.
func ReadUpTo(p project.Project, path string, limit int64) ([]byte, error) {
	local := filepath.Clean(filepath.FromSlash(path))
	if !filepath.IsLocal(local) {
		return nil, ErrOutside
	}
	file, size, err := openRegular(p.Root, local, limit)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	defer file.Close()
	data := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(file, limit+1)); err != nil {
		return nil, err
	}
	if int64(data.Len()) > limit {
		return nil, ErrTooLarge
	}
	return data.Bytes(), nil
}

// openRegular looks before it opens, since opening a named pipe would block.
func openRegular(root, local string, limit int64) (*os.File, int64, error) {
	folders, name := filepath.Split(local)
	folder, err := openFolder(root, folders)
	if err != nil {
		return nil, 0, err
	}
	defer unix.Close(folder)
	var stat unix.Stat_t
	switch err := unix.Fstatat(folder, name, &stat, unix.AT_SYMLINK_NOFOLLOW); {
	case err != nil:
		return nil, 0, err
	case stat.Mode&unix.S_IFMT == unix.S_IFLNK:
		return nil, 0, ErrSymlink
	case stat.Mode&unix.S_IFMT != unix.S_IFREG:
		return nil, 0, ErrNotRegular
	case stat.Size > limit:
		return nil, 0, ErrTooLarge
	}
	file, err := openAt(folder, name, unix.O_NOFOLLOW)
	if err != nil {
		return nil, 0, err
	}
	return os.NewFile(uintptr(file), local), stat.Size, nil
}

// openFolder goes down one name at a time, so that no link can be swapped in on the way.
func openFolder(root, folders string) (int, error) {
	folder, err := openAt(unix.AT_FDCWD, root, unix.O_DIRECTORY)
	for name := range strings.SplitSeq(folders, "/") {
		if err != nil || name == "" {
			break
		}
		outer := folder
		if folder, err = openAt(outer, name, unix.O_DIRECTORY|unix.O_NOFOLLOW); err != nil && isLink(outer, name) {
			err = ErrSymlink
		}
		unix.Close(outer)
	}
	return folder, err
}

func isLink(folder int, name string) bool {
	var stat unix.Stat_t
	return unix.Fstatat(folder, name, &stat, unix.AT_SYMLINK_NOFOLLOW) == nil && stat.Mode&unix.S_IFMT == unix.S_IFLNK
}

func openAt(folder int, name string, flags int) (int, error) {
	for {
		if file, err := unix.Openat(folder, name, flags|unix.O_RDONLY|unix.O_CLOEXEC, 0); err != unix.EINTR {
			return file, err
		}
	}
}
