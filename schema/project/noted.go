package project

import (
	"os"
	"path/filepath"

	"neuralmind/schema/safefile"
)

// notedPath is an empty file that exists while any note is about a file.
func (p Project) notedPath() string { return filepath.Join(p.SharedDir(), "noted-files") }

// HasNotedFiles tells whether any note is about a file, without opening the memory.
func (p Project) HasNotedFiles() bool {
	_, err := os.Lstat(p.notedPath())
	return err == nil
}

// SetNotedFiles is for whoever writes the memory.
func (p Project) SetNotedFiles(noted bool) error {
	switch {
	case noted == p.HasNotedFiles():
		return nil
	case noted:
		return safefile.Write(p.notedPath(), nil)
	}
	return os.Remove(p.notedPath())
}
