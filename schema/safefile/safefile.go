// Package safefile reads and writes state so that a crash leaves the old file
// or the new one, and a symbolic link planted by a repository is never followed.
package safefile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// TempPattern matches the files that an interrupted [Replace] leaves behind.
const TempPattern = "tmp-*"

// Open opens a regular file for reading, and refuses anything else.
func Open(path string) (*os.File, error) {
	if err := expect(path, 0); err != nil {
		return nil, err
	}
	return os.Open(path)
}

// Read returns the content of a regular file.
func Read(path string) ([]byte, error) {
	if err := expect(path, 0); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// Write replaces the file at path with data, atomically.
func Write(path string, data []byte) error {
	return Replace(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Replace atomically replaces the file at path with what fill writes. The file
// is private to the user. It is not synced to disk, so state written this way
// must be checked when read and possible to rebuild.
func Replace(path string, fill func(io.Writer) error) error {
	if err := checkStateFolders(path); err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(path), TempPattern)
	if err != nil {
		if failure, ok := errors.AsType[*fs.PathError](err); ok {
			failure.Path = filepath.Dir(path) // the temporary name would mean nothing to the user
		}
		return err
	}
	if err = errors.Join(fill(temp), temp.Close()); err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		os.Remove(temp.Name())
	}
	return err
}

// Copy replaces the file at to with the content of a regular file, as [Replace] does.
func Copy(from, to string) error {
	source, err := Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	return Replace(to, func(w io.Writer) error {
		_, err := io.Copy(w, source)
		return err
	})
}

// Append adds data to the end of a private file in one write, so that writers do not interleave.
func Append(path string, data []byte) error {
	if err := expect(path, 0); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

// Mkdir makes a private folder inside one that exists, unless it is already there.
func Mkdir(path string) error {
	if err := checkStateFolders(path); err != nil {
		return err
	}
	if err := os.Mkdir(path, 0o700); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return CheckDir(path)
}

// CheckDir fails unless path is a real folder.
func CheckDir(path string) error { return expect(path, fs.ModeDir) }

// ReadDir lists a real folder.
func ReadDir(path string) ([]fs.DirEntry, error) {
	if err := CheckDir(path); err != nil {
		return nil, err
	}
	return os.ReadDir(path)
}

func expect(path string, kind fs.FileMode) error {
	if err := checkStateFolders(path); err != nil {
		return err
	}
	return expectEntry(path, kind)
}

// checkStateFolders refuses a link in place of a folder of state, any of which can come with a repository.
func checkStateFolders(path string) error {
	slashed := filepath.ToSlash(path)
	top := max(strings.LastIndex(slashed, "/.neuralmind/"), strings.LastIndex(slashed, "/.git/neuralmind/"))
	for dir := filepath.Dir(path); top >= 0 && len(dir) > top+len("/.git"); dir = filepath.Dir(dir) {
		if err := expectEntry(dir, fs.ModeDir); err != nil {
			return err
		}
	}
	return nil
}

func expectEntry(path string, kind fs.FileMode) error {
	info, err := os.Lstat(path)
	switch {
	case err != nil:
		return err
	case info.Mode().Type() == kind:
		return nil
	case info.Mode().Type() == fs.ModeSymlink:
		return fmt.Errorf("%s is a symbolic link, which is never followed; remove it", path)
	}
	return fmt.Errorf("%s is not the kind of file expected there; remove it", path)
}

// Lock waits for the operating system's lock on path, which a dying process gives up.
func Lock(ctx context.Context, path string) (unlock func(), err error) {
	unlock, _, err = acquire(path, func(lock *flock.Flock) (bool, error) {
		return lock.TryLockContext(ctx, 2*time.Millisecond)
	})
	return unlock, err
}

// TryLock is like [Lock], but returns false at once when another process holds the lock.
func TryLock(path string) (unlock func(), ok bool, err error) {
	return acquire(path, (*flock.Flock).TryLock)
}

// Locked reports whether another process holds the lock on path.
func Locked(path string) bool {
	if expect(path, 0) != nil {
		return false
	}
	// A shared lock, so that those who only look are not taken for the holder.
	unlock, free, err := acquire(path, (*flock.Flock).TryRLock)
	if free {
		unlock()
	}
	return !free && err == nil
}

func acquire(path string, take func(*flock.Flock) (bool, error)) (unlock func(), ok bool, err error) {
	if err := expect(path, 0); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, false, err
	}
	lock := flock.New(path)
	if ok, err = take(lock); !ok {
		return nil, false, err
	}
	return func() { lock.Close() }, true, nil
}
