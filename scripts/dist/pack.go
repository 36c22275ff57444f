package main

import (
	"archive/tar"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"time"

	"neuralmind/schema/safefile"
)

// packed is every entry's time, so that the same sources give the same bytes.
var packed = time.Date(2020, time.January, 1, 0, 0, 0, 0, time.UTC)

// pack writes NAME.tar.gz, whose files are in a folder NAME, and its checksum.
func (t tree) pack(folder, name string) (tarball string, err error) {
	var sums []byte
	for _, file := range t.paths() {
		if t[file].target == "" {
			sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(t[file].data), file)
		}
	}
	t["SHA256SUMS"] = entry{data: sums}

	tarball, sum := filepath.Join(folder, name+".tar.gz"), sha256.New()
	if err := put(tarball, 0o644, func(w io.Writer) error { return t.archive(io.MultiWriter(w, sum), name) }); err != nil {
		return "", err
	}
	return tarball, entry{data: fmt.Appendf(nil, "%x  %s\n", sum.Sum(nil), filepath.Base(tarball))}.write(tarball + ".sha256")
}

func (t tree) archive(w io.Writer, top string) error {
	zipped := gzip.NewWriter(w)
	archive := tar.NewWriter(zipped)
	for _, name := range t.paths() {
		file := t[name]
		header := &tar.Header{Name: path.Join(top, name), Mode: int64(file.mode()), Size: int64(len(file.data)), ModTime: packed}
		if file.target != "" {
			header.Typeflag, header.Linkname, header.Mode = tar.TypeSymlink, file.target, 0o777
		}
		if err := archive.WriteHeader(header); err != nil {
			return err
		}
		if _, err := archive.Write(file.data); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), zipped.Close())
}

// put replaces a file whole, so that a program which is running from it goes on.
func put(file string, mode os.FileMode, fill func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	return safefile.Replace(file, func(w io.Writer) error { return errors.Join(fill(w), w.(*os.File).Chmod(mode)) })
}
