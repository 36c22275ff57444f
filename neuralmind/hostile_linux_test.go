package main

import (
	"bytes"
	"io/fs"
	"path/filepath"
	"slices"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

// watchOpens returns a function that lists what any process has opened under a folder since it was last called.
func watchOpens(t *testing.T, folder string) func() []string {
	watcher, err := unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { unix.Close(watcher) })
	folders := map[int]string{}
	err = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		id, err := unix.InotifyAddWatch(watcher, path, unix.IN_OPEN)
		folders[id] = path[len(folder):]
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	buffer := make([]byte, 1<<20)
	opened := func() (paths []string) {
		size, _ := unix.Read(watcher, buffer) // fails when there is no event
		for rest := buffer[:max(size, 0)]; len(rest) > 0; {
			event := (*unix.InotifyEvent)(unsafe.Pointer(&rest[0]))
			name := rest[unix.SizeofInotifyEvent:][:event.Len]
			paths = append(paths, folders[int(event.Wd)]+"/"+string(bytes.TrimRight(name, "\x00")))
			rest = rest[unix.SizeofInotifyEvent+len(name):]
		}
		slices.Sort(paths)
		return slices.Compact(paths)
	}
	opened() // the walk's own
	return opened
}
