package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/schema/project"
	"neuralmind/scripts/internal/suite"
)

// foldersInSubset is about how many of the largest whole folders would fill the subset.
const foldersInSubset = 40

// treeFile is a regular file, with its path from the top of the tree.
type treeFile struct {
	path string
	size int64
}

// listTree returns the files under root, without git's and ours. Those of one folder are neighbours.
func listTree(root string) (files []treeFile, err error) {
	err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if own := entry.Name() == ".git" || entry.Name() == project.StateDirName; own && entry.IsDir() {
			return fs.SkipDir
		} else if own || !entry.Type().IsRegular() {
			return nil
		}
		info, err := entry.Info()
		if err == nil {
			files = append(files, treeFile{name, info.Size()})
		}
		return err
	})
	return files, err
}

// wholeFolders cuts files that lie depth folders down into folders of at most limit
// files. A folder that is larger gives its own files as one part, and is cut further.
func wholeFolders(files []treeFile, depth, limit int) (parts [][]treeFile) {
	if len(files) <= limit {
		return [][]treeFile{files}
	}
	var own []treeFile
	below := map[string][]treeFile{}
	for _, file := range files {
		if names := strings.Split(file.path, "/"); len(names) > depth+1 {
			below[names[depth]] = append(below[names[depth]], file)
		} else {
			own = append(own, file)
		}
	}
	parts = append(parts, own)
	for _, name := range slices.Sorted(maps.Keys(below)) {
		parts = append(parts, wholeFolders(below[name], depth+1, limit)...)
	}
	return parts
}

func totalSize(files []treeFile) (size float64) {
	for _, file := range files {
		size += float64(file.size)
	}
	return size
}

// subset goes through whole folders in order, and takes each that brings it nearer to
// its share of the files and bytes gone through. So every part of the tree has its share.
func subset(files []treeFile, wanted int) (taken []treeFile) {
	share, meanSize := float64(wanted)/float64(len(files)), totalSize(files)/float64(len(files))
	var filesOwed, sizeOwed float64
	for _, part := range wholeFolders(files, 0, max(1, wanted/foldersInSubset)) {
		count, size := float64(len(part)), totalSize(part)/meanSize
		filesOwed, sizeOwed = filesOwed+share*count, sizeOwed+share*size
		if math.Hypot(filesOwed-count, sizeOwed-size) < math.Hypot(filesOwed, sizeOwed) {
			taken, filesOwed, sizeOwed = append(taken, part...), filesOwed-count, sizeOwed-size
		}
	}
	return taken
}

// middling returns the files in the commonest language that trials can edit, from the median size up.
func middling(files []treeFile) []treeFile {
	byExtension := map[string][]treeFile{}
	var most []treeFile
	for _, file := range files {
		if extension := path.Ext(file.path); newFunctions[extension] != "" {
			if byExtension[extension] = append(byExtension[extension], file); len(byExtension[extension]) > len(most) {
				most = byExtension[extension]
			}
		}
	}
	slices.SortStableFunc(most, func(a, b treeFile) int { return cmp.Compare(a.size, b.size) })
	return most[len(most)/2:]
}

// linkTree makes a git repository of some of source's files, unless an earlier run left it.
func linkTree(source, root string, files []treeFile, withHistory bool) error {
	if _, err := os.Stat(root); err == nil {
		return nil
	}
	partial := root + ".partial"
	if err := errors.Join(os.RemoveAll(partial), linkFiles(source, partial, files, func(string) bool { return true })); err != nil {
		return err
	}
	steps := [][]string{
		{"init", "-q"},
		{"-c", "core.compression=0", "add", "--all", "--force"},
		{"-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0", "-c", "commit.gpgSign=false", "commit", "-qnm", "Add the tree"},
	}
	from := filepath.Join(source, ".git")
	if info, err := os.Stat(from); withHistory && err == nil && info.IsDir() {
		if err := linkHistory(from, filepath.Join(partial, ".git")); err != nil {
			return err
		}
		steps = [][]string{{"config", "core.trustctime", "false"}} // which a new link changes
	}
	for _, step := range steps {
		if _, err := suite.Git(partial, step...); err != nil {
			return err
		}
	}
	return os.Rename(partial, root)
}

// linkHistory shares git's objects, which never change, and copies the rest of what is git's own.
func linkHistory(from, to string) error {
	files, err := listTree(from)
	files = slices.DeleteFunc(files, func(file treeFile) bool {
		return strings.HasPrefix(file.path, "neuralmind/") || strings.HasPrefix(file.path, "hooks/") || strings.HasSuffix(file.path, ".lock")
	})
	isObject := func(name string) bool { return strings.HasPrefix(name, "objects/") }
	return errors.Join(err, os.MkdirAll(filepath.Join(to, "refs"), 0o755), linkFiles(from, to, files, isObject))
}

// linkFiles copies the files that may not be linked, or cannot be.
func linkFiles(source, root string, files []treeFile, mayLink func(string) bool) error {
	for _, file := range files {
		from, to := filepath.Join(source, file.path), filepath.Join(root, file.path)
		if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
			return err
		}
		if mayLink(file.path) && os.Link(from, to) == nil {
			continue
		}
		if err := copyFile(from, to); err != nil {
			return fmt.Errorf("copying %s: %w", from, err)
		}
	}
	return nil
}
