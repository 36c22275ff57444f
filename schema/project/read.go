package project

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// ReadFile returns one of the project's own files, of at most limit bytes, and its path with
// links resolved. A link may lead to another of the project's files, but never out of it.
func (p Project) ReadFile(path string, limit int64) (data []byte, resolved string, err error) {
	location := filepath.Join(p.Root, filepath.FromSlash(path))
	switch info, err := os.Stat(location); {
	case err != nil:
		return nil, "", err
	case !info.Mode().IsRegular():
		return nil, "", fmt.Errorf("%s is not a regular file; move it away", path)
	case info.Size() > limit:
		return nil, "", fmt.Errorf("%s is over %d KiB; shorten it", path, limit>>10)
	}
	if location, err = filepath.EvalSymlinks(location); err != nil {
		return nil, "", err
	}
	if resolved, err = filepath.Rel(p.Root, location); err != nil || !filepath.IsLocal(resolved) {
		return nil, "", fmt.Errorf("%s leads out of the project by a symbolic link, so it is not read; copy the file in", path)
	}
	file, err := os.Open(location)
	if err != nil {
		return nil, "", err
	}
	defer file.Close()
	data, err = io.ReadAll(io.LimitReader(file, limit))
	return data, filepath.ToSlash(resolved), err
}
