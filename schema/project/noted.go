package project

import (
	"os"
	"path/filepath"
	"strings"

	"neuralmind/schema/safefile"
)

// notedPath is a file that exists while any note is about a file or a folder. It
// has their paths from the repository's top, separated by null bytes.
func (p Project) notedPath() string { return filepath.Join(p.SharedDir(), "noted-files") }

// HasNotedFiles tells whether any note is about a file, without opening the memory.
func (p Project) HasNotedFiles() bool {
	_, err := os.Lstat(p.notedPath())
	return err == nil
}

// MayBeNoted is false if no note is about a file or a folder above it.
func (p Project) MayBeNoted(path string) bool {
	list, err := safefile.Read(p.notedPath())
	if err != nil {
		return false
	}
	if p.Git != nil {
		fromTop, _ := filepath.Rel(p.Git.Top, filepath.Join(p.Root, path)) // both are absolute
		path = filepath.ToSlash(fromTop)
	}
	for place := range strings.SplitSeq(string(list), "\x00") {
		if place == "." || place != "" && strings.HasPrefix(path+"/", place+"/") {
			return true
		}
	}
	return false
}

// SetNoted is for whoever writes the memory. The path "." stands for every file.
func (p Project) SetNoted(paths []string) error {
	list := strings.Join(paths, "\x00")
	switch old, _ := safefile.Read(p.notedPath()); { // without the file, the list is empty
	case string(old) == list:
		return nil
	case list == "":
		return os.Remove(p.notedPath())
	}
	return safefile.Write(p.notedPath(), []byte(list))
}
